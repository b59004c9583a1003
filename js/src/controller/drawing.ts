// Drawing arrows and marks on a turn.
import type { Drawn, Sketch } from "../board/data";
import type { Pen } from "../wire";
import type { Controller } from "./controller";

export type DrawingTool = "arrow" | "square" | "hole";

/** The tool and the pen with which one view draws. */
export class Drawing {
  /** What a click draws. With no tool a click plays, and only the right button draws. */
  tool?: DrawingTool;
  /** The colour of what is drawn next. */
  pen: Pen = "green";
  /** The arrow that has been begun and not yet ended. */
  sketch?: Sketch;

  constructor(private readonly ui: Controller) {}

  get isAllowed(): boolean {
    return this.ui.store.can("draw") && !this.ui.setup;
  }

  chooseTool(tool: DrawingTool | undefined): void {
    this.tool = tool;
    this.sketch = this.ui.selection.enlarged = undefined;
    this.ui.redraw();
  }

  choosePen(pen: Pen): void {
    this.pen = pen;
    this.ui.redraw();
  }

  /** Uses the tool on a square. An arrow takes two clicks, and a hole a click on its piece first. */
  click(square: string): void {
    const { selection, scene } = this.ui;
    const origin = this.sketch?.[0];
    if (this.tool === "square") this.draw({ square });
    else if (this.tool === "hole")
      selection.enlarged = scene.pieces.has(square) ? square : undefined;
    else {
      this.sketch = origin ? undefined : [square, square];
      if (origin && origin !== square) this.draw({ square: origin, target: square });
    }
  }

  /** Drawing over an arrow or a mark erases it only while the Annotate drawer is open. */
  draw(shape: Drawn, color = this.pen): void {
    const { store, drawers } = this.ui;
    if (!this.isAllowed) return;
    store.go(store.place.turn.end);
    this.ui.commandNow({ type: "draw", ...shape, color, erases: drawers.current === "Annotate" });
  }
}
