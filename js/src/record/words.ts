// The words of a record's movetext, in all the ways that people type them.
import { HOLES } from "../game/geometry";
import { RecordError } from "./errors";
import { compile } from "./pattern";
import { words as sources } from "./patterns.json";
import { couldBeATurn } from "./remarks";
import { isAscii, isSpace, resolve, split, stripEnd } from "./text";

export type Kind =
  | "action"
  | "dash"
  | "number"
  | "glyph"
  | "sign"
  | "aside"
  | "remark"
  | "open"
  | "close"
  | "result"
  | "comment"
  | "tag"
  | "title"
  | "stray"
  | "fault";

export interface Line {
  number: number;
  text: string;
}

export interface Token {
  kind: Kind;
  /** As typed. */
  text: string;
  line: Line;
  /** Where in the line it starts. */
  at: number;
  /** The text in its plain form; a comment's inside; a tag's value; a fault's reason. */
  value: string;
}

export const RESULT = String.raw`1\s?[-:]\s?0|0\s?[-:]\s?1|(?:1/2|0?[.,]5)\s?[-:]\s?(?:1/2|0?[.,]5)|1/2`;

const { WORD, UNIT, EMPHASIS, PEGS, SPACING, ESCAPED } = compile(sources);

export { ESCAPED };

const GROUPS = "action result number spaced glyph sign aside open close dash remark stray".split(
  " ",
);
const LOOKALIKES: Record<string, string> = {
  "−": "-",
  "×": "x",
  "✕": "x",
  "⁄": "/",
  "→": "->",
  "½": "1/2",
};

export function errorAt({ line, at, text }: Token, reason: string): RecordError {
  // Columns count characters, and a pair of surrogates is one.
  const column = line.text.slice(0, at).replace(/[\u{10000}-\u{10ffff}]/gu, " ").length + 1;
  return new RecordError(reason, line.number, column, text);
}

/** The tokens of a stretch of one line that holds no comment and no tag. */
export function* words(typed: string, line: Line, offset: number): Generator<Token> {
  const [marked, places] = isPlain(typed) ? [typed] : placedPlain(typed);
  const text = /[*_]/.test(marked)
    ? EMPHASIS.replace(marked, (found) => found.text.replace(/[*_]/g, " "))
    : marked;
  for (const { groups, end } of WORD.all(text)) {
    const group = GROUPS.find((name) => groups[name] !== undefined);
    if (!group) continue;
    let value = groups[group] as string;
    const start = places?.[end - value.length] ?? end - value.length;
    const kind = group === "spaced" ? "action" : (group as Kind);
    const shown = places ? typed.slice(start, places[end]) : value;
    const token = { kind, text: shown, line, at: offset + start, value };
    const isProse = kind === "aside" || kind === "remark";
    if (kind === "action") yield* actionsIn(value).map((action) => ({ ...token, value: action }));
    else if (isProse && couldBeATurn(value)) yield* suspect(token);
    else {
      if (isProse) value = stripEnd(shown, " ,");
      yield { ...token, value: value[0] === "(" && kind !== "number" ? value.slice(1, -1) : value };
    }
  }
}

/** Words that could be a mistyped turn are read as turns. */
function* suspect(token: Token): Generator<Token> {
  if (token.text[0] === "(") {
    yield { ...token, kind: "open", text: "(" };
    yield* words(token.text.slice(1), token.line, token.at + 1);
  } else yield { ...token, kind: "stray", value: split(token.value)[0] as string };
}

/** One action, or two for `c2:NE+NN`. East or west may come before north or south. */
function actionsIn(spaced: string): string[] {
  const word = SPACING.replace(spaced, () => "");
  const { $1: square, $2: holes } = PEGS.fullMatch(word)?.groups ?? {};
  if (!holes) return [word];
  return holes.split(/[+&/,]/).map((typed) => {
    const upper = typed.toUpperCase();
    const hole = [...upper].sort((a, b) => "NSEW".indexOf(a) - "NSEW".indexOf(b)).join("");
    // ENE is a point of the compass, but NEN can only be a slip.
    const isSlip = !HOLES.includes(hole) || (/^[NS]/.test(upper) && hole !== upper);
    return `${square}:${isSlip ? typed : hole}`;
  });
}

const isPlain = (typed: string) => isAscii(typed) && !/[&\\]/.test(typed);

/** Text with ASCII for typographic dashes, spaces and dots, and with nothing invisible. */
export function plain(typed: string): string {
  return isPlain(typed) ? typed : placedPlain(typed)[0];
}

/** Also gives where each character of the result stood. */
function placedPlain(typed: string): [text: string, places: number[]] {
  const known = new Map<string, string>();
  const places: number[] = [];
  const text = UNIT.replace(typed, (unit) => {
    const part = known.get(unit.text) ?? plainUnit(unit.text);
    known.set(unit.text, part);
    for (let count = part.length; count; count--) places.push(unit.start);
    return part;
  });
  places.push(typed.length);
  return [text, places];
}

function plainUnit(unit: string): string {
  const character = unit[0] === "\\" ? unit.slice(-1) : resolve(unit);
  if ([...character].length > 1 || character in LOOKALIKES)
    return LOOKALIKES[character] ?? character;
  if (isSpace(character)) return " ";
  if (/\p{Cf}/u.test(character)) return "";
  return /\p{Pd}/u.test(character) ? "-" : character.normalize("NFKC");
}
