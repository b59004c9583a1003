// The enlarged copy of a piece, with a cell to click for each hole.
import { attrs, draw, focused, h, type Part, setText, show, svg } from "../dom";
import { capital } from "../format";
import { GRID, target } from "../game/geometry";
import type { BoardData, BoardEvents } from "./data";
import { Grid } from "./grid";
import { faceAt } from "./layers";
import { penFor } from "./pointer";
import { FACE_VIEW } from "./shapes";
import type { Surface } from "./surface";

export function enlargedPiece(data: BoardData, on: BoardEvents, board: Surface): Part {
  const grid = new Grid(5, "ew-holes");
  const drawing = svg("svg", { viewBox: FACE_VIEW });
  const caption = h("div", "ew-caption");
  const el = h("div", "ew-enlarged", h("div", "", h("div", "ew-copy", drawing, grid.el)), caption);
  let shown: string | undefined;

  const holeOf = (event: Event) => (event.target as HTMLElement).dataset.hole;
  const point = (event: Event) => on.point({ pointedHole: holeOf(event) });
  grid.el.onpointerover = point;
  grid.el.addEventListener("focusin", point);
  grid.el.onpointerleave = () => on.point({ pointedHole: undefined });
  grid.el.onclick = (event) => {
    const hole = holeOf(event);
    if (hole) on.clickHole(hole);
  };
  grid.el.oncontextmenu = (event) => {
    const hole = holeOf(event);
    if (hole && shown) on.annotate({ square: shown, hole }, penFor(event, data.drawing.pen));
  };

  /** The space holds both, but the page may be scrolled so that it cuts one off. */
  function reveal(): void {
    for (const each of [el, board.el]) each.scrollIntoView({ block: "nearest" });
  }

  function explain(square: string, hole: string): string {
    const reached = target(square, hole);
    const attacks = data.scene.insight.threats?.onePegAway[`${square}:${hole}`];
    if (!reached) return `${hole} is off the board for now`;
    return `${hole} ${attacks ? "would attack" : "reaches"} ${reached}`;
  }

  function fill(cell: HTMLElement, square: string, hole: string): void {
    const heat = data.scene.heat?.cells[`${square}:${hole}`];
    const state = data.scene.pieces.get(square)?.pegs.includes(hole) ? "peg" : "empty";
    const words = [explain(square, hole), state, heat?.[1]].filter(Boolean).join(", ");
    attrs(cell, {
      "data-hole": hole || null,
      "data-active": hole && data.selection.canUse(hole) ? "" : null,
      "aria-label": hole ? words : "Centre",
      style: heat ? `color:${heat[2] > 0.5 ? "#000" : "#fff"}` : null,
    });
    // A tally's numbers are in the drawing.
    setText(cell, (!data.scene.heat?.isTally && heat?.[1]) || "");
  }

  return {
    el,
    update() {
      const piece = data.scene.pieces.get(data.selection.enlarged ?? "");
      // Closing it would move the line that is being pointed at.
      if (shown && !piece && data.isPreview) return;
      const [before, square] = [shown, piece && data.selection.enlarged];
      shown = square;
      if (!square && before && grid.hasFocus) board.focus(before);
      show(el, square);
      if (!square) {
        if (before) for (const cell of grid.cells) attrs(cell, { "data-hole": null });
        return;
      }
      const holes = data.flipped ? GRID.toReversed() : GRID;
      for (const [index, cell] of grid.cells.entries()) fill(cell, square, holes[index] as string);
      draw(drawing, faceAt(data.scene, square, data.flipped));
      const name = `${capital(piece?.side ?? "")} piece on ${square}`;
      attrs(grid.el, { "aria-label": `Holes: ${name}` });
      setText(
        caption,
        data.selection.pointedHole ? explain(square, data.selection.pointedHole) : name,
      );
      if (square === before) return;
      const middle = grid.cells[12];
      grid.setStop(middle);
      if (data.selection.asksForHole) requestAnimationFrame(reveal);
      // Someone at the keyboard goes straight on to the holes.
      if (data.selection.asksForHole && board.el.contains(focused(el))) middle?.focus();
    },
  };
}
