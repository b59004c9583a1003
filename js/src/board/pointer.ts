// Clicking, pointing, dragging a piece, and drawing with the right button.
import type { Controller } from "../controller";
import { BOARD, type Point, squareUnder } from "../game/geometry";
import type { Pen } from "../wire";

/** The piece that is held, and where. */
export interface Drag {
  square?: string;
  at?: Point;
}

/** Board units that the pointer may slip in what is still a click. */
const SLIP = 12;

/** The modifier keys choose a colour, as on Lichess. */
export function penFor(event: MouseEvent, ui: Controller): Pen {
  const red = event.shiftKey || event.ctrlKey;
  return event.altKey ? (red ? "yellow" : "blue") : red ? "red" : ui.pen;
}

export function watchPointer(ui: Controller, squares: HTMLElement): Drag {
  const drag: Drag = {};
  let press: { square: string; at: Point; draws: boolean; selects?: boolean } | undefined;
  let justDragged = false;

  const squareOf = (event: Event) => (event.target as HTMLElement).dataset.square;
  const point = (square: string | undefined) =>
    square !== ui.pointed && ui.set({ pointed: square });

  function pointOf(event: PointerEvent): Point {
    const { left, top, width } = squares.getBoundingClientRect();
    return [((event.clientX - left) * BOARD) / width, ((event.clientY - top) * BOARD) / width];
  }

  function release(): void {
    if (press?.draws) ui.sketch = undefined;
    press = drag.square = drag.at = undefined;
    ui.redraw();
  }

  squares.onclick = (event) => {
    const square = squareOf(event);
    if (square && !justDragged) ui.clickSquare(square);
  };
  squares.onpointerdown = (event) => {
    const square = squareOf(event);
    const draws = event.button === 2 && ui.store.editable;
    const grips = event.button === 0 && square && ui.canDrag(square);
    press = square && (draws || grips) ? { square, at: pointOf(event), draws } : undefined;
  };
  squares.onpointermove = (event) => {
    if (press && !event.buttons) release();
    if (!press) return void point(squareOf(event));
    const at = pointOf(event);
    if (!drag.square && Math.hypot(at[0] - press.at[0], at[1] - press.at[1]) < SLIP) return;
    // A finger on any other piece is scrolling the page.
    if (
      event.pointerType === "touch" &&
      !(event.target as Element).hasAttribute("data-grip") &&
      !drag.square
    )
      return;
    squares.setPointerCapture(event.pointerId);
    if (press.draws) {
      ui.set({ sketch: [press.square, squareUnder(at, ui.store.flipped) ?? press.square] });
      return;
    }
    [drag.square, drag.at] = [press.square, at];
    // Until it leaves its square, this may yet be a click on a piece to capture or deselect.
    const hasLeft = squareUnder(at, ui.store.flipped) !== press.square;
    if (!ui.setup && ui.selected !== press.square && (hasLeft || !ui.selected)) {
      ui.select(press.square);
      press.selects = true;
    }
    ui.redraw();
  };
  squares.onpointerup = (event) => {
    if (!press) return;
    const [origin, square] = [press.square, squareUnder(pointOf(event), ui.store.flipped)];
    if (press.draws && square) {
      ui.annotate(
        { square: origin, target: square === origin ? undefined : square },
        penFor(event, ui),
      );
    } else if (drag.square) {
      if (square === origin && !press.selects) ui.clickSquare(origin);
      else ui.drop(origin, square);
      justDragged = true;
      setTimeout(() => {
        justDragged = false;
      });
    }
    release();
  };
  squares.onpointercancel = release;
  squares.onpointerleave = (event) => event.pointerType !== "touch" && point(undefined);
  squares.addEventListener("focusin", (event) => point(squareOf(event)));
  squares.addEventListener("focusout", () => point(undefined));
  return drag;
}
