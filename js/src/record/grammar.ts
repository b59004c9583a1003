// The words of a record. They are in `grammar.json`, which Python's reader has too.
import GRAMMAR from "../../../eigen_widget/record/grammar.json";
import { RecordError } from "./errors";
import { readValue, strip } from "./text";

export { GRAMMAR };

export type Kind = Exclude<keyof typeof GRAMMAR.words, "space" | "separator"> | "title" | "fault";

export interface Token {
  kind: Kind;
  /** As typed. */
  text: string;
  line: { number: number; text: string };
  at: number;
  /** The text in its plain form; a comment's inside; a tag's name and value; a fault's reason. */
  value: string;
}

const LONGEST_TITLE = 10_000;
const sticky = (pattern: string) => new RegExp(pattern, "diuy");
const KINDS = Object.keys(GRAMMAR.words);
const WORD = new RegExp(`(${Object.values(GRAMMAR.words).join(")|(")})`, "iuy");
const [WRITTEN_TAG, TYPED_TAG, BARE_TAG, TAG_LINE] = [
  sticky(GRAMMAR.tags.written),
  sticky(GRAMMAR.tags.typed),
  sticky(GRAMMAR.tags.bare),
  sticky(GRAMMAR.tagLine),
];
const NOT_A_TITLE = new RegExp(Object.values(GRAMMAR.notTitles).join("|"), "iu");
const PLAIN = new Map(
  Object.entries(GRAMMAR.substitutions).flatMap(([meant, each]) =>
    [...each].map((typed) => [typed, meant]),
  ),
);

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function errorAt({ line, at, text }: Token, reason: string): RecordError {
  return new RecordError(reason, line.number, [...line.text.slice(0, at)].length + 1, text);
}

/** Text of the same length, with ASCII for typographic dashes, quotes and spaces. */
export function plain(typed: string): string {
  return typed.replace(/[^ -~]/g, (letter) => PLAIN.get(letter) ?? letter);
}

/** The kind of the word at a place in a plain line, and where it ends. */
export function nextWord(line: string, at: number): [Kind | "space" | "separator", number] {
  const [word, ...groups] = matchAt(WORD, line, at) as RegExpExecArray;
  return [KINDS[groups.findIndex(Boolean)] as Kind, at + word.length];
}

/** Whether what stands here can only be the head of a game. */
export const isTagLine = (line: string, at = 0) => Boolean(matchAt(TAG_LINE, line, at));

/** The name and the value of the tag at a place, and its end. `line` is `plain(typed)`. */
export function matchTag(typed: string, line: string, at: number): [string, number] | undefined {
  const written = matchAt(WRITTEN_TAG, typed, at);
  const quoted = written ?? matchAt(TYPED_TAG, line, at);
  const found = quoted ?? matchAt(BARE_TAG, line, at);
  if (!found) return undefined;
  const [name = "", inside = ""] = [1, 2].map((n) => typed.slice(...(found.indices?.[n] ?? [])));
  const value = quoted
    ? inside.replace(written ? /\\(["\\])/g : /\\(["“”])/g, "$1")
    : strip(inside);
  return [`${name} ${readValue(value)}`, at + found[0].length];
}

/** Whether a plain line above a game is prose, and could not be a slip for a tag or a turn. */
export function isTitle(line: string): boolean {
  return line.length <= LONGEST_TITLE && !NOT_A_TITLE.test(strip(line, " \n"));
}
