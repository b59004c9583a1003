// What stands between a comment's braces: its text, and commands such as `[%cal Gc1c3]`.
import { Refusal } from "../game/rules";
import { DRAW, UNFINISHED, WIN } from "../game/tree";
import type { ArrowData, Declared, MarkData, Notes, Pen } from "../wire";
import { type StoredEvaluation, shownEvaluation, writeEvaluation } from "./analysis";
import { rewording } from "./errors";
import { fields } from "./escapes";
import { readActions, readHole, readSquare } from "./notation";
import { quoted, readProse, readValue, split, strip } from "./text";

const FIRST_COMMANDS = /\[%(before|cal|csl|eval)(?![\p{L}\p{N}_])([^[\]]*)(\]?)/giu;
const LATER_COMMANDS =
  /\[%(result|why|review|clk)\p{White_Space}+([^\p{White_Space}[\]]+)(\p{White_Space}[^[\]]*)?\]/gu;
const ARROW = /^([GRBY]?)([a-z]\d)[-–x]?([a-z]\d)$/i;
const MARK = /^([GRBY]?)([a-z]\d)(?::?([a-z]+))?$/i;
const FIELD =
  /\p{White_Space}+([\p{L}\p{N}_]+)=(?:["“”]([^"“”]*)["“”]|([^\p{White_Space}"“”]+))/guy;
const CLOCK = /^(?:0|[1-9]\d{0,3}):[0-5]\d:[0-5]\d\.\d$/;
const PENS: Record<string, Pen> = { G: "green", R: "red", B: "blue", Y: "yellow" };
const RESULTS = [WIN.dark, WIN.light, DRAW, UNFINISHED];

/** What one comment or glyph adds to a turn. */
export type Note = Partial<Pick<Notes, "before" | "comment" | "glyph" | "arrows" | "marks">> & {
  evaluation?: StoredEvaluation;
  /** The [%review] command, which only Python acts on. */
  reviewMark?: string;
  /** The [%clk] command. */
  clock?: string;
};

export interface Comment {
  note: Note;
  /** Whether the note belongs to the turn that follows. */
  isBefore: boolean;
  outcome?: Declared;
}

export function readComment(typed: string, leads: boolean): Comment {
  const comment: Comment = { note: {}, isBefore: leads };
  const { note } = comment;
  const [arrows, marks]: [ArrowData[][], MarkData[][]] = [[], []];
  for (const [, name = "", body = "", closer] of typed.matchAll(FIRST_COMMANDS)) {
    const kind = name.toLowerCase();
    if (!closer) throw new Refusal(`the command [%${name} is not closed with ]`);
    if (kind === "cal") arrows.push(readArrows(readValue(body)));
    else if (kind === "csl") marks.push(readMarks(readValue(body)));
    else if (kind === "eval" && note.evaluation) {
      throw new Refusal("a comment holds one [%eval] at most");
    } else if (kind === "eval") note.evaluation = readEvaluation(body);
    else if (strip(body)) throw new Refusal("write the text after [%before], not inside it");
    else comment.isBefore = true;
  }
  const rest = typed.replace(LATER_COMMANDS, (found, name, first, more) => {
    try {
      return takeLater(comment, name, first, more) ? " " : found;
    } catch (error) {
      // One that does not read is taken for another program's, and stays as text.
      if (error instanceof Refusal) return found;
      throw error;
    }
  });
  note[comment.isBefore ? "before" : "comment"] = readProse(rest.replace(FIRST_COMMANDS, " "));
  [note.arrows, note.marks] = [arrows.flat(), marks.flat()];
  return comment;
}

function takeLater(comment: Comment, name: string, first: string, rest = ""): boolean {
  const { note } = comment;
  if (name === "result" && RESULTS.includes(first)) {
    const { termination = null } = readFields(rest, "termination");
    comment.outcome ??= { result: first, termination };
  } else if (name === "why" && first === "1" && note.evaluation) {
    const found = readFields(rest, "kind", "text", "line", "cal", "csl");
    const { kind = "", text = "", line, cal = "", csl = "" } = found;
    const [arrows, marks] = [distinct(readArrows(cal)), distinct(readMarks(csl))];
    const reason = { kind, text, line: readLine(line), arrows, marks };
    note.evaluation.reasons ??= [];
    note.evaluation.reasons.push(reason);
  } else if (name === "review" && first === "1") {
    const found = readFields(rest, "glyph", "words", "check", "line");
    const { glyph = "", words = "0", check = "", line } = found;
    if (!/^\+?\d{1,9}$/.test(strip(words))) return false;
    const mark = {
      glyph,
      words: `${Number(words) || ""}`,
      check,
      line: line === "yes" ? line : "",
    };
    note.reviewMark ??= `[%review 1${fields(mark)}]`;
  } else if (name === "clk" && !rest && CLOCK.test(first)) note.clock ??= `[%clk ${first}]`;
  else return false;
  return true;
}

