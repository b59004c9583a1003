// Says what a file is, when it is something that only Python imports or that nothing reads.
import { RecordError } from "./errors";
import { GRAMMAR } from "./grammar";

const HEAD = 512;
/** Each is tried on the line that does not read. They only word the error, and read nothing. */
const FORMS: [what: string, line: RegExp][] = [
  ["a mail or a chat", /^\s*(?:>|&gt;|\[?[\d/., -]{0,14}\d:\d\d)/],
  ["a listing with line numbers", /^\s*\d+[\s:|.)]+(?:\[\w+ "|\d+\.)/],
  ["a score sheet", /^\s*(?:\||"|\d+\.?[,;\t])|^[^{]*(?:^|[,;\t"])(?:dark|light):?"?[,;\t]/i],
  ["Markdown or HTML", /\\[[\].]|^\s*(?:[`•]|[-*] \S|---|\*\*)|<\w+>|&\w+;/],
  ["an ending in words", /^[^{]*\b(?:resign|wins|won|lost|draw)/i],
  ["a mail, or other words outside {braces}", /^[^{[]*(?<![\w:])(?![nsew]+\b|pass\b)\p{L}{3}/iu],
  [
    "turns in a looser spelling",
    /[a-f][1-6]:(?:[ew]+[ns]|[nsew]+ ?[+,&/] ?[nsew]+\b)|[([][a-f][1-6]:|→|->| \/ |[\u200b\uff01-\uff5e]|(?:[a-f][1-6]:?[nsew]+|[a-f][1-6][-x]?[a-f][1-6])(?:[a-f]\d|\d+\.)/i,
  ],
];
const CONVERT = 'In a notebook, ew.load("name").save("game.eigen") makes a record of it';

export function refuseOtherFormats(start: string): void {
  for (const [what, signature] of Object.entries(GRAMMAR.otherFormats)) {
    if (new RegExp(`^(?:${signature})`, "i").test(start.slice(0, HEAD))) {
      throw new RecordError(`this is ${what}, not a record: save the game as plain text`);
    }
  }
}

/** For a file that the browser could not read as text. `bytes` has a character for each. */
export function refuseBytes(bytes: string): never {
  refuseOtherFormats(bytes);
  throw new RecordError(`this is not text that a page reads: save it as UTF-8. ${CONVERT}`);
}

/** An error that says how to convert the file, if its line looks like a form that Python imports. */
export function withAdvice(error: RecordError, lines: string[]): RecordError {
  const line = lines[error.line - 1]?.slice(0, HEAD) ?? "";
  const [what] = FORMS.find(([, form]) => form.test(line)) ?? [];
  if (!what) return error;
  const reason = `this looks like ${what}, which a page does not read. ${CONVERT}`;
  return new RecordError(reason, error.line, error.column, error.text);
}
