// Makes a game of its tokens: the tags, the start and the result round the movetext.
import { isOver, positionText, winnerOf } from "../game/pieces";
import { parsePosition, START } from "../game/rules";
import type { GameData } from "../game/tree";
import { DRAW, UNFINISHED, WIN } from "../game/tree";
import { MAX_TAGS, rewording, TOO_MANY_TAGS } from "./errors";
import { errorAt, GRAMMAR, type Kind, plain, type Token } from "./grammar";
import { Movetext } from "./movetext";
import { readPosition } from "./notation";
import { TAG_NAME, usualSpelling } from "./tags";
import { quoted, readValue, strip } from "./text";
import { FORMAT_VERSION } from "./writer";

const HEAD: Kind[] = ["title", "tag", "comment"];

export function parse(tokens: Token[]): GameData {
  const bodyAt = tokens.findIndex((token) => !HEAD.includes(token.kind));
  const [head, body] = bodyAt < 0 ? [tokens, []] : [tokens.slice(0, bodyAt), tokens.slice(bodyAt)];
  const ofKind = (kind: Kind) => head.filter((token) => token.kind === kind);
  checkVersion(tokens);
  const tags = readTags(ofKind("tag"));
  const [title] = ofKind("title");
  if (title && !tags.size) {
    if (!body.length)
      throw errorAt(title, "this is neither a tag nor a turn, and no game follows it");
    tags.set("Title", { ...title, value: titleOf(ofKind("title")) });
  }
  const [position, result] = [tags.get("Position"), tags.get("Result")];
  for (const name of ["Format", "Position", "Result"]) tags.delete(name);
  const start = position
    ? rewording(
        () => readPosition(position.value),
        (reason) => errorAt(position, reason),
      )
    : parsePosition(START);
  const texts = new Map([...tags].map(([name, token]) => [name, token.value]));
  const movetext = new Movetext(start);
  movetext.read(ofKind("comment").concat(body));
  settleResult(movetext, result ? [result, ...movetext.results] : movetext.results, texts);
  return { start: positionText(start), tags: Object.fromEntries(texts), nodes: movetext.nodes };
}

/** Comes first, as any other fault in a newer file may only be a newer feature. */
function checkVersion(tokens: Token[]): void {
  for (const token of tokens) {
    if (token.kind !== "tag" || !/^format /i.test(token.value)) continue;
    const version = strip(token.value.slice(7));
    if (!/^[1-9]\d{0,8}(\.\d{1,9})?$/.test(version)) {
      throw errorAt(token, `Format is the record's version, such as ${FORMAT_VERSION}`);
    }
    if (Number(version) > FORMAT_VERSION) {
      throw errorAt(
        token,
        `this record is in format version ${version}, which is newer than the ` +
          `${FORMAT_VERSION} that this release reads: update eigen-widget`,
      );
    }
  }
}

/** Each tag's token by name, with the tag's value as its own. */
function readTags(tokens: Token[]): Map<string, Token> {
  const tags = new Map<string, Token>();
  const spellings = new Map<string, string>();
  for (const token of tokens) {
    const typed = token.value.split(" ", 1)[0] as string;
    const value = token.value.slice(typed.length + 1);
    if (!TAG_NAME.test(typed)) throw errorAt(token, "a tag's name is one word");
    const name = spellings.get(typed.toLowerCase()) ?? usualSpelling(typed) ?? typed;
    const first = tags.get(name) ?? { ...token, value };
    spellings.set(typed.toLowerCase(), name);
    tags.set(name, first);
    if (first.value !== value) {
      throw errorAt(token, `line ${first.line.number} gives ${name} as ${quoted(first.value)}`);
    }
    if (tags.size > MAX_TAGS) throw errorAt(token, TOO_MANY_TAGS);
  }
  return tags;
}

/** A title is all that names a game with no tags, so there it is kept. */
function titleOf(titles: Token[]): string {
  const numbered = titles.find((title) => /^1\s?[.)](?!\d)/.test(title.value));
  if (numbered) {
    throw errorAt(numbered, "this is numbered as a turn, but a turn reads c1-c2 c2:NE d1:NN");
  }
  return titles.map((title) => strip(readValue(title.value), "#* ")).join(" ");
}

/** `*` claims nothing. Every other result must agree with the board and with the rest. */
function settleResult(
  { end, outcomeComments }: Movetext,
  claims: Token[],
  tags: Map<string, string>,
): void {
  const [{ data }, winner] = [end, winnerOf(end.position)];
  // A [%result] at the main line's end is the game's. No other outlasts a win on the board.
  const own = data.declared && {
    ...(outcomeComments.get(end) as Token),
    value: data.declared.result,
  };
  const how = data.declared?.termination;
  if (how != null && !winner && !tags.has("Termination")) tags.set("Termination", how);
  for (const entry of outcomeComments.keys()) {
    const isWon = isOver(entry.position) && entry.data.declared?.result !== UNFINISHED;
    if (entry === end || isWon) delete entry.data.declared;
  }
  let known = winner ? WIN[winner] : UNFINISHED;
  for (const claim of own ? [...claims, own] : claims) {
    const text = strip(plain(claim.value), " .");
    if ([UNFINISHED, "?", ""].includes(text)) continue;
    if (!new RegExp(`^(?:${GRAMMAR.result})$`).test(text)) {
      throw errorAt(claim, "this is not a result: write 1-0, 0-1, 1/2-1/2 or *");
    }
    const result = { "10": WIN.dark, "01": WIN.light }[text.replace(/\D/g, "")] ?? DRAW;
    if (known !== UNFINISHED && known !== result) {
      const givenBy = claim === own ? "the result" : "the Result tag";
      const truth = winner ? `the moves: ${winner} has won` : `${givenBy}, ${known}`;
      throw errorAt(claim, `the result ${result} contradicts ${truth}`);
    }
    known = result;
  }
  if (winner || known === UNFINISHED) return;
  data.declared = { result: known, termination: tags.get("Termination") ?? null };
  tags.delete("Termination");
}
