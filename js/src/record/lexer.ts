// Cuts lines of text into games, and each game into tokens.
// A fault becomes a token like any other, so that the game after a bad one is still found.
import { UNDECODABLE } from "./decoding";
import { MOST_CHARACTERS, MOST_NESTING, TOO_DEEP, TOO_LONG } from "./errors";
import { isTitle, LONGEST_PROSE, matchTag, TAG_LINE } from "./headings";
import { firstNumberedLine, withoutLineNumbers } from "./listings";
import { compile, type Match } from "./pattern";
import { lexer as sources } from "./patterns.json";
import { couldBeATurn, isNumbered } from "./remarks";
import { asRecord, delimiterOf } from "./sheets";
import { first, isSpace, strip, stripEnd } from "./text";
import { ESCAPED, type Kind, type Line, plain, type Token, words } from "./words";

const patterns = compile(sources);
const MOVETEXT: Kind[] = ["action", "number", "open", "dash"];
const MOST_TITLE_LINES = 200;
/** How much of a file's start decides whether it is a listing or a sheet. */
const [HEAD_LINES, HEAD_CHARACTERS] = [40, 20_000];

/** Each game's tokens, as soon as the next game starts. */
export function* games(lines: string[]): Generator<Token[]> {
  const lexer = new Lexer();
  for (const line of recordLines(lines)) {
    lexer.feed(line);
    yield* lexer.finished.splice(0);
  }
  lexer.close();
  yield* lexer.finished;
}

function recordLines(lines: string[]): Iterable<string> {
  const head: string[] = [];
  let size = 0;
  for (const line of lines.slice(0, HEAD_LINES)) {
    head.push(line.slice(0, HEAD_CHARACTERS));
    size += line.length;
    if (size > HEAD_CHARACTERS) break;
  }
  const delimiter = delimiterOf(head);
  if (delimiter) return asRecord(lines, delimiter);
  const numbered = firstNumberedLine(head);
  return numbered === undefined ? lines : withoutLineNumbers(lines, numbered);
}

const withoutMarkup = (text: string) => patterns.MARKUP.replace(text, () => " ");

function isProse(typed: string, isBelowProse: boolean): boolean {
  if (typed.length > LONGEST_PROSE) return false;
  const text = withoutMarkup(plain(typed));
  if (!isBelowProse && !patterns.LETTERS.search(text)) return false;
  return !couldBeATurn(text) && !patterns.NOT_PROSE.search(text);
}

/** A line below the last result is no game's title. */
function asPostscript(token: Token): Token {
  if (token.kind !== "title") return token;
  if (isNumbered(token.value)) return { ...token, kind: "stray" };
  return { ...token, kind: "remark", value: withoutMarkup(token.value) };
}

class Lexer {
  readonly finished: Token[][] = [];
  private line: Line = { number: 0, text: "" };
  /** The last game, which a comment below its result may still belong to. */
  private ended: Token[] = [];
  /** An open comment: where it starts, its text so far, and its count of open braces. */
  private opener?: Token;
  private inside = "";
  private braces = 0;
  private quoted = false;
  private starred = false;

  private tokens: Token[] = [];
  private begun = false;
  private hasMoves = false;
  private refused = false;
  private hasResult = false;
  private isMarkdown = false;
  private hasRemark = false;
  private hasEnding = false;
  private size = 0;
  private depth = 0;

