// The board: 36 squares to click, under a drawing of the pieces.
import { attrs, draw, h, type Part, setText, svg, whenChanged } from "../dom";
import { BOARD, centre, isDarkSquare, type Point, SIZE, squareAt } from "../game/geometry";
import type { BoardData, BoardEvents } from "./data";
import { Grid } from "./grid";
import { describe, faceAt, overlay, pointing, underlay } from "./layers";
import { watchPointer } from "./pointer";

export interface Surface extends Part {
  focus(square: string): void;
}

export function surface(data: BoardData, on: BoardEvents): Surface {
  const grid = new Grid(SIZE, "ew-squares");
  const [under, pieces, over, lit] = [svg("g"), svg("g"), svg("g"), svg("g")];
  const drawing = svg("svg", { viewBox: `0 0 ${BOARD} ${BOARD}` });
  drawing.append(under, pieces, lit, over);
  const labels = (className: string) =>
    attrs(h("div", className, ...Array.from({ length: SIZE }, () => h("span"))), {
      "aria-hidden": true,
    });
  const [ranks, files] = [labels("ew-ranks"), labels("ew-files")];
  const drawn = new Map<string, SVGElement>();
  const whenFlipped = whenChanged();
  const drag = watchPointer(data, on, grid.el, updatePieces);

  attrs(grid.el, { "aria-label": "Board" });
  grid.setStop(grid.cells[SIZE * (SIZE - 1)]);

  function layOut(flipped: boolean): void {
    grid.cells.forEach((cell, index) => {
      const [column, line] = [index % SIZE, Math.floor(index / SIZE)];
      const square = (
        flipped ? squareAt(SIZE - 1 - column, line) : squareAt(column, SIZE - 1 - line)
      ) as string;
      attrs(cell, { "data-square": square, class: isDarkSquare(square) ? "ew-shaded" : null });
      setText(ranks.children[line] as Element, square.charAt(1));
      setText(files.children[column] as Element, square.charAt(0));
    });
  }

  function updatePieces(): void {
    const { flipped } = data;
    const gone = new Map(drawn);
    for (const [square, piece] of data.scene.pieces) {
      const el = drawn.get(piece.id) ?? pieces.appendChild(svg("g", { class: "ew-piece" }));
      const held = drag.square === square ? drag.at : undefined;
      const [x, y]: Point = held ?? centre(square, flipped);
      if (held && el.nextSibling) pieces.append(el);
      attrs(el, {
        "data-piece": `${piece.side} ${square}`,
        "data-held": held ? "" : null,
        style: `transform:translate(${x}px,${y}px)`,
      });
      draw(el, faceAt(data.scene, square, flipped));
      drawn.set(piece.id, el);
      gone.delete(piece.id);
    }
    for (const [id, el] of gone) {
      el.remove();
      drawn.delete(id);
    }
  }

  return {
    el: h("div", "ew-surface", ranks, h("div", "ew-field-of-play", grid.el, drawing), files),
    update() {
      whenFlipped(data.flipped, () => layOut(data.flipped));
      const legal = data.selection.legalSquares;
      for (const cell of grid.cells) {
        const square = cell.dataset.square as string;
        const isChosen = square === (data.selection.selected ?? data.selection.enlarged);
        attrs(cell, {
          "aria-label": describe(data.scene, square, legal),
          "aria-selected": isChosen,
          "data-active": legal.includes(square) || data.selection.canClick(square) ? "" : null,
          "data-grip": isChosen && data.selection.canDrag(square) ? "" : null,
        });
      }
      draw(under, underlay(data.scene, data.flipped));
      updatePieces();
      draw(lit, pointing(data));
      draw(over, overlay(data));
    },
    focus: (square) => grid.cells.find((cell) => cell.dataset.square === square)?.focus(),
  };
}
