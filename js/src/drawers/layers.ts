// Switches for what is drawn over the board.
import { Grid3x3, Swords } from "lucide";
import type { Controller } from "../controller";
import { button, h, type Part, press, row } from "../dom";
import { reviewButton } from "../panel/engine";
import type { Layer } from "../wire";

export function layersDrawer(ui: Controller): Part {
  const toggle = (layer: Layer) => () =>
    ui.command({ type: "layer", layer: ui.store.state.layer === layer ? null : layer });
  const threats = button("Threats", toggle("threats"), Swords);
  const pegs = button("Peg values", toggle("pegs"), Grid3x3);
  const review = reviewButton(ui);
  const help = h("small", "", "With a layer on, click any piece to see its holes enlarged.");
  return {
    el: h("div", "", row(threats, pegs), help, row(review.el)),
    update() {
      press(threats, ui.store.state.layer === "threats");
      press(pegs, ui.store.state.layer === "pegs");
      review.update();
    },
  };
}
