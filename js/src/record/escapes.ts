// How any text is held in a comment or a tag: what would be misread is a character reference.

export const REFERENCE = /&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,31});/g;

/** A command on one line. Another program's is read and written exactly as it stands. */
export const COMMAND = /\[%[\p{L}\p{N}_][^[\]\n]*\]/gu;

export const isPrintable = (text: string) => !/(?! )[\p{C}\p{Z}]/u.test(text);

const NAMES: Record<string, string> = {
  "&": "amp",
  '"': "quot",
  "{": "lbrace",
  "}": "rbrace",
  "[": "lbrack",
  "]": "rbrack",
  "\xa0": "nbsp",
};

function reference(character: string): string {
  const code = character.codePointAt(0) as number;
  return `&${NAMES[character] ?? (code < 128 ? `#${code}` : `#x${code.toString(16).toUpperCase()}`)};`;
}

/** Text with references for what cannot be seen, and for the characters of `also`. */
export function escapeText(text: string, also = "", keep = ""): string {
  // The joiners stay, as some scripts need them.
  const kept = ` \u200c\u200d${keep}`;
  return text
    .replace(REFERENCE, (found) => `&amp;${found.slice(1)}`)
    .replace(/([\p{C}\p{Z}])|["“”[\]{}\\]/gu, (character, unseen) =>
      (unseen ? !kept.includes(character) : also.includes(character))
        ? reference(character)
        : character,
    );
}

function bracesPairUp(text: string): boolean {
  let depth = 0;
  for (const brace of text.match(/[{}]/g) ?? []) {
    depth += brace === "{" ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0;
}

/** A comment's text, such that the reader gives it back and its braces pair up. */
export function writeProse(text: string, isForeign: (command: string) => boolean): string {
  const braces = bracesPairUp(text) ? "" : "{}";
  const write = (prose: string) => escapeText(prose, braces, "\n").replaceAll("[%", "&lbrack;%");
  let [written, at] = ["", 0];
  for (const { 0: command, index } of text.matchAll(COMMAND)) {
    if (!isPrintable(command) || !isForeign(command) || (braces && /[{}]/.test(command))) continue;
    written += write(text.slice(at, index)) + command;
    at = index + command.length;
  }
  return (written + write(text.slice(at)))
    .replace(/(?<![^\n])\[(?!%)/g, "&lbrack;")
    .replace(new RegExp(`${COMMAND.source}|[ \n]{2,}|\n|^ | $`, "gu"), writeSpaces);
}

function writeSpaces(spaces: string, at: number, whole: string): string {
  if (spaces[0] === "[") return spaces;
  const written = [...spaces].map(reference);
  if (at === 0 || at + spaces.length === whole.length) return written.join("");
  if (spaces === "\n\n") return spaces;
  if (spaces[0] === " ") written[0] = " ";
  return written.join("").replaceAll("&#10;", "&#10;\n");
}

/** One `name="text"` of a command, with a space in front. */
export function field(name: string, text: string): string {
  return ` ${name}="${escapeText(text, '"“”[]{}')}"`;
}

export function fields(texts: Record<string, string>): string {
  return Object.entries(texts).reduce((all, [name, text]) => all + (text && field(name, text)), "");
}

/** Arrows, or with a colon for a joint, marks. */
export function shapesText(shapes: (string | null)[][], joint = ""): string {
  return shapes
    .map(([from, to, pen]) => `${pen?.[0]?.toUpperCase()}${from}${to ? joint + to : ""}`)
    .join();
}
