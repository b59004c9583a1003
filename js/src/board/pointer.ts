// Clicking, pointing, dragging a piece, and drawing with the right button.
import { BOARD, type Point, squareUnder } from "../game/geometry";
import type { Pen } from "../wire";
import type { BoardData, BoardEvents } from "./data";

/** The piece that is held, and where. */
export interface Drag {
  square?: string;
  at?: Point;
}

/** Board units that the pointer may slip in what is still a click. */
const SLIP = 12;

/** The modifier keys choose a colour, as on Lichess. */
export function penFor(event: MouseEvent, usual: Pen): Pen {
  const red = event.shiftKey || event.ctrlKey;
  return event.altKey ? (red ? "yellow" : "blue") : red ? "red" : usual;
}

/** `dragged` is called whenever the piece that is held has moved. */
export function watchPointer(
  data: BoardData,
  on: BoardEvents,
  squares: HTMLElement,
  dragged: () => void,
): Drag {
  const drag: Drag = {};
  let press: { square: string; at: Point; draws: boolean; selects?: boolean } | undefined;
  let justDragged = false;

  const squareOf = (event: Event) => (event.target as HTMLElement).dataset.square;
  const point = (square: string | undefined) =>
    square !== data.selection.pointed && on.point({ pointed: square });

  function pointOf(event: PointerEvent): Point {
    const { left, top, width } = squares.getBoundingClientRect();
    return [((event.clientX - left) * BOARD) / width, ((event.clientY - top) * BOARD) / width];
  }

  function release(): void {
    if (press?.draws) on.sketch(undefined);
    press = drag.square = drag.at = undefined;
    dragged();
  }

  squares.onclick = (event) => {
    const square = squareOf(event);
    if (square && !justDragged) on.clickSquare(square, event.detail > 1);
  };
  squares.onpointerdown = (event) => {
    const square = squareOf(event);
    const draws = event.button === 2 && data.drawing.isAllowed;
    const grips = event.button === 0 && square && data.selection.canDrag(square);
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
      on.sketch([press.square, squareUnder(at, data.flipped) ?? press.square]);
      return;
    }
    [drag.square, drag.at] = [press.square, at];
    // Until it leaves its square, this may yet be a click on a piece to capture or deselect.
    const hasLeft = squareUnder(at, data.flipped) !== press.square;
    if (data.selection.selected !== press.square && (hasLeft || !data.selection.selected)) {
      on.lift(press.square);
      press.selects = true;
    }
    dragged();
  };
  squares.onpointerup = (event) => {
    if (!press) return;
    const [origin, square] = [press.square, squareUnder(pointOf(event), data.flipped)];
    if (press.draws && square) {
      on.annotate(
        { square: origin, target: square === origin ? undefined : square },
        penFor(event, data.drawing.pen),
      );
    } else if (drag.square) {
      if (square === origin && !press.selects) on.clickSquare(origin);
      else on.drop(origin, square);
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