const distinct = <Shape>(all: Shape[]) => [...new Map(all.map((it) => [`${it}`, it])).values()];

function* shapes(pattern: RegExp, body: string, what: string): Generator<[Pen, string, string]> {
  for (const word of split(body.replaceAll(",", " "))) {
    const found = pattern.exec(word);
    if (!found) throw new Refusal(`${quoted(word)} is not ${what}`);
    const [, pen, square = "", rest = ""] = found;
    yield [PENS[pen?.toUpperCase() || "G"] as Pen, readSquare(square), rest];
  }
}

function readArrows(body: string): ArrowData[] {
  return Array.from(shapes(ARROW, body, "an arrow, such as Gc1c3"), ([pen, origin, typed]) => {
    const target = readSquare(typed);
    if (origin !== target) return [origin, target, pen];
    throw new Refusal(`an arrow needs two squares: use a mark for ${origin} alone`);
  });
}

function readMarks(body: string): MarkData[] {
  const found = shapes(MARK, body, "a mark, such as Gc3 or Rc3:NE");
  return Array.from(found, ([pen, square, hole]) => [square, hole ? readHole(hole) : null, pen]);
}

function readFields<Name extends string>(text: string, ...known: Name[]) {
  const rest = ` ${strip(text).replaceAll("\n", " ")}`;
  const found = new Map<string, string>();
  let at = 0;
  for (const [whole, name = "", inQuotes, bare] of rest.matchAll(FIELD)) {
    found.set(name.toLowerCase(), readValue(inQuotes || bare || ""));
    at += whole.length;
  }
  const stray =
    strip(rest.slice(at)) || [...found.keys()].find((name) => !known.includes(name as Name));
  if (stray) throw new Refusal(`${known.join(", ")}: not ${quoted(stray)}`);
  return Object.fromEntries(found) as Partial<Record<Name, string>>;
}

function readEvaluation(body: string): StoredEvaluation {
  const [score = ""] = split(body);
  const rest = strip(body).slice(score.length);
  const found = rewording(
    () => readFields(rest, "move_loss", "peg_loss", "best", "engine", "limit"),
    (reason) => new Refusal(`[%eval] takes a score, then ${reason}`),
  );
  return {
    score: readChance("score", score),
    best: readLine(found.best),
    moveLoss: readChance("move_loss", found.move_loss ?? "0"),
    pegLoss: readChance("peg_loss", found.peg_loss ?? "0"),
    engine: found.engine ?? "",
    limit: found.limit ?? "",
  };
}

function readLine(text: string | undefined): string[] {
  return text?.split(",").map((turn) => readActions(turn).join(" ")) ?? [];
}

function readChance(name: string, text: string): number {
  if (!/^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i.test(text)) {
    throw new Refusal(`[%eval] needs a number from 0 to 1, not ${quoted(text)}`);
  }
  const value = Number(text);
  if (value >= 0 && value <= 1) return value;
  const shown = Number.isInteger(value) ? value.toFixed(1) : value;
  throw new Refusal(`an evaluation's ${name} is from 0 to 1, not ${shown}`);
}

/** All that was written on one turn, or nothing if that comes to nothing. */
export function combined(notes: Note[]): Notes | undefined {
  const joined = (name: "before" | "comment") => {
    const texts = notes.flatMap((note) => note[name] || []);
    return texts.filter((text, index) => text !== texts[index - 1]).join(" ");
  };
  const mark = notes.find((note) => note.reviewMark)?.reviewMark;
  const clock = notes.find((note) => note.clock)?.clock;
  const stored = notes.find((note) => note.evaluation)?.evaluation;
  const whole = {
    before: joined("before"),
    comment: joined("comment"),
    glyph: notes.find((note) => note.glyph)?.glyph ?? "",
    arrows: distinct(notes.flatMap((note) => note.arrows ?? [])),
    marks: distinct(notes.flatMap((note) => note.marks ?? [])),
    evaluation: stored ? shownEvaluation(stored) : null,
    commands: [stored && writeEvaluation(stored), mark, clock].filter(Boolean).join(" "),
  };
  return Object.values(whole).some((part) => part && `${part}`) ? whole : undefined;
}
