// Grows a game's tree from its movetext, checking every action against the rules.
import { actionsOf, isBetweenTurns, type Position, pegOf } from "../game/pieces";
import { legalActions, PASS, step } from "../game/rules";
import type { Declared, NodeData } from "../wire";
import { combined, type Note, readComment } from "./comments";
import { type RecordError, rewording } from "./errors";
import { errorAt, GRAMMAR, type Kind, type Token } from "./grammar";
import { readAction } from "./notation";

const GLYPHS = ["!!", "!", "!?", "?!", "?", "??"];
const NUMBERED_GLYPHS: Record<string, string> = GRAMMAR.numberedGlyphs;
const LAST_NUMBERED_GLYPH = 255;
const AFTER_THE_END: Kind[] = ["comment", "fault", "sign"];

/** A glyph, and the action that it stands after. */
type Glyph = [action: string, glyph: string];

export interface ParsedNode {
  id: number;
  ply: number;
  parent?: ParsedNode;
  data: NodeData;
  position: Position;
}

/** The main line, or an open variation. */
interface OpenLine {
  /** The last turn that was attached. */
  node: ParsedNode;
  opener?: Token;
  hasTurn: boolean;
  /** Notes for the turn that is being read, or that comes next. */
  waiting: [Note, Token][];
}

/** Builds one game's nodes from the tokens of its turns. */
export class Movetext {
  readonly nodes: Record<string, NodeData>;
  /** The main line's last turn. */
  end: ParsedNode;
  /** The result that closes the turns. */
  readonly results: Token[] = [];
  /** The comment that says how each line ended. */
  readonly outcomeComments = new Map<ParsedNode, Token>();

  /** By their parents and their actions, in an order that is the same for either peg first. */
  private readonly entries = new Map<string, ParsedNode>();
  private line: OpenLine;
  private readonly outer: OpenLine[] = [];
  private readonly notes = new Map<ParsedNode, Note[]>();
  /** The turn that is being read. `position` follows its actions so far. */
  private actions: string[] = [];
  /** The number that announced the next turn. */
  private numbered?: Token;
  private readonly glyphs = new Map<ParsedNode, Glyph[]>();
  private readonly waitingGlyphs: Glyph[] = [];
  private lastAction = PASS;
  private outcome?: [Declared, Token];

  constructor(private position: Position) {
    this.end = { id: 0, ply: 0, data: { parent: null, children: [], turn: "" }, position };
    this.nodes = { 0: this.end.data };
    this.line = { node: this.end, hasTurn: false, waiting: [] };
  }

  read(tokens: Token[]): void {
    const readers: Partial<Record<Kind, (token: Token) => void>> = {
      action: this.action,
      dash: this.dash,
      number: this.number,
      glyph: this.glyph,
      sign: this.sign,
      comment: this.comment,
      open: this.open,
      close: this.close,
      result: this.result,
    };
    for (const token of tokens) {
      if (this.results.length && !AFTER_THE_END.includes(token.kind)) {
        throw errorAt(token, "only a {comment} can follow the result");
      }
      (readers[token.kind] ?? refuse).call(this, token);
    }
    this.requireMainLine();
    this.endLine();
    for (const [node, glyphs] of this.glyphs) listIn(this.notes, node).unshift(glyphNote(glyphs));
    for (const [{ data }, written] of this.notes) {
      const notes = combined(written);
      if (notes) data.notes = notes;
    }
  }

  private action(token: Token): void {
    const { node } = this.line;
    if (!this.actions.length && node.parent && !isBetweenTurns(node.position)) {
      throw this.unfinished(token);
    }
    const word = token.value.replaceAll(" ", "").replace(/(?!^)--/, "-");
    const [written, after] = at(token, () => step(this.position, readAction(word)));
    this.actions.push(written);
    [this.position, this.lastAction] = [after, written];
    if (isBetweenTurns(after)) this.endTurn();
  }

  private unfinished(following: Token): RecordError {
    const turn = this.actions.join(" ") || this.line.node.data.turn;
    const which = this.position.phase === "peg1" ? "both its pegs" : "its second peg";
    return errorAt(following, `${this.position.side}'s turn before this, ${turn}, lacks ${which}`);
  }

  private grow(parent: ParsedNode): ParsedNode {
    const key = `${parent.id} ${this.actions.toSorted()}`;
    const known = this.entries.get(key);
    if (known) return known;
    const id = this.entries.size + 1;
    const data = { parent: parent.id, children: [], turn: this.actions.join(" ") };
    const entry = { id, ply: parent.ply + 1, parent, data, position: this.position };
    this.entries.set(key, entry);
    this.nodes[id] = data;
    parent.data.children.push(id);
    if (parent === this.end) this.end = entry;
    return entry;
  }

  private endTurn(): void {
    if (!this.actions.length) return;
    const { line } = this;
    line.node = this.grow(line.node);
    [line.hasTurn, this.actions, this.numbered] = [true, [], undefined];
    for (const [note, token] of line.waiting.splice(0)) this.note(note, token);
    for (const glyph of this.waitingGlyphs.splice(0)) listIn(this.glyphs, line.node).push(glyph);
    this.endOutcome();
  }

  private endOutcome(): void {
    const { outcome, line } = this;
    this.outcome = undefined;
    if (!outcome) return;
    line.node.data.declared = outcome[0];
    this.outcomeComments.set(line.node, outcome[1]);
  }

