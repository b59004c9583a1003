// The rules, for notation as the project writes it. Python has the same, and the last word.
import type { Side } from "../wire";
import { HOLES, target as leadsTo, SQUARES } from "./geometry";
import {
  isBetweenTurns,
  isOver,
  isStuck,
  moveOf,
  other,
  type Phase,
  type Piece,
  type Pieces,
  type Position,
  parsePieces,
  pegOf,
  reach,
  replay,
} from "./pieces";

/** Something that the rules or the game do not allow, in words for a person. */
export class Refusal extends Error {}

export const PASS = "--";
export const START = "a1:N b1:N c1:N d1:N e1:N f1:N / a6:S b6:S c6:S d6:S e6:S f6:S / dark move";

const MAX_PIECES = 6;
const PIECE = "[a-f][1-6]:(?:[*-]|[NSEW+]+)";
const SIDE = `(?:${PIECE} )+`;
const POSITION = new RegExp(`^${SIDE}/ ${SIDE}/ (dark|light) (move|peg1|peg2|wins)$`);

function owned(pieces: Pieces, side: Side): Piece[] {
  return [...pieces.values()].filter((piece) => piece.side === side);
}

const isFull = (piece: Piece) => piece.pegs.length === HOLES.length;

/** Who has won, or who does what next, once `actor` has acted. */
function settle(pieces: Pieces, actor: Side, next: Phase): Position {
  const foe = other(actor);
  const [own, theirs] = [owned(pieces, actor), owned(pieces, foe)];
  const isRace = own.length === 2 && theirs.length === 2;
  if (theirs.length === 1) return { pieces, side: actor, phase: "capture" };
  if (own.length === 1) return { pieces, side: foe, phase: "capture" };
  if (isRace && own.some(isFull)) return { pieces, side: actor, phase: "full piece" };
  if (isRace && theirs.some(isFull)) return { pieces, side: foe, phase: "full piece" };
  const goesOn = next !== "move" && !own.every(isFull);
  return goesOn ? { pieces, side: actor, phase: next } : { pieces, side: foe, phase: "move" };
}

export function parsePosition(text: string): Position {
  const found = POSITION.exec(text);
  const pieces = parsePieces(text);
  const counts = (["dark", "light"] as const).map((side) => owned(pieces, side).length);
  if (counts.includes(0)) throw new Refusal("each side needs a piece");
  const isSound = [...pieces.values()].every(({ pegs }) => pegs.every((p) => HOLES.includes(p)));
  if (!found || !isSound || pieces.size !== text.split(":").length - 1)
    throw new Refusal("this is not a position");
  if (counts.some((count) => count > MAX_PIECES))
    throw new Refusal(`a side has at most ${MAX_PIECES} pieces`);
  if (pieces.size === 2)
    throw new Refusal("both sides have one piece, but the game ends when the first does");
  const [side, phase] = [found[1] as Side, found[2] as Phase | "wins"];
  if (phase === "move") return settle(pieces, other(side), phase);
  const position = settle(pieces, side, phase === "wins" ? "move" : phase);
  if (phase === "wins" && !(isOver(position) && position.side === side))
    throw new Refusal(`the position says that ${side} wins, but it has not`);
  return position;
}

export function legalActions(position: Position): string[] {
  const { pieces, side, phase } = position;
  if (isOver(position)) return [];
  const actions = SQUARES.flatMap((square) => {
    const piece = pieces.get(square);
    if (piece?.side !== side) return [];
    // In Python's order, on which a search limited by nodes depends.
    const byRank = (first: string, second: string) =>
      SQUARES.indexOf(first) - SQUARES.indexOf(second);
    return phase === "move"
      ? reach(pieces, square)
          .sort(byRank)
          .map((to) => `${square}${pieces.has(to) ? "x" : "-"}${to}`)
      : HOLES.filter((hole) => !piece.pegs.includes(hole)).map((hole) => `${square}:${hole}`);
  });
  return actions.length ? actions : [PASS];
}

function ownPiece({ pieces, side }: Position, square: string): Piece {
  const piece = pieces.get(square);
  if (!piece) throw new Refusal(`there is no piece on ${square}`);
  if (piece.side !== side)
    throw new Refusal(`the piece on ${square} is ${piece.side}'s, and it is ${side}'s turn`);
  return piece;
}

/** The action as it should be written (`x` for a capture), and the position after it. */
export function step(position: Position, action: string): [written: string, after: Position] {
  const { pieces, side, phase } = position;
  const [move, peg] = [moveOf(action), pegOf(action)];
  if (isOver(position)) throw new Refusal(`the game is over (${side} has won), so no ${action}`);
  if (peg) {
    if (phase === "move") {
      const first = isStuck(position) ? "pass (--)" : "move";
      throw new Refusal(`${side} must ${first} before placing a peg (${action})`);
    }
    if (!HOLES.includes(peg[1])) throw new Refusal(`${peg[1]} is not a hole`);
    if (ownPiece(position, peg[0]).pegs.includes(peg[1]))
      throw new Refusal(`${peg[0]} already has a peg at ${peg[1]}`);
    return [action, settle(replay(pieces, [action]), side, phase === "peg1" ? "peg2" : "move")];
  }
  if (phase !== "move") {
    const which = phase === "peg1" ? "first" : "second";
    throw new Refusal(`${side} must place the ${which} peg, not play ${action}`);
  }
  if (!move) {
    if (action !== PASS) throw new Refusal(`${action} is not an action`);
    const [first] = legalActions(position);
    if (first !== PASS) throw new Refusal(`${side} cannot pass while it has a move, like ${first}`);
    return [action, settle(pieces, side, "peg1")];
  }
  const [origin, target] = move;
  const { pegs } = ownPiece(position, origin);
  const hole = HOLES.find((each) => leadsTo(origin, each) === target);
  if (!hole) {
    const why = origin === target ? "a move must leave its square" : "it is too far";
    throw new Refusal(`${origin} cannot reach ${target}: ${why}`);
  }
  if (!pegs.includes(hole))
    throw new Refusal(`${origin} has no peg at ${hole}, so it cannot reach ${target}`);
  if (action[2] === "x" && !pieces.has(target))
    throw new Refusal(`there is no piece on ${target} to capture`);
  const written = `${origin}${pieces.has(target) ? "x" : "-"}${target}`;
  return [written, settle(replay(pieces, [written]), side, "peg1")];
}

export function play(position: Position, actions: string[]): Position {
  return actions.reduce((now, action) => step(now, action)[1], position);
}

/** Checks actions and groups them in turns, of which the last may be unfinished. */
export function splitTurns(start: Position, actions: string[]): [string[], Position][] {
  const turns: [string[], Position][] = [];
  let [position, turn]: [Position, string[]] = [start, []];
  actions.forEach((action, index) => {
    const [written, after] = step(position, action);
    [position, turn] = [after, [...turn, written]];
    if (isBetweenTurns(after) || index === actions.length - 1) {
      turns.push([turn, after]);
      turn = [];
    }
  });
  return turns;
}

/** The order of a turn's pegs makes no difference. */
export function isSameTurn(first: string[], second: string[]): boolean {
  return first.length === second.length && first.every((action) => second.includes(action));
}
