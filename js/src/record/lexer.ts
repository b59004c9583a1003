// Cuts a record's lines into games, and each game into tokens, as Python's `lexer.py` does.
// A fault becomes a token like any other, so that the game after a bad one is still found.
import { MAX_NESTING, TOO_DEEP } from "./errors";
import { isTagLine, isTitle, type Kind, matchTag, nextWord, plain, type Token } from "./grammar";
import { strip, stripEnd } from "./text";

const COMMENT_ALONE = /^ *\{(?:[^}]*|.*\} *\n?)$/;

/** The tokens of one game so far, and what they say about where it ends. */
class GameTokens {
  readonly tokens: Token[] = [];
  depth = 0;
  /** Whether it has more than titles and comments. */
  isBegun = false;
  /** Whether it is past its tags, so that another tag starts another game. */
  hasTurns = false;
  hasResult = false;
  isBad = false;
}

export function cutGames(lines: string[]): Token[][] {
  return new Lexer().read(lines);
}

/** Reads lines one at a time, and gives a list of tokens for each game. */
class Lexer {
  private line = { number: 0, text: "" };
  private game = new GameTokens();
  private readonly ended: Token[][] = [];
  /** An open comment, with its text so far, and its count of open braces. */
  private opener?: Token;
  private braces = 0;

  read(lines: string[]): Token[][] {
    for (const line of lines) this.feed(line);
    this.abandonComment();
    // What follows the last game may only be comments on its end.
    const last = this.game.isBegun ? [] : (this.ended.pop() ?? []);
    return [...this.ended, last.concat(this.game.tokens)].filter((tokens) => tokens.length);
  }

  private feed(typed: string): void {
    this.line = { number: this.line.number + 1, text: typed };
    const line = plain(typed);
    if (this.opener && isTagLine(line)) {
      this.abandonComment();
      this.endGame();
    } else if (this.game.hasResult && !this.opener && !COMMENT_ALONE.test(line)) this.endGame();
    if (this.opener) this.scan(line, this.readComment(this.opener, 0));
    else if (!strip(line)) this.game.hasTurns ||= this.game.isBad;
    else if (!this.game.isBegun && isTitle(line)) {
      const [start, end] = [line.search(/[^ ]/), stripEnd(line, " \n").length];
      this.add(this.token("title", start, end, typed.slice(start, end)));
    } else this.scan(line, 0);
  }

  private scan(line: string, from: number): void {
    for (let at = from; at < line.length; ) {
      const [kind, end] = nextWord(line, at);
      if (kind === "tag") at = this.readTag(line, at);
      else if (line[at] === "{") {
        this.opener = { ...this.token("comment", at, at, ""), text: strip(this.rest(at, 60)) };
        at = this.readComment(this.opener, at);
      } else if (kind === "comment") {
        this.add(this.token(kind, at, line.length, this.rest(end)));
        return;
      } else {
        if (kind !== "space" && kind !== "separator")
          this.addWord(this.token(kind, at, end, line.slice(at, end)));
        at = end;
      }
    }
  }

  private addWord(token: Token): void {
    const { kind, value } = token;
    if (kind === "number" && this.game.hasResult && value.startsWith("1.")) this.endGame();
    const { game } = this;
    game.hasTurns ||= kind === "action" || kind === "open";
    game.hasResult ||= kind === "result" && (game.isBad || !game.depth);
    game.depth = Math.max(game.depth + Number(kind === "open") - Number(kind === "close"), 0);
    this.add(game.depth > MAX_NESTING ? { ...token, kind: "fault", value: TOO_DEEP } : token);
  }

  private rest(at: number, most = Number.POSITIVE_INFINITY): string {
    return this.line.text.slice(at, at + most);
  }

  private token(kind: Kind, at: number, end: number, value: string): Token {
    return { kind, text: this.line.text.slice(at, end), line: this.line, at, value };
  }

  private add(token: Token): void {
    const [{ game }, { kind }] = [this, token];
    // A newer Format explains any fault, so tags are kept after one too.
    if (!game.isBad || kind === "tag") game.tokens.push(token);
    game.isBegun ||= kind !== "title" && kind !== "comment";
    game.isBad ||= kind === "stray" || kind === "fault";
  }

  private endGame(): void {
    if (this.game.tokens.length) this.ended.push(this.game.tokens);
    this.game = new GameTokens();
  }

  private readTag(line: string, at: number): number {
    if (this.game.hasResult || (this.game.hasTurns && isTagLine(line, at))) this.endGame();
    const tag = matchTag(this.line.text, line, at);
    const reason = 'this is not a tag: write one on one line, as [Dark "Ann"]';
    if (tag) this.add(this.token("tag", at, tag[1], tag[0]));
    else this.add(this.token("fault", at, stripEnd(line, " \n").length, reason));
    return tag ? tag[1] : line.length;
  }

  private readComment(opener: Token, at: number): number {
    const { text } = this.line;
    let end = at;
    do {
      this.braces += Number(text[end] === "{") - Number(text[end] === "}");
    } while (++end < text.length && this.braces);
    opener.value += text.slice(at, end);
    if (!this.braces) this.closeComment({ ...opener, value: opener.value.slice(1, -1) });
    return end;
  }

  private abandonComment(): void {
    const value = "this comment is never closed with }";
    if (this.opener) this.closeComment({ ...this.opener, kind: "fault", value });
  }

  private closeComment(token: Token): void {
    this.add(token);
    [this.opener, this.braces] = [undefined, 0];
  }
}
