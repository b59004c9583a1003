// Keys. None may reach the notebook by accident, where `d d` or Delete removes the cell.
import type { Controller } from "./controller";

const ON_CONTROLS = ["Enter", " "];
const ON_SLIDERS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];

function dismiss(ui: Controller, root: HTMLElement): void {
  if (ui.showsRules) ui.showsRules = false;
  else if (ui.selected ?? ui.enlarged ?? ui.sketch) ui.clear();
  else if (ui.tool ?? ui.drawer) ui.openDrawer(undefined);
  else {
    ui.presenting = false;
    root.focus({ preventScroll: true });
  }
  ui.redraw();
}

function shortcuts(ui: Controller): Record<string, () => void> {
  const edit = (type: "undo" | "redo") => () => {
    if (ui.store.editable && !ui.setup && !ui.store.state.puzzle) ui.command({ type });
  };
  return {
    arrowleft: () => ui.step(-1),
    arrowright: () => ui.step(1),
    pageup: () => ui.step(-1),
    pagedown: () => ui.step(1),
    arrowup: () => ui.switchVariation(-1),
    arrowdown: () => ui.switchVariation(1),
    home: () => ui.goToEnd("first"),
    end: () => ui.goToEnd("last"),
    " ": () => (ui.presenting ? ui.step(1) : ui.toggleAutoplay()),
    enter: () => ui.pass(),
    u: edit("undo"),
    r: edit("redo"),
    f: () => ui.store.flip(),
    p: () => ui.set({ presenting: !ui.presenting }),
    "?": () => ui.set({ showsRules: true }),
  };
}

export function watchKeys(ui: Controller, root: HTMLElement): void {
  const actions = shortcuts(ui);

  // Caught on the way down, as a square would take Enter for a click.
  root.addEventListener(
    "keydown",
    (event) => {
      const onSquare = (event.target as Element).hasAttribute("data-square");
      if (event.key !== "Enter" || event.shiftKey || !onSquare || !ui.mustPass) return;
      ui.pass();
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );

  root.addEventListener("keydown", (event) => {
    const { key } = event;
    const target = event.target as HTMLElement;
    const typing = target.matches("textarea,select,input:not([type=range])");
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    const forTheHost =
      key === "Enter" ? chord || event.shiftKey : chord && (!typing || key === "s");
    if (key === "Tab" || forTheHost || /^F\d/.test(key)) return;
    event.stopPropagation();
    if (key === "Escape") dismiss(ui, root);
    const native =
      typing ||
      (target.matches("button") && ON_CONTROLS.includes(key)) ||
      (target.matches("input") && ON_SLIDERS.includes(key)) ||
      (ui.showsRules && /^(Arrow|Page|Home|End| )/.test(key));
    if (native || event.defaultPrevented) return;
    event.preventDefault();
    if (!ui.showsRules) actions[key.toLowerCase()]?.();
  });
}
