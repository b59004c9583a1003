// The controls of the set-up editor.
import { Eraser, MousePointer2 } from "lucide";
import type { Controller } from "../controller/controller";
import type { Setup, SetupTool } from "../controller/setup";
import { button, choice, field, h, type Part, press, row, show } from "../dom";
import { type Phase, parsePieces, positionText, SIDES } from "../game/pieces";
import type { Side } from "../wire";

const START = "a1:N b1:N c1:N d1:N e1:N f1:N / a6:S b6:S c6:S d6:S e6:S f6:S";

export function setupControls(ui: Controller): Part {
  const change = (changes: Partial<Setup>) => {
    if (ui.setup) Object.assign(ui.setup, { refusal: "", ...changes });
    ui.drawers.dismissNotice();
    ui.redraw();
  };
  const tools: [SetupTool, HTMLElement][] = [
    ["select", button("Edit", () => change({ tool: "select" }), MousePointer2)],
    ["remove", button("Remove", () => change({ tool: "remove" }), Eraser)],
  ];
  for (const side of SIDES) {
    const add = button(`Add ${side}`, () => change({ tool: side }));
    add.prepend(h("i", `ew-swatch ew-${side}`));
    tools.push([side, add]);
  }
  const side = choice(
    [
      ["dark", "Dark"],
      ["light", "Light"],
    ],
    (value) => change({ side: value as Side }),
  );
  const phase = choice(
    [
      ["move", "Move"],
      ["peg1", "First peg"],
      ["peg2", "Second peg"],
    ],
    (value) => change({ phase: value as Phase }),
  );
  const fill = (text: string) => () => change({ pieces: new Map(parsePieces(text)) });

  async function finish(analyse: boolean): Promise<void> {
    const text = ui.setup ? positionText(ui.setup) : "";
    const fault = ui.setup?.fault;
    if (fault) ui.say(fault, true);
    else if (await ui.store.request({ type: "setup", text, analyse })) ui.editSetup(false);
  }

  const play = button("Play", () => finish(false));
  play.classList.add("ew-primary");
  const analyse = button("Analyse", () => finish(true));
  const controls = tools.map(([, el]) => el);
  const el = h(
    "div",
    "ew-drawer ew-setup",
    row(...controls.slice(0, 2)),
    row(...controls.slice(2)),
    row(button("Clear", fill("")), button("Usual start", fill(START))),
    row(field("To act", side), field("Next", phase)),
    row(
      play,
      analyse,
      button("Cancel", () => ui.editSetup(false)),
    ),
  );
  return {
    el,
    update() {
      show(el, ui.setup);
      if (!ui.setup) return;
      show(analyse, ui.store.can("analysis"));
      for (const [tool, control] of tools) press(control, ui.setup.tool === tool);
      [side.value, phase.value] = [ui.setup.side, ui.setup.phase];
    },
  };
}
