// The three steps of a turn, in words and in notation. It fills space that nothing else needs.
import type { Controller } from "../controller/controller";
import { attrs, h, type Part, setText, show } from "../dom";
import { capital } from "../format";
import { isOver } from "../game/pieces";
import { actionWords } from "../words";

const STEPS = ["Move a piece", "Add a peg", "Add a second peg"];
const PHASES = ["move", "peg1", "peg2"];

export function turnSteps(ui: Controller): Part {
  const heading = h("small");
  const steps = STEPS.map(() => h("li", "", h("span"), h("small")));
  const el = h("div", "ew-steps", heading, h("ol", "", ...steps));
  return {
    el,
    update() {
      const { scene, store } = ui;
      show(el, !ui.setup && !ui.drawers.current && store.state.layer !== "explorer");
      const now = PHASES.indexOf(scene.phase);
      const isFresh = now === 0 && (ui.selection.selected || !scene.last.length);
      const done = isFresh ? [] : scene.last;
      // A set-up game may begin with its pegs.
      const skipped = done[0]?.[2] === ":" || !done.length ? (now > 0 ? now : 3) - done.length : 0;
      const isLast = done.length > 0 && (now === 0 || isOver(scene));
      setText(heading, isLast ? "The last turn" : "This turn");
      steps.forEach((step, index) => {
        const action = done[index - skipped];
        attrs(step, {
          "data-now": !isLast && index === now ? "" : null,
          "data-done": action ? "" : null,
        });
        show(step, action || !isLast);
        setText(
          step.firstChild as Element,
          action ? capital(actionWords(action)) : `${STEPS[index]}`,
        );
        setText(step.lastChild as Element, action ?? "");
      });
    },
  };
}
