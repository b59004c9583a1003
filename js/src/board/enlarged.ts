// The enlarged copy of a piece, with a cell to click for each hole.
import type { Controller } from "../controller";
import { attrs, capital, draw, focused, h, type Part, setText, show, svg } from "../dom";
import { GRID, target } from "../game/geometry";
import { Grid } from "./grid";
import { faceAt } from "./layers";
import { penFor } from "./pointer";
import { FACE_VIEW } from "./shapes";
import type { Surface } from "./surface";

export function enlargedPiece(ui: Controller, board: Surface): Part {
  const grid = new Grid(5, "ew-holes");
  const drawing = svg("svg", { viewBox: FACE_VIEW });
  const caption = h("div", "ew-caption");
  const el = h("div", "ew-enlarged", h("div", "ew-copy", drawing, grid.el), caption);
  let shown: string | undefined;

  const holeOf = (event: Event) => (event.target as HTMLElement).dataset.hole;
  const point = (event: Event) => ui.set({ pointedHole: holeOf(event) });
  grid.el.onpointerover = point;
  grid.el.addEventListener("focusin", point);
  grid.el.onpointerleave = () => ui.set({ pointedHole: undefined });
  grid.el.onclick = (event) => {
    const hole = holeOf(event);
    if (hole) ui.clickHole(hole);
  };
  grid.el.oncontextmenu = (event) => {
    const hole = holeOf(event);
    if (hole && shown) ui.annotate({ square: shown, hole }, penFor(event, ui));
  };

  function explain(square: string, hole: string): string {
    const reached = target(square, hole);
    const attacks = ui.scene.insight.threats?.onePegAway[`${square}:${hole}`];
    if (!reached) return `${hole} is off the board for now`;
    return `${hole} ${attacks ? "would attack" : "reaches"} ${reached}`;
  }

  function fill(cell: HTMLElement, square: string, hole: string): void {
    const heat = ui.scene.heat?.cells[`${square}:${hole}`];
    const state = ui.scene.pieces.get(square)?.pegs.includes(hole) ? "peg" : "empty";
    const words = [explain(square, hole), state, heat?.[1]].filter(Boolean).join(", ");
    attrs(cell, {
      "data-hole": hole || null,
      "data-active": hole && ui.canUse(hole) ? "" : null,
      "aria-label": hole ? words : "Centre",
      style: heat ? `color:${heat[2] > 0.5 ? "#000" : "#fff"}` : null,
    });
    setText(cell, heat?.[1] ?? "");
  }

  return {
    el,
    update() {
      const piece = ui.scene.pieces.get(ui.enlarged ?? "");
      const [before, square] = [shown, piece && ui.enlarged];
      shown = square;
      if (!square && before && grid.hasFocus) board.focus(before);
      show(el, square);
      if (!square) {
        if (before) for (const cell of grid.cells) attrs(cell, { "data-hole": null });
        return;
      }
      const holes = ui.store.flipped ? GRID.toReversed() : GRID;
      for (const [index, cell] of grid.cells.entries()) fill(cell, square, holes[index] as string);
      draw(drawing, faceAt(ui.scene, square, ui.store.flipped));
      const name = `${capital(piece?.side ?? "")} piece on ${square}`;
      attrs(grid.el, { "aria-label": `Holes: ${name}` });
      setText(caption, ui.pointedHole ? explain(square, ui.pointedHole) : name);
      if (square === before) return;
      const middle = grid.cells[12];
      grid.setStop(middle);
      // Someone at the keyboard goes straight on to the holes.
      const usable = holes.some((hole) => hole && ui.canUse(hole)) && !ui.setup;
      if (usable && focused(el)?.hasAttribute("data-square") && board.el.contains(focused(el))) {
        middle?.focus();
      }
    },
  };
}