  feed(typed: string): void {
    const goesOn = () => this.opener || (!this.refused && patterns.NOTE_ALONE.match(typed));
    if (this.hasResult && !goesOn()) this.endGame();
    const isEscaped = typed.includes("\\");
    this.isMarkdown ||= isEscaped && !this.opener && Boolean(patterns.FROM_MARKDOWN.match(typed));
    const text = this.isMarkdown ? ESCAPED.replace(typed, (found) => found.text.slice(1)) : typed;
    this.line = { number: this.line.number + 1, text };
    let at = 0;
    if (this.opener || this.refused) {
      at = (this.quoted && patterns.QUOTE_MARKS.match(text)?.end) || 0;
      if (TAG_LINE.match(text, at) && (this.opener || this.hasMoves)) {
        this.abandonComment();
        this.endGame();
      }
    }
    this.size += text.length;
    if (this.size > MOST_CHARACTERS) {
      this.refuse([this.token("fault", strip(first(text, 40)), 0, TOO_LONG)]);
    }
    if (!this.refused) {
      if (text.includes(UNDECODABLE)) {
        const reason = "these bytes are not valid in the file's encoding";
        this.tokens.push(this.token("fault", "", text.indexOf(UNDECODABLE), reason));
      }
      this.scan(text, this.opener ? this.readComment(text, at) : this.skipMargin(text));
    }
    if (this.refused) {
      this.hasMoves ||= Boolean(patterns.BELOW_THE_TAGS.search(text));
      if (patterns.RESULT_AT_THE_END.search(plain(text.slice(-40)))) this.hasResult = true;
    }
  }

  close(): void {
    this.abandonComment();
    if (
      this.ended.length &&
      this.tokens.every((token) => ["comment", "title"].includes(token.kind))
    ) {
      this.ended = this.ended.concat(this.tokens.splice(0).map(asPostscript));
    }
    this.endGame();
    this.release();
  }

  private token(kind: Kind, text: string, at: number, value: string): Token {
    return { kind, text, line: this.line, at, value };
  }

  private endGame(): void {
    this.release();
    [this.ended, this.tokens] = [this.tokens, []];
    this.begun = this.hasMoves = this.refused = this.hasResult = false;
    this.isMarkdown = this.hasRemark = this.hasEnding = false;
    this.size = this.depth = 0;
  }

  private release(): void {
    if (this.ended.length) this.finished.push(this.ended);
    this.ended = [];
  }

  /** Hands over a game that cannot be read whatever follows, and passes over the rest of it. */
  private refuse(tokens: Token[]): void {
    if (this.refused) return;
    this.release();
    this.finished.push(tokens);
    [this.tokens, this.inside, this.opener, this.refused] = [[], "", undefined, true];
  }

  /** Where a line's tokens start. */
  private skipMargin(text: string): number {
    const { end: at, groups } = patterns.MARGIN.match(text) as Match;
    const rest = text.slice(at);
    this.quoted = Boolean(groups.quoted);
    // In a list of stars, a star alone is an empty item and not a result.
    const isEmptyItem = this.starred && !groups.bullet && strip(rest) === "*";
    this.starred = groups.bullet === "*";
    if (!rest || isEmptyItem || patterns.FENCE_OR_RULE.match(text, at)) return text.length;
    return this.readWholeLine(stripEnd(rest), at) ? text.length : at;
  }

  /** Takes a line that is no tag and has no turn, or leaves it to be read word by word. */
  private readWholeLine(text: string, at: number): boolean {
    const add = (kind: Kind, value = text) =>
      this.tokens.push(this.token(kind, text, at, value)) > 0;
    const isBelow = this.hasRemark || (this.ended.length > 0 && !this.begun);
    if (patterns.SIGNATURE.match(text)) return isBelow || (this.hasMoves && add("dash"));
    if ((isBelow || this.hasMoves) && patterns.PICTURE.match(text)) return true;
    if (!this.begun && this.tokens.length < MOST_TITLE_LINES && isTitle(text)) return add("title");
    if (!this.hasRemark && patterns.STARTS_AS_TURNS.match(text)) return false;
    const comment = patterns.COMMENT_LINE.match(text)?.groups;
    if (comment) return add("comment", comment.$1 || comment.$2 || "");
    if (patterns.COLUMN_NAMES.match(text)) return true;
    if (!this.hasMoves || this.depth || !isProse(text, this.hasRemark)) return false;
    const heading = patterns.HEADING.match(text);
    if (heading) return add("comment", text.slice(heading.end));
    this.noteRemark(text);
    return add("remark", withoutMarkup(text));
  }

  private noteRemark(text: string): void {
    this.hasRemark = true;
    this.hasEnding ||= Boolean(patterns.ABOUT_THE_END.search(text));
  }

