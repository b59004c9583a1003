// Turns a file's bytes into lines of text, whatever their encoding and line ends.
import { RecordError } from "./errors";
import { isAscii } from "./text";

/** Stands for bytes that the encoding does not allow. The lexer reports it. */
export const UNDECODABLE = "\udfff\udfff\udfff";

const HEAD = 512;
const UTF8_MARK = /^\xef\xbb\xbf/;
const OTHER_FORMATS: [start: string, what: string][] = [
  [String.raw`\{\\rtf`, "a rich text (RTF) document"],
  ["%PDF-", "a PDF document"],
  ["PK\x03\x04", "a Word (docx) or OpenDocument file, or a zip archive"],
  ["\xd0\xcf\x11\xe0", "a Word (doc) or Excel file"],
  ["\x1f\x8b", "a gzip archive"],
  ["\x89PNG|\xff\xd8\xff|GIF8[79]a", "an image"],
  [String.raw`\s*<(!doctype html|html)`, "a web page"],
  [String.raw`\s*\{\s*"cells"\s*:`, "a Jupyter notebook"],
];
// Mac Roman's accented letters, where Windows-1252 would have a capital, a dagger or nothing.
const MAC_ROMAN = /[a-z][\x81\x87-\x8a\x8c-\x90\x9d\x9f]|\xd2[^\xd2]*\xd3\]/;

type Wide = [width: 2 | 4, isLittleEndian: boolean];
// UTF-32's little-endian mark starts with UTF-16's, so it comes first.
const MARKS: [string, Wide][] = [
  ["\xff\xfe\0\0", [4, true]],
  ["\0\0\xfe\xff", [4, false]],
  ["\xff\xfe", [2, true]],
  ["\xfe\xff", [2, false]],
];
/** With no mark, the zero bytes of the ASCII characters tell the width and the order. */
const BY_ZEROS: Record<string, Wide> = {
  x0x0: [2, true],
  "0x0x": [2, false],
  x000: [4, true],
  "000x": [4, false],
};

function linesOf(text: string): string[] {
  return text.replace(/\r\n?/g, "\n").match(/[^\n]*\n|[^\n]+/g) ?? [];
}

const bytesOf = (binary: string) => Uint8Array.from(binary, (letter) => letter.charCodeAt(0));

export function textLines(text: string): string[] {
  const head = new TextEncoder().encode(text.slice(0, HEAD));
  refuseOtherFormats(String.fromCharCode(...head));
  return linesOf(text);
}

/** `binary` has a character for each byte, as `atob` gives. */
export function byteLines(binary: string): string[] {
  const head = binary.slice(0, HEAD);
  refuseOtherFormats(head);
  const [mark = "", marked] = MARKS.find(([start]) => head.startsWith(start)) ?? [];
  const zeros = [0, 1, 2, 3].map((place) => {
    const count = [...head].filter((letter, at) => at % 4 === place && letter === "\0").length;
    return count * 8 > head.length ? "0" : "x";
  });
  const wide = marked ?? BY_ZEROS[zeros.join("")];
  if (wide) return linesOf(decodeWide(binary.slice(mark.length), wide));
  return linesOf(binary).map((line) => (isAscii(line) ? line : decodeLine(line)));
}

function refuseOtherFormats(head: string): void {
  for (const [start, what] of OTHER_FORMATS) {
    if (
      new RegExp(`^(?:${start})`, what === "a web page" ? "i" : "").test(
        head.replace(UTF8_MARK, ""),
      )
    ) {
      throw new RecordError(`this is ${what}, not a record: save the game as plain text`);
    }
  }
}

function decodeWide(binary: string, [width, isLittleEndian]: Wide): string {
  const view = new DataView(bytesOf(binary).buffer);
  let text = "";
  for (let at = 0; at + width <= binary.length; at += width) {
    const code = view[width === 2 ? "getUint16" : "getUint32"](at, isLittleEndian);
    text += code > 0x10ffff ? "\udfff" : String.fromCodePoint(code);
  }
  return text.replace(/\p{Cs}/gu, UNDECODABLE) + (binary.length % width ? UNDECODABLE : "");
}

/** Each line is judged alone, as files that were joined need not share an encoding. */
function decodeLine(binary: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytesOf(binary));
  } catch {
    if (MAC_ROMAN.test(binary)) return new TextDecoder("macintosh").decode(bytesOf(binary));
    return new TextDecoder("windows-1252").decode(bytesOf(binary.replace(UTF8_MARK, "")));
  }
}
