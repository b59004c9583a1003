// A whole position as a small picture that does nothing.
import { BOARD, centre, isDarkSquare, SQUARES } from "../game/geometry";
import type { Pieces } from "../game/pieces";
import type { Scene } from "./data";
import { faceAt, underlay } from "./layers";
import { box, look, placed } from "./shapes";

/** The markup of an `<svg>`. `last` are the actions to mark as just played. */
export function miniature(pieces: Pieces, flipped = false, last: string[] = []): string {
  const scene = {
    pieces,
    side: "dark",
    phase: "move",
    last,
    arrows: [],
    marks: [],
    insight: {},
  } satisfies Scene;
  const at = (square: string) => centre(square, flipped);
  const squares = SQUARES.map((square) =>
    box(
      at(square),
      look.size.square,
      `fill="${look.board[isDarkSquare(square) ? "dark" : "light"]}"`,
    ),
  );
  const faces = [...pieces.keys()].map((square) =>
    placed(at(square), faceAt(scene, square, flipped)),
  );
  return `<svg viewBox="0 0 ${BOARD} ${BOARD}" aria-hidden="true">${[...squares, underlay(scene, flipped), ...faces].join("")}</svg>`;
}
