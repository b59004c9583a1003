// Rewrites a score sheet, saved from a spreadsheet or typed as a table, as a record's lines.
import { escapeText } from "./escapes";
import { usualSpelling } from "./headings";
import { compile } from "./pattern";
import { roles, sheets as sources } from "./patterns.json";
import { couldBeATurn } from "./remarks";
import { split, strip, stripEnd } from "./text";
import { plain } from "./words";

const { ACTION, NUMBER, NOT_A_ROW, SEPARATOR_HINT, THE_END, DARKS, LIGHTS, RULE } =
  compile(sources);
const ROLES = Object.entries(compile(roles));
const DELIMITERS = [..."\t;|,"];
const MOST_LINES_IN_A_ROW = 50;

interface Cell {
  text: string;
  column: number;
  isQuoted: boolean;
}

const hasAction = (text: string) => Boolean(ACTION.search(plain(text)));
const textsOf = (cells: Cell[]) => cells.flatMap(({ text }) => text || []);

function cellsOf(row: string, delimiter: string): Cell[] {
  // Each lookahead and its backreference take as much as they can, and give none back.
  const quoted = String.raw`(=?")(?=((?:[^"]|"")*))\3" *(?! )`;
  const bare = String.raw`(?=((?:\{[^{}]*\}|[^${delimiter}])*))\4`;
  const pattern = new RegExp(
    `([ \ufeff]*)(?![ \ufeff])(?:${quoted}|${bare})([${delimiter}]|$)`,
    "gy",
  );
  const cells: Cell[] = [];
  for (const found of row.replace(/\n$/, "").matchAll(pattern)) {
    const [, margin = "", opener = "", inQuotes, rest = "", closer] = found;
    const text = split(inQuotes?.replaceAll('""', '"') ?? rest).join(" ");
    cells.push({
      text,
      column: found.index + margin.length + opener.length,
      isQuoted: Boolean(opener),
    });
    if (!closer) break;
  }
  return cells;
}

function roleOf(heading: string): string | undefined {
  const name = strip(plain(heading).toLowerCase().replaceAll("_", " "), "*: ");
  return ROLES.find(([, names]) => names.fullMatch(name))?.[0];
}

/** Whether a row names columns, as "Turn,Ann,Bo" does and "Dark,Ann,Light,Bo" does not. */
function isHeading(cells: Cell[]): boolean {
  const [first, second] = textsOf(cells);
  if (!first || !second || textsOf(cells).some(hasAction)) return false;
  return (
    roleOf(first) === "number" || Boolean(roleOf(first) && roleOf(second) && !THE_END.match(second))
  );
}

/** What parts the cells, if a file's opening lines are a sheet's. The first turn decides. */
export function delimiterOf(head: string[]): string | undefined {
  for (const [count, line] of head.entries()) {
    if (!NOT_A_ROW.match(line) && hasAction(line.split("{")[0] as string))
      return DELIMITERS.find((mark) => isSheet(head.slice(0, count), line, mark));
    if (line.includes("{")) break;
  }
  return undefined;
}

