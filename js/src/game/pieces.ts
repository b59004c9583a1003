// Pieces on squares, and their notation. Actions are replayed as given: `rules.ts` judges them.
import type { Side } from "../wire";
import { HOLES, SQUARES, target } from "./geometry";

/** What happens next, or the rule by which the side has won. */
export type Phase = "move" | "peg1" | "peg2" | "capture" | "full piece";

export const SIDES: Side[] = ["dark", "light"];

export interface Piece {
  /** Stays with the piece as it moves, so that it can be animated. */
  id: string;
  side: Side;
  /** In written order. */
  pegs: string[];
}

export type Pieces = ReadonlyMap<string, Piece>;

export interface Position {
  pieces: Pieces;
  side: Side;
  phase: Phase;
}

export function other(side: Side): Side {
  return side === "dark" ? "light" : "dark";
}

export function isOver({ phase }: Position): boolean {
  return phase === "capture" || phase === "full piece";
}

export function winnerOf(position: Position): Side | undefined {
  return isOver(position) ? position.side : undefined;
}

/** Whether a turn has ended here. */
export function isBetweenTurns({ phase }: Position): boolean {
  return phase !== "peg1" && phase !== "peg2";
}

export function actionsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

export function parsePieces(text: string): Pieces {
  const pieces = new Map<string, Piece>();
  SIDES.forEach((side, index) => {
    for (const word of text.split("/")[index]?.match(/\S+/g) ?? []) {
      const [id, holes] = [word.slice(0, 2), word.slice(3)];
      const pegs = holes === "*" ? HOLES : holes === "-" ? [] : holes.split("+");
      pieces.set(id, { id, side, pegs });
    }
  });
  return pieces;
}

export function positionText(position: Position): string {
  const sides = SIDES.map((side) =>
    SQUARES.flatMap((square) => {
      const piece = position.pieces.get(square);
      if (piece?.side !== side) return [];
      const { pegs } = piece;
      return `${square}:${pegs.length === HOLES.length ? "*" : pegs.join("+") || "-"}`;
    }).join(" "),
  );
  return `${sides.join(" / ")} / ${position.side} ${isOver(position) ? "wins" : position.phase}`;
}

export function moveOf(action = ""): [origin: string, target: string] | undefined {
  return /^\w\d[-x]/.test(action) ? [action.slice(0, 2), action.slice(3)] : undefined;
}

export function pegOf(action = ""): [square: string, hole: string] | undefined {
  return action[2] === ":" ? [action.slice(0, 2), action.slice(3)] : undefined;
}

export function replay(before: Pieces, actions: string[]): Pieces {
  const pieces = new Map(before);
  for (const action of actions) {
    const [square, move, peg] = [action.slice(0, 2), moveOf(action), pegOf(action)];
    const piece = pieces.get(square);
    if (piece && peg) {
      const pegs = HOLES.filter((hole) => hole === peg[1] || piece.pegs.includes(hole));
      pieces.set(square, { ...piece, pegs });
    }
    if (piece && move) pieces.set(move[1], piece).delete(square);
  }
  return pieces;
}

export function reach(pieces: Pieces, square: string | undefined): string[] {
  return square
    ? (pieces.get(square)?.pegs.flatMap((hole) => target(square, hole) ?? []) ?? [])
    : [];
}

export function isStuck({ pieces, side, phase }: Position): boolean {
  const canMove = ([square, piece]: [string, Piece]) =>
    piece.side === side && reach(pieces, square).length > 0;
  return phase === "move" && ![...pieces].some(canMove);
}

export function count(pieces: Pieces, side: Side): number {
  return [...pieces.values()].filter((piece) => piece.side === side).length;
}
