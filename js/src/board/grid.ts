// A grid of cells with one stop for Tab, in which the arrow keys move the focus.
import { attrs, focused, h } from "../dom";

const MOVES: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A square grid of cells that can be clicked, or reached with the keys. */
export class Grid {
  readonly el: HTMLElement;
  /** Row by row, as they are seen. */
  readonly cells: HTMLElement[];

  constructor(width: number, className: string) {
    const line = () => Array.from({ length: width }, () => attrs(h("div"), { role: "gridcell" }));
    const rows = Array.from({ length: width }, () =>
      attrs(h("div", "", ...line()), { role: "row" }),
    );
    this.el = attrs(h("div", `ew-grid ${className}`, ...rows), { role: "grid" });
    this.cells = rows.flatMap((each) => [...each.children] as HTMLElement[]);
    this.el.addEventListener("focusin", (event) => this.setStop(event.target as HTMLElement));
    this.el.addEventListener("keydown", (event) => {
      const index = this.cells.indexOf(event.target as HTMLElement);
      const move = MOVES[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
      if (event.key === "Enter" || event.key === " ") {
        // A key that is held down must not confirm what it has just asked.
        if (!event.repeat) this.cells[index]?.click();
      } else if (!move) return;
      else if ((index % width) + move[0] >= 0 && (index % width) + move[0] < width) {
        this.cells[index + move[0] + move[1] * width]?.focus();
      }
      event.preventDefault();
    });
  }

  get hasFocus(): boolean {
    return this.el.contains(focused(this.el));
  }

  setStop(stop: HTMLElement | undefined): void {
    for (const cell of this.cells) attrs(cell, { tabindex: cell === stop ? 0 : -1 });
  }
}