function isSheet(above: string[], line: string, delimiter: string): boolean {
  if (above.some((row) => !NOT_A_ROW.match(row) && isHeading(cellsOf(row, delimiter)))) {
    return line.includes(delimiter);
  }
  const cells = cellsOf(line, delimiter);
  const comment = `${line}{`.indexOf("{");
  const isQuoted =
    cells.some((cell) => cell.isQuoted && cell.column <= comment && hasAction(cell.text)) ||
    above.some((row) => /^\ufeff*"\[/.test(row));
  if (isQuoted) return cells.length > 1 || delimiter === DELIMITERS.at(-1);
  const isNumbered = /^\p{Nd}+$/u.test(cells[0]?.text ?? "");
  return delimiter !== "|" && cells.length > 1 && isNumbered && !line.includes("{");
}

/** A line for each line, with each action in its column as far as the notes allow. */
export function* asRecord(lines: string[], delimiter: string): Generator<string> {
  const sheet = new Sheet();
  let row: string[] = [];
  for (const line of lines) {
    row.push(line);
    const text = row.join("");
    const isOpen = text.split('"').length % 2 === 0;
    const inQuotes = isOpen && (text.includes(`${delimiter}"`) || text.startsWith('"'));
    if (inQuotes && row.length < MOST_LINES_IN_A_ROW) continue;
    if (NOT_A_ROW.match(text) || inQuotes) yield* SEPARATOR_HINT.match(text) ? ["\n"] : row;
    else yield* [`${sheet.rewritten(cellsOf(text, delimiter))}\n`, ..."\n".repeat(row.length - 1)];
    row = [];
  }
  yield* row;
}

class Sheet {
  private headings: { name: string; role?: string; rank: number }[] = [];
  /** The columns that have held an action, where anything else is a slip and not a note. */
  private readonly played = new Set<number>();
  private number?: number;

  rewritten(cells: Cell[]): string {
    const texts = textsOf(cells);
    if (texts.every((text) => NUMBER.fullMatch(text) || RULE.fullMatch(text))) return "";
    if (isHeading(cells)) {
      this.headings = headingsOf(cells);
      return "";
    }
    const names = texts
      .filter((_, at) => at % 2 === 0)
      .map((text) => usualSpelling(stripEnd(text, ": ")));
    const values = texts.filter((_, at) => at % 2 === 1);
    if (names.every(Boolean) && names.length === values.length && !hasAction(values.join(" "))) {
      if (this.played.size && `${names}` === "Result") return values[0] as string;
      const tags = values.map((value, at) => `[${names[at]} "${escapeText(value, '"\\')}"]`);
      if (!this.played.size) return tags.join(" ");
    }
    const isTurn = texts.some((text) => NUMBER.fullMatch(text) || hasAction(text));
    return isTurn || (this.played.size && !cells[0]?.text) ? this.turns(cells) : texts.join(" ");
  }

  private turns(cells: Cell[]): string {
    let [line, earlyNotes, number]: [string, string, number?] = ["", ""];
    const rankOf = (place: number) => this.headings[place]?.rank ?? LAST_RANK;
    for (const [place, cell] of [...cells.entries()].sort(([a], [b]) => rankOf(a) - rankOf(b))) {
      const { name = "", role = "" } = this.headings[place] ?? {};
      const text = role === "note" ? cell.text : cell.text.replace(/^'/, "");
      const simple = strip(plain(text), "*") || text;
      if (!text || (role !== "note" && ["dark", "light", "..."].includes(simple.toLowerCase())))
        continue;
      const found = !line && role !== "note" && role !== "fact" && NUMBER.fullMatch(simple);
      if (found) number = Number(found.groups.$1);
      else if (role === "to") line += `-${text}`;
      else if (this.isPlay(place, role, simple)) line = `${line} `.padEnd(cell.column) + text;
      else if (role !== "side" || text.length > 1) {
        const note = ` {${escapeText((name && role !== "note" ? `${name}: ` : "") + text, "{}")}}`;
        if (line) line += note;
        else earlyNotes += note;
      }
    }
    if (line && number !== undefined) {
      // The reader is shown a number only if rows are out of order, or this one has no turn.
      const [rest, step] = [line.trimStart(), number - (this.number ?? number)];
      if (step !== 0 && step !== 1) line = `${number} ${rest}`;
      else if (!hasAction(line)) line = `${number}.`.padEnd(line.length - rest.length) + rest;
      this.number = number;
    }
    return line + earlyNotes;
  }

  private isPlay(place: number, role: string, text: string): boolean {
    if (["note", "fact", "side"].includes(role)) return false;
    if (couldBeATurn(text)) this.played.add(place);
    return Boolean(role || this.played.has(place) || THE_END.match(text) || !strip(text, "!?-"));
  }
}

const LAST_RANK = 6;

/** Columns are read by rank: the number, dark's and light's, each move before its pegs. */
function headingsOf(cells: Cell[]): Sheet["headings"] {
  let [side, isPeg] = [1, false];
  return cells.map(({ text: name }) => {
    const [lower, role] = [name.toLowerCase(), roleOf(name)];
    if (role === "play" || role === "from" || role === "to") {
      side = LIGHTS.search(lower) ? 2 : DARKS.search(lower) ? 1 : side;
      isPeg = lower.includes("peg");
    }
    return { name, role, rank: role === "number" ? 0 : 2 * side + Number(isPeg) };
  });
}
