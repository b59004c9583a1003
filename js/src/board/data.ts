// What the board is given to draw, and what it reports. It knows nothing else.
import type { Position } from "../game/pieces";
import type { Heat, Insight, Notes, Pen } from "../wire";

export interface Scene extends Position {
  /** The actions to mark as the last ones played. */
  last: string[];
  arrows: Notes["arrows"];
  marks: Notes["marks"];
  /** Empty unless it is for exactly this position. */
  insight: Insight;
  heat?: Heat;
  /** Moves that were counted, each with its share of the commonest one's count. */
  popular?: [origin: string, target: string, share: number, count: number][];
}

/** An arrow if there is a target, or else a mark. */
export interface Drawn {
  square: string;
  target?: string;
  hole?: string;
}

/** What the pointer or the focus is on. */
export interface Pointing {
  /** A square. */
  pointed?: string;
  /** A hole of the enlarged piece. */
  pointedHole?: string;
}

/** An arrow that is still being drawn. */
export type Sketch = [origin: string, target: string];

/** What has been chosen on the board, and what may be chosen next. */
export interface SelectionData extends Pointing {
  /** The square of the piece that is about to move. */
  selected?: string;
  /** The square of the piece whose holes are shown large. */
  enlarged?: string;
  /** The square of the piece that one more click will capture. */
  confirming?: string;
  /** Where the selected piece may move. */
  legalSquares: string[];
  /** Whether the holes of an enlarged piece are the next thing to choose. */
  asksForHole: boolean;
  canClick(square: string): boolean;
  canDrag(square: string): boolean;
  canUse(hole: string): boolean;
}

export interface BoardData {
  scene: Scene;
  flipped: boolean;
  selection: SelectionData;
  drawing: { pen: Pen; sketch?: Sketch; isAllowed: boolean };
  /** Whether the scene is only a passing look at another position. */
  isPreview: boolean;
}

export interface BoardEvents {
  /** `isRepeat` marks the second click of a double click. */
  clickSquare(square: string, isRepeat?: boolean): void;
  clickHole(hole: string): void;
  lift(square: string): void;
  drop(origin: string, square: string | undefined): void;
  annotate(shape: Drawn, pen: Pen): void;
  sketch(arrow: Sketch | undefined): void;
  point(changes: Pointing): void;
}
