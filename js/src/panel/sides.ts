// The two players, and how many pieces each has lost.
import type { Controller } from "../controller";
import { attrs, capital, h, type Part, setText } from "../dom";
import { count, SIDES } from "../game/pieces";

export function sides(ui: Controller): Part {
  const entries = SIDES.map((side) => {
    const [name, lost] = [h("b"), attrs(h("small"), { "data-captured": side })];
    const el = h("div", "", h("i", `ew-swatch ew-${side}`), name, lost);
    return { side, el, name, lost };
  });
  return {
    el: h("div", "ew-sides", ...entries.map((entry) => entry.el)),
    update() {
      const { state, tree } = ui.store;
      for (const { side, name, lost } of entries) {
        const text = state.players[side].name ?? state.tags[capital(side)] ?? capital(side);
        const captured = ui.setup
          ? 0
          : count(tree.start.pieces, side) - count(ui.scene.pieces, side);
        setText(attrs(name, { title: text }), text);
        setText(lost, `${captured} lost`);
      }
    },
  };
}