  private scan(text: string, start: number): void {
    for (let at = start; at < text.length && !this.refused; ) {
      const pegs = text[at] === "[" && patterns.PEGS_IN_BRACKETS.match(text, at);
      if (pegs) {
        this.addWords(`(${pegs.groups.$1})`, at);
        at = pegs.end;
      } else if (text[at] === "{") {
        this.opener = this.token("comment", strip(text.slice(at, at + 120)), at, "");
        this.braces = 1;
        at = this.readComment(text, at + 1);
      } else if (text[at] === "[") at = this.readTag(text, at);
      else if (text[at] === ";") at = this.readSemicolon(text, at);
      else {
        const stretch = patterns.STRETCH.match(text, at) as Match;
        this.addWords(stretch.text, at);
        at = stretch.end;
      }
    }
  }

  private addWords(text: string, at: number): void {
    for (const token of words(text, this.line, at)) {
      const { kind, value } = token;
      if (MOVETEXT.includes(kind)) {
        const isOver = this.hasResult || (this.hasEnding && !value.includes(".."));
        if (isOver && kind === "number" && value.startsWith("1.")) this.endGame();
        this.hasMoves = true;
      } else if (kind === "stray" && this.hasMoves) {
        if (this.addRest(token, strip(text.slice(token.at - at)))) return;
      } else if (kind === "remark" && !this.depth) this.noteRemark(value);
      this.begun = true;
      this.tokens.push(token);
      if (kind === "action") continue;
      if (kind === "result" && !this.depth) this.hasResult = true;
      this.depth += Number(kind === "open") - Number(kind === "close");
      if (this.depth > MOST_NESTING) this.refuse([{ ...token, kind: "fault", value: TOO_DEEP }]);
      else if (kind === "stray" || this.depth < 0) this.refuse(this.tokens);
      if (this.refused) return;
    }
  }

  /** Takes the rest of a stretch as words, if that is what it is. */
  private addRest(token: Token, rest: string): boolean {
    if (rest.startsWith("//"))
      this.tokens.push({ ...token, kind: "comment", value: rest.slice(2) });
    else if (this.hasResult && isProse(rest, false))
      this.tokens.push({ ...token, kind: "remark", value: rest });
    else return false;
    return true;
  }

  private readTag(text: string, at: number): number {
    const tag = matchTag(text, at);
    if (this.hasResult || (this.hasMoves && TAG_LINE.match(text, at))) this.endGame();
    this.begun = true;
    if (!tag) {
      const reason = 'this is not a tag: write one on one line, as [Dark "Ann"]';
      this.tokens.push(this.token("fault", strip(text.slice(at)), at, reason));
      return text.length;
    }
    const [name, value, end] = tag;
    this.tokens.push(this.token("tag", text.slice(at, end), at, `${name} ${value}`));
    return end;
  }

  /** PGN's comment to the end of the line, unless it only stands between actions. */
  private readSemicolon(text: string, at: number): number {
    const ahead = plain(text.slice(at + 1, at + 80));
    const isAttached = at > 0 && !isSpace(text[at - 1]);
    const hasWords = () => patterns.PROSE.search(ahead.split("{")[0] as string);
    if (patterns.MORE_MOVETEXT.match(ahead) && (isAttached || !hasWords())) return at + 1;
    this.tokens.push(this.token("comment", text.slice(at), at, text.slice(at + 1)));
    return text.length;
  }

  private readComment(text: string, at: number): number {
    for (const brace of patterns.BRACE.all(text, at)) {
      this.braces += brace.text === "{" ? 1 : -1;
      if (this.braces) continue;
      this.tokens.push({
        ...(this.opener as Token),
        value: this.inside + text.slice(at, brace.start),
      });
      [this.opener, this.inside] = [undefined, ""];
      return brace.end;
    }
    this.inside += text.slice(at);
    return text.length;
  }

  private abandonComment(): void {
    if (!this.opener) return;
    this.tokens.push({
      ...this.opener,
      kind: "fault",
      value: "this comment is never closed with }",
    });
    [this.opener, this.inside] = [undefined, ""];
  }
}
