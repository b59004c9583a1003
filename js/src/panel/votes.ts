// How a class's vote stands, in numbers.
import type { Controller } from "../controller/controller";
import { attrs, h, type Part, show, whenChanged } from "../dom";
import { percent } from "../format";

const MAX_ROWS = 5;

export function voteTally(ui: Controller): Part {
  const el = attrs(h("ol", "ew-votes"), { "aria-label": "Votes" });
  const whenVoted = whenChanged();
  return {
    el,
    update() {
      // A voter is told only its own vote.
      const votes = ui.store.state.seat ? [] : (ui.scene.insight.votes?.actions ?? []);
      show(el, votes.length);
      whenVoted(`${votes}`, () => {
        const rows = votes.slice(0, MAX_ROWS).map(([action, count]) => {
          const style = `width:${percent(count / (votes[0]?.[1] ?? 1))}`;
          const bar = h("span", "", attrs(h("i"), { style }));
          return h("li", "", h("b", "", action), bar, h("b", "", `${count}`));
        });
        el.replaceChildren(...rows);
      });
    },
  };
}
