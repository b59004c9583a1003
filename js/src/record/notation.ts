// Squares, actions and positions as people type them, put in the form that the rules take.
import { HOLES, SQUARES } from "../game/geometry";
import { type Position, parsePieces, SIDES, winnerOf } from "../game/pieces";
import { PASS, parsePosition, Refusal } from "../game/rules";
import type { Side } from "../wire";
import { rewording } from "./errors";
import { quoted, split, strip } from "./text";

const MAX_CHARACTERS = 10_000;
const MAX_PIECES = 6;
const TYPED_PASS = /^(?:[-‐‑‒–—―−]{2}|[–—―]|pass)$/i;
const TYPED_MOVE = /^([a-z]\p{Nd}+)([-‐‑‒–—―−x×]?)([a-z]\p{Nd}+)$/iu;
const TYPED_PEG = /^([a-z]\p{Nd}+)(?::([a-z]+)|([nsew]+))$/iu;

export function readSquare(name: string): string {
  if (SQUARES.includes(name.toLowerCase())) return name.toLowerCase();
  throw new Refusal(`${quoted(name)} is not a square: they run from a1 to f6`);
}

export function readHole(name: string): string {
  if (HOLES.includes(name.toUpperCase())) return name.toUpperCase();
  throw new Refusal(
    `${quoted(name)} is not a hole: write up to two steps N or S, ` +
      "then up to two steps E or W, as in NNE",
  );
}

/** One action, in any letter case and with any kind of dash or none. */
export function readAction(text: string): string {
  if (TYPED_PASS.test(text)) return PASS;
  const [, origin, sign = "", target = ""] = TYPED_MOVE.exec(text) ?? [];
  const [, square = "", hole, bareHole = ""] = TYPED_PEG.exec(text) ?? [];
  if (!origin && !square) {
    throw new Refusal(
      `${quoted(text)} is not an action: write a move as c1-c2 or c2xd3, ` +
        "a passed move as --, and a peg as c2:NE",
    );
  }
  return rewording(
    () =>
      origin
        ? `${readSquare(origin)}${/[x×]/i.test(sign) ? "x" : "-"}${readSquare(target)}`
        : `${readSquare(square)}:${readHole(hole ?? bareHole)}`,
    (reason) => new Refusal(`in ${quoted(text)}, ${reason}`),
  );
}

export function readActions(text: string): string[] {
  return split(text.replaceAll(",", " ")).map(readAction);
}

function readPiece(word: string): string {
  const [name = "", ...rest] = word.split(":");
  const [square, holes] = [readSquare(name), rest.join(":")];
  if (!holes) {
    throw new Refusal(`write its pegs after a colon, as in ${name}:N+NE, or ${name}:- for none`);
  }
  if (holes === "*") return `${square}:*`;
  if (/^[-–—−]$/.test(holes)) return `${square}:-`;
  const pegs = new Set<string>();
  for (const typed of holes.split("+")) {
    const hole = readHole(typed);
    if (pegs.has(hole)) throw new Refusal(`it has the peg ${hole} twice`);
    pegs.add(hole);
  }
  return `${square}:${HOLES.filter((hole) => pegs.has(hole)).join("+")}`;
}

function readSide(side: Side, text: string, taken: Set<string>): string {
  const spaced = split(text.replaceAll(",", " ")).join(" ");
  const pieces = split(spaced.replace(/ ?([:+]) ?/g, "$1")).map((word, count) =>
    rewording(
      () => {
        const piece = readPiece(word);
        const square = piece.slice(0, 2);
        if (taken.has(square)) throw new Refusal(`there is already a piece on ${square}`);
        if (count === MAX_PIECES) throw new Refusal(`a side has at most ${MAX_PIECES} pieces`);
        taken.add(square);
        return piece;
      },
      (reason) => new Refusal(`${side}'s piece ${quoted(word)}: ${reason}`),
    ),
  );
  if (!pieces.length) throw new Refusal(`${side} has no pieces`);
  return pieces.join(" ");
}

export function readPosition(text: string): Position {
  if (text.length > MAX_CHARACTERS) {
    throw new Refusal("a position is at most 10,000 characters long");
  }
  const visible = text.replace(/[\ufeff\u200b-\u200f\u2060\xad]/g, "");
  const parts = strip(strip(visible), "\"'`“”‘’").split("/");
  if (parts.length !== 3) {
    throw new Refusal(
      `${quoted(text)} is not a position: write dark's pieces / light's pieces / ` +
        "who does what next, as in 'a1:N b1:N / a6:S b6:S / dark move'",
    );
  }
  const taken = new Set<string>();
  const pieces = SIDES.map((side, index) => readSide(side, parts[index] ?? "", taken)).join(" / ");
  const typedState = parts[2] as string;
  const state = split(typedState.toLowerCase()).join(" ");
  const [, side, phase] = /^(dark|light) (move|peg1|peg2|wins)$/.exec(state) ?? [];
  if (!side) {
    throw new Refusal(
      `${quoted(strip(typedState))} does not say who does what next: ` +
        "write dark or light, then move, peg1, peg2 or wins",
    );
  }
  if (phase === "wins" && parsePieces(pieces).size > 2) {
    const winner = winnerOf(parsePosition(`${pieces} / ${side} peg1`));
    const truth = winner ? `${winner} has won` : "nobody has won yet";
    if (winner !== side) throw new Refusal(`the position says that ${side} wins, but ${truth}`);
  }
  return parsePosition(`${pieces} / ${state}`);
}