  private endLine(): void {
    this.endTurn();
    if (this.numbered && isBareNumber(this.numbered)) {
      throw errorAt(this.numbered, "this could be a turn's number, but no turn follows");
    }
    const [waiting] = this.line.waiting;
    if (waiting) throw errorAt(waiting[1], "this belongs to the next turn, but none follows");
  }

  private dash(token: Token): void {
    if (legalActions(this.position)[0] === PASS) this.action({ ...token, value: PASS });
  }

  /** People number turns in many ways, so a number only says that a turn starts here. */
  private number(token: Token): void {
    const isMidTurn = this.actions.length > 0;
    if (isBareNumber(token)) {
      const ply = this.line.node.ply + 1 + Number(isMidTurn);
      if (![ply, (ply + 1) >> 1, (ply >> 1) + 1].includes(Number(token.value))) {
        throw errorAt(token, "this is neither an action nor the number of the next turn");
      }
      if (this.numbered && !isMidTurn) throw errorAt(token, "this turn already has another number");
    }
    if (isMidTurn) throw this.unfinished(token);
    this.numbered = token;
  }

  private glyph(token: Token): void {
    const glyph = NUMBERED_GLYPHS[token.value] ?? token.value;
    if (glyph.length > 4 || (glyph[0] === "$" && Number(glyph.slice(1)) > LAST_NUMBERED_GLYPH)) {
      throw errorAt(token, `this is not a glyph: use one of ${GLYPHS.join(" ")}, or $1 to $255`);
    }
    if (!GLYPHS.includes(glyph)) this.sign(token);
    else if (this.actions.length) this.waitingGlyphs.push([this.lastAction, glyph]);
    else listIn(this.glyphs, this.judged(token)).push([this.lastAction, glyph]);
  }

  private sign(token: Token): void {
    const note = { comment: token.value };
    if (this.actions.length) {
      if (token.value === "+" && pegOf(this.lastAction)) {
        throw errorAt(token, "a second peg should follow this plus");
      }
      this.line.waiting.push([note, token]);
    } else listIn(this.notes, this.judged(token)).push(note);
  }

  /** The finished turn that a glyph or a sign stands after. */
  private judged(token: Token): ParsedNode {
    if (this.line.hasTurn && !this.numbered) return this.line.node;
    throw errorAt(token, "a glyph goes after the turn that it judges");
  }

  private comment(token: Token): void {
    const { line } = this;
    const isMidTurn = this.actions.length > 0;
    const leads = !isMidTurn && Boolean(this.numbered || (line.opener && !line.hasTurn));
    const { note, isBefore, outcome } = at(token, () => readComment(token.value, leads));
    if (outcome) this.outcome = [outcome, token];
    if (!isMidTurn) this.endOutcome();
    if (isBefore || isMidTurn) line.waiting.push([note, token]);
    else this.note(note, token);
  }

  private note(note: Note, token: Token): void {
    const earlier = listIn(this.notes, this.line.node);
    const held = note.evaluation && earlier.findLast((other) => other.evaluation)?.evaluation;
    if (held && JSON.stringify(held) !== JSON.stringify(note.evaluation)) {
      throw errorAt(token, "this turn already has another evaluation");
    }
    earlier.push(note);
  }

  private open(token: Token): void {
    this.endTurn();
    const { parent } = this.line.node;
    if (!parent || !this.line.hasTurn) {
      throw errorAt(token, "a variation goes after the turn that it replaces");
    }
    this.outer.push(this.line);
    this.enter({ node: parent, opener: token, hasTurn: false, waiting: [] });
  }

  private close(token: Token): void {
    const { opener } = this.line;
    if (!opener) throw errorAt(token, "there is no open variation to close");
    this.endTurn();
    if (!this.line.hasTurn) throw errorAt(opener, "this variation has no turn in it");
    this.endLine();
    this.enter(this.outer.pop() as OpenLine);
  }

  private enter(line: OpenLine): void {
    [this.line, this.position, this.numbered] = [line, line.node.position, undefined];
    this.lastAction = actionsOf(line.node.data.turn).at(-1) ?? PASS;
  }

  private result(token: Token): void {
    this.requireMainLine();
    this.endLine();
    this.numbered = undefined;
    this.results.push(token);
  }

  private requireMainLine(): void {
    const { opener } = this.line;
    if (opener) throw errorAt(opener, "this variation is never closed with )");
  }
}

const isBareNumber = (token: Token) => /^\d+$/.test(token.value);

function listIn<Item>(lists: Map<ParsedNode, Item[]>, node: ParsedNode): Item[] {
  if (!lists.has(node)) lists.set(node, []);
  return lists.get(node) as Item[];
}

/** A turn holds one glyph, the first. If they differ, the comment says where each stood. */
function glyphNote(glyphs: Glyph[]): Note {
  const glyph = glyphs[0]?.[1];
  if (glyphs.every(([, other]) => other === glyph)) return { glyph };
  return { glyph, comment: glyphs.map((pair) => pair.join("")).join(" ") };
}

function at<Result>(token: Token, read: () => Result): Result {
  return rewording(read, (reason) => errorAt(token, reason));
}

function refuse(token: Token): never {
  if (token.kind === "fault") throw errorAt(token, token.value);
  if (token.kind === "tag") {
    throw errorAt(token, "tags go above the first turn, and remarks go in {braces}");
  }
  if (token.text.includes("}")) throw errorAt(token, "there is no open comment to close");
  rewording(
    () => readAction(token.text),
    (reason) => errorAt(token, `${reason}; remarks go in {braces}`),
  );
  throw errorAt(token, "this is not understood: remarks go in {braces}");
}
