// A position being set up. It is no part of the game until Play is pressed.
import { HOLES } from "../game/geometry";
import {
  count,
  isOver,
  type Phase,
  type Piece,
  type Position,
  positionText,
  SIDES,
} from "../game/pieces";
import { parsePosition } from "../game/rules";
import type { Side } from "../wire";

export type SetupTool = "select" | Side | "remove";

const MAX_PIECES = 6;

/** A position in the set-up editor. It may be one that no game could start from. */
export class Setup implements Position {
  pieces: Map<string, Piece>;
  side: Side;
  phase: Phase;
  /** What a click on a square does: select a piece, add one of a side, or remove one. */
  tool: SetupTool = "select";
  /** Why the last click did nothing. */
  refusal = "";
  /** How many pieces have been added, which gives each an id of its own. */
  private added = 0;

  constructor(from: Position) {
    this.pieces = new Map(from.pieces);
    this.side = from.side;
    this.phase = isOver(from) ? "move" : from.phase;
  }

  /** Why no game can start here, if so. */
  get fault(): string | undefined {
    for (const side of SIDES) {
      const pieces = count(this.pieces, side);
      if (pieces < 2)
        return `${side} has ${pieces ? "only one piece" : "no pieces"}, and needs at least two.`;
    }
    const settled = parsePosition(positionText(this));
    if (isOver(settled))
      return `${settled.side} has already won, with a full piece at two against two.`;
    return undefined;
  }

  /** Applies the tool to a square, and returns the square of the piece to enlarge. */
  click(square: string, enlarged: string | undefined): string | undefined {
    this.refusal = "";
    if (this.tool === "remove") this.pieces.delete(square);
    else if (this.pieces.has(square)) return square === enlarged ? undefined : square;
    else if (this.tool !== "select") this.add(square, this.tool);
    else if (enlarged) this.move(enlarged, square);
    return this.pieces.has(square) ? square : undefined;
  }

  move(origin: string, square: string): void {
    const piece = this.pieces.get(origin);
    if (piece && !this.pieces.has(square)) this.pieces.set(square, piece).delete(origin);
  }

  togglePeg(square: string, hole: string): void {
    const piece = this.pieces.get(square);
    if (!piece) return;
    const pegs = HOLES.filter((each) => piece.pegs.includes(each) !== (each === hole));
    this.pieces.set(square, { ...piece, pegs });
  }

  private add(square: string, side: Side): void {
    if (count(this.pieces, side) < MAX_PIECES) {
      const pegs = [side === "dark" ? "N" : "S"];
      this.pieces.set(square, { id: `new${this.added++}`, side, pegs });
    } else {
      this.refusal = `A side has at most ${MAX_PIECES} pieces: remove one of ${side}'s first.`;
    }
  }
}
