// A node's position as a still board, with the turn that led to it.
import { box, face, look, placed } from "../board/shapes";
import { BOARD, centre, isDarkSquare, SIZE, SQUARES } from "../game/geometry";
import { actionsOf, moveOf, type Position, pegOf } from "../game/pieces";

const { square: SQUARE, margin } = look.size;

export const BOARD_VIEW = `${-margin} 0 ${BOARD + margin} ${BOARD + margin}`;

export function boardMarkup(position: Position, turn: string): string {
  const actions = actionsOf(turn);
  const fill = (square: string, style: string) => box(centre(square, false), SQUARE, style);
  const squares = SQUARES.map((square) =>
    fill(square, `fill="${isDarkSquare(square) ? look.board.dark : look.board.light}"`),
  );
  const moved = (moveOf(actions[0]) ?? []).map((square) =>
    fill(square, `fill="${look.board.last}" opacity=".6"`),
  );
  const coordinates = SQUARES.filter((_, index) => index % (SIZE + 1) === 0).map((square) => {
    const [x, y] = centre(square, false);
    const file = `<text x="${x}" y="${BOARD + margin - 4}">${square[0]}</text>`;
    return `${file}<text x="${-margin / 2}" y="${y + 8}">${square[1]}</text>`;
  });
  const pegs = actions.map(pegOf);
  const pieces = [...position.pieces].map(([square, piece]) => {
    const fresh = pegs.flatMap((peg) => (peg?.[0] === square ? [peg[1]] : []));
    return placed(centre(square, false), face(piece, false, { fresh }));
  });
  return [...squares, ...moved, ...coordinates, ...pieces].join("");
}
