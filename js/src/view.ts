// Puts the parts of one view together.
import { enlargedPiece } from "./board/enlarged";
import { look } from "./board/shapes";
import { surface } from "./board/surface";
import { Controller } from "./controller";
import { attrs, focused, h, type Part, whenChanged } from "./dom";
import { setupControls } from "./drawers/setup";
import { drawers } from "./drawers/tabs";
import { watchKeys } from "./keys";
import { engineLines, evaluationBar } from "./panel/engine";
import { graph } from "./panel/graph";
import { legend } from "./panel/legend";
import { moveList } from "./panel/move-list";
import { navigation } from "./panel/navigation";
import { notice } from "./panel/notice";
import { prompt } from "./panel/prompt";
import { sides } from "./panel/sides";
import { puzzleBar, toolbar } from "./panel/toolbar";
import { rulesDialog } from "./rules-dialog";
import type { Store } from "./store";
import { followTheme } from "./theme";

const COLORS = {
  "light-square": look.board.light,
  "dark-square": look.board.dark,
  "dark-piece": look.piece.dark.tile,
  "light-piece": look.piece.light.tile,
  ...look.judgement,
};

/** Draws a board in `host`, and returns the function that takes it away. */
export function mount(host: HTMLElement, store: Store): () => void {
  const root = attrs(h("div", "eigen-board"), {
    role: "group",
    "aria-label": "Eigenstate",
    tabindex: -1,
    "data-jp-suppress-context-menu": "",
  });
  const lifetime = new AbortController();
  const ui = new Controller(store, redraw);
  const parts: Part[] = [];
  const add = (part: Part) => {
    parts.push(part);
    return part.el;
  };
  const whenPresenting = whenChanged();
  let [drawing, again] = [false, false];

  const board = surface(ui);
  const stage = [
    engineLines(ui),
    enlargedPiece(ui, board),
    moveList(ui),
    notice(ui),
    setupControls(ui),
  ];
  const layout = h(
    "div",
    "ew-layout",
    h("div", "ew-main", add(board), add(evaluationBar(ui))),
    h(
      "div",
      "ew-panel",
      ...[puzzleBar(ui), sides(ui), prompt(ui), ...stage, navigation(ui), drawers(ui)].map(add),
    ),
    add(toolbar(ui)),
    h("div", "ew-under", add(legend(ui)), add(graph(ui))),
  );
  root.append(layout, add(rulesDialog(ui, layout)));

  function redraw(): void {
    // Moving the focus while drawing asks for another drawing.
    again = true;
    if (drawing) return;
    drawing = true;
    const hadFocus = root.contains(focused(root));
    try {
      while (again) {
        again = false;
        ui.prepare();
        whenPresenting(ui.presenting, present);
        attrs(root, { "data-enlarged": ui.enlarged ? "" : null, "data-tool": ui.tool ?? null });
        for (const part of parts) part.update();
      }
    } finally {
      drawing = false;
    }
    if (hadFocus) keepFocus();
  }

  /** If the focused control has gone, the next key must still come here. */
  function keepFocus(): void {
    const now = focused(root);
    const lost = !root.contains(now) || now?.closest("[hidden],[inert]");
    if (lost) root.focus({ preventScroll: true });
  }

  function present(): void {
    attrs(root, { "data-presenting": ui.presenting ? "" : null });
    // Where full screen is not allowed, the board fills the page instead.
    if (ui.presenting) root.requestFullscreen?.().catch(() => {});
    else if (root.matches(":fullscreen")) document.exitFullscreen();
  }

  root.onfullscreenchange = () => ui.set({ presenting: root.matches(":fullscreen") });
  // After a click, the keys belong to the board as a whole, and not to the last button.
  root.onmousedown = (event) => {
    if (
      (event.target as Element).closest(
        "textarea,select,input,.ew-comment,.ew-page,.ew-notice span",
      )
    )
      return;
    event.preventDefault();
    root.focus({ preventScroll: true });
  };
  root.oncontextmenu = (event) => {
    if (store.editable && (event.target as Element).closest(".ew-grid")) event.preventDefault();
    event.stopPropagation();
  };
  for (const [name, color] of Object.entries(COLORS)) root.style.setProperty(`--ew-${name}`, color);
  watchKeys(ui, root);
  followTheme(root, store.isStandalone, lifetime.signal);
  host.classList.add("ew-host");
  host.append(root);
  const unlisten = store.listen(() => {
    redraw();
    ui.resume();
  });
  redraw();

  return () => {
    unlisten();
    lifetime.abort();
    ui.stopAutoplay();
    root.remove();
  };
}
