// The two players, and how many pieces each has left.
import type { Controller } from "../controller/controller";
import { attrs, h, type Part, setText } from "../dom";
import { capital } from "../format";
import { count, SIDES } from "../game/pieces";
import { UNFINISHED } from "../game/tree";

export function sides(ui: Controller): Part {
  const entries = SIDES.map((side) => {
    const [name, left] = [h("b"), attrs(h("small"), { "data-left": side })];
    const el = h("div", "", h("i", `ew-swatch ew-${side}`), name, left);
    return { side, el, name, left };
  });
  return {
    el: h("div", "ew-sides", ...entries.map((entry) => entry.el)),
    update() {
      const { players, tags, puzzle, result } = ui.store.state;
      for (const { side, name, left } of entries) {
        // Whoever is chosen after the end did not play.
        const chosen = result === UNFINISHED ? players[side].name : null;
        const known = puzzle?.side === side ? "You" : (chosen ?? tags[capital(side)]);
        const text = known || capital(side);
        const pieces = count(ui.scene.pieces, side);
        setText(attrs(name, { title: text }), text);
        setText(attrs(left, { title: `Pieces that ${side} has left` }), `${pieces} left`);
      }
    },
  };
}
