// The key to whatever layer is on the board, and the work that is under way.
import { controlChip } from "../board/layers";
import { badge, look } from "../board/shapes";
import type { Controller } from "../controller/controller";
import { attrs, draw, h, type Part, setText, show, svg } from "../dom";

function entry(markup: string, words: string): HTMLElement {
  const sign = svg("svg", { viewBox: "-12 -12 24 24" });
  draw(sign, markup);
  return h("span", "", sign, words);
}

export function legend(ui: Controller): Part {
  const threats = h(
    "div",
    "",
    entry(badge("attacked"), "attacked"),
    entry(badge("near"), "one peg away, and its hole"),
    entry(badge("undefended"), "undefended"),
    h(
      "span",
      "",
      entry(controlChip("dark", 1), ""),
      entry(controlChip("light", 1), "pieces that reach it"),
    ),
  );
  const [label, low, high, busy] = [h("span"), h("span"), h("span"), h("div")];
  const ramp = attrs(h("i", "ew-ramp"), {
    style: `background:linear-gradient(90deg,${look.heat})`,
  });
  const heat = h("div", "", label, h("span", "", low, ramp, high));
  const el = h("div", "ew-legend", threats, heat, busy);
  return {
    el,
    update() {
      const { state } = ui.store;
      const { insight, heat: values } = ui.scene;
      const work = insight.busy?.pegs;
      // It holds still for a preview, which would otherwise move what is being pointed at.
      if (ui.playback.preview) return;
      show(
        el,
        !ui.setup &&
          (state.layer === "threats" ||
            state.layer === "pegs" ||
            (values && !values.isTally && !insight.explored)),
      );
      show(threats, state.layer === "threats");
      show(heat, values && !values.isTally);
      setText(label, values?.label ?? "");
      setText(low, values?.range[0] ?? "");
      setText(high, values?.range[1] ?? "");
      setText(busy, work ? `${work}…` : "");
    },
  };
}
