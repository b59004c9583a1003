// Text as Python treats it, and the reading of what `escapes.ts` writes.
import { COMMAND, isPrintable, REFERENCE } from "./escapes";

const SPACE = "[\\p{White_Space}\\x1c-\\x1f]";
const IS_SPACE = new RegExp(`^${SPACE}$`, "u");
const SPACES = new RegExp(`${SPACE}+`, "u");
/** Invisible characters that pasting leaves behind. The joiners are not here: scripts need them. */
const LITTER = /[\u200b\u2060\ufeff\xad]/g;
const FIXED_SPACES = /[\xa0\u2007\u2009\u202f]/g;
const SHORT_ESCAPES: Record<string, string> = { "\n": "n", "\r": "r", "\t": "t" };

export const isSpace = (letter = "") => IS_SPACE.test(letter);
export const split = (text: string) => text.split(SPACES).filter(Boolean);

const goes = (letter = "", letters?: string) =>
  letters ? letters.includes(letter) : isSpace(letter);

/** Without the `letters` at its end, or by default without spaces. */
export function stripEnd(text: string, letters?: string): string {
  let end = text.length;
  while (end && goes(text[end - 1], letters)) end--;
  return text.slice(0, end);
}

export function strip(text: string, letters?: string): string {
  let start = 0;
  while (start < text.length && goes(text[start], letters)) start++;
  return stripEnd(text.slice(start), letters);
}

/** The first characters, of which a pair of surrogates is one. */
export function first(text: string, count: number): string {
  return [...text.slice(0, 2 * count)].slice(0, count).join("");
}

/** Somebody's input, short enough for an error message. */
export function quoted(text: string): string {
  const start = first(text, 40);
  const mark = start.includes("'") && !start.includes('"') ? '"' : "'";
  const inside = start.replace(/(?! )[\p{C}\p{Z}\\'"]/gu, (letter) => {
    if (letter === mark || letter === "\\") return `\\${letter}`;
    if (letter === "'" || letter === '"') return letter;
    const code = letter.codePointAt(0) as number;
    const [kind, width] = code < 256 ? ["x", 2] : code < 65536 ? ["u", 4] : ["U", 8];
    return `\\${SHORT_ESCAPES[letter] ?? kind + code.toString(16).padStart(width, "0")}`;
  });
  return `${mark}${inside}${start === text ? "" : "…"}${mark}`;
}

/** The browser knows the 2,000 named references, and what web pages mean by 128 to 159. */
function asBrowsersRead(reference: string): string {
  const box = document.createElement("textarea");
  box.innerHTML = reference;
  const read = box.textContent;
  // "&notes;" is no reference, but a browser would read its start as "¬".
  return read.length > 1 && read.endsWith(";") ? reference : read;
}

/** Replaces character references by their characters. */
export function resolve(text: string): string {
  return text.replace(REFERENCE, (reference) => {
    if (reference[1] !== "#") return asBrowsersRead(reference);
    const isHex = /x/i.test(reference);
    const code = Number.parseInt(reference.slice(isHex ? 3 : 2), isHex ? 16 : 10);
    if (!isHex && code >= 128 && code < 160) return asBrowsersRead(reference);
    return code <= 0x10ffff ? String.fromCodePoint(code) : reference;
  });
}

/** The text between a pair of quotes. */
export function readValue(typed: string): string {
  return resolve(typed.replace(LITTER, "").replace(FIXED_SPACES, " "));
}

/** A comment's text: wrapped lines are joined, and a blank line parts paragraphs. */
export function readProse(typed: string): string {
  const shielded = typed.replace(COMMAND, (command) =>
    isPrintable(command) ? command.replaceAll("&", "&amp;").replaceAll(" ", "&#32;") : command,
  );
  const lines = shielded.replace(LITTER, "").split("\n");
  const paragraphs = strip(lines.map((line) => split(line).join(" ")).join("\n")).split(/\n{2,}/);
  const joined = paragraphs.map((text) =>
    text.replaceAll("&#10;\n", "&#10;").replaceAll("\n", " "),
  );
  return resolve(joined.join("\n\n"));
}
