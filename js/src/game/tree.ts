// The game tree, kept in the browser so that nothing waits for Python. Nothing here recurses.
import type { NodeData } from "../wire";
import { actionsOf, isBetweenTurns, type Position, winnerOf } from "./pieces";
import { parsePosition, play } from "./rules";

export const UNFINISHED = "*";
export const DRAW = "1/2-1/2";
export const WIN = { dark: "1-0", light: "0-1" };

let revisions = 0;

/** A game as plain data: what a record is read into and written from. */
export interface GameData {
  /** The position's text. */
  start: string;
  /** All but Result, Position, Format, and a Termination that a node's `declared` holds. */
  tags: Record<string, string>;
  /** By id, with the root at 0. A node that no other lists as a child is not in the game. */
  nodes: Record<string, NodeData>;
}

/** A turn, the position after it, and what follows. The root stands for the start. */
export class TreeNode {
  data!: NodeData;
  actions: string[] = [];
  /** Grows whenever the data changes. */
  revision = 0;
  /** The data as Python last sent it, if it has. */
  confirmed?: NodeData;
  /** How many turns lead here from the start. */
  readonly ply: number;
  /** The position after this turn, once it has been worked out. */
  private cachedPosition?: Position;

  constructor(
    public id: number,
    readonly tree: Tree,
    readonly parent: TreeNode | undefined,
  ) {
    this.ply = parent ? parent.ply + 1 : 0;
  }

  set(data: NodeData): void {
    if (data.turn !== this.data?.turn) this.cachedPosition = undefined;
    [this.data, this.actions] = [data, actionsOf(data.turn)];
    this.tree.revision = this.revision = ++revisions;
  }

  /** Whether some of this turn still waits for Python. */
  get isUnconfirmed(): boolean {
    return this.tree.awaitsConfirmation && this.confirmed?.turn !== this.data.turn;
  }

  /** Whether it is on this viewer's scratch line, and not in the record. */
  get isTried(): boolean {
    return Boolean(this.data.isTried);
  }

  /** A tried turn never continues a line of the record. */
  get next(): TreeNode | undefined {
    const first = this.tree.node(this.data.children[0]);
    return first?.isTried && !this.isTried ? this.children.find((each) => !each.isTried) : first;
  }

  /** The turns that were tried after the last of a line. */
  get triedAfter(): TreeNode[] {
    return this.next ? [] : this.children;
  }

  get children(): TreeNode[] {
    return this.data.children.flatMap((id) => this.tree.node(id) ?? []);
  }

  /** The other turns that were tried instead, if this is the first choice. */
  get variations(): TreeNode[] {
    const parent = this.parent;
    return parent?.next === this ? parent.children.filter((each) => each !== this) : [];
  }

  get end(): Place {
    return { turn: this, step: this.actions.length };
  }

  get number(): string {
    const count = this.ply + Number(this.tree.start.side === "light");
    return `${Math.ceil(count / 2)}${count % 2 ? "." : "..."}`;
  }

  get position(): Position {
    const pending: TreeNode[] = [];
    let known: TreeNode | undefined = this;
    for (; known && !known.cachedPosition; known = known.parent) pending.push(known);
    let position = known?.cachedPosition ?? this.tree.start;
    for (const node of pending.reverse())
      position = node.cachedPosition = play(position, node.actions);
    return position;
  }

  /** False while the turn still has a peg to place. */
  get isComplete(): boolean {
    return !this.parent || isBetweenTurns(this.position);
  }

  get isMainLine(): boolean {
    return this.tree.mainLine[this.ply] === this;
  }

  /** How the line stands here: won on the board, declared, or unfinished. */
  get result(): string {
    const winner = winnerOf(this.position);
    return winner ? WIN[winner] : (this.data.declared?.result ?? UNFINISHED);
  }

  /** The turns from the start, through this one, to the end of its line. */
  line(): TreeNode[] {
    const line: TreeNode[] = [];
    for (let turn: TreeNode | undefined = this; turn; turn = turn.parent) line.push(turn);
    line.reverse();
    for (let turn = this.next; turn; turn = turn.next) line.push(turn);
    return line;
  }

  /** This turn and all that follows in written order, with brackets round variations. */
  *written(): Generator<TreeNode | "(" | ")"> {
    const stack: (TreeNode | "(" | ")")[] = [this];
    for (let item = stack.pop(); item; item = stack.pop()) {
      yield item;
      if (typeof item === "string") continue;
      if (item.next) stack.push(item.next);
      for (const variation of [...item.variations, ...item.triedAfter].reverse())
        stack.push(")", variation, "(");
    }
  }

  /** This turn and all below it, parents first and main lines first. */
  *walk(): Generator<TreeNode> {
    const stack: TreeNode[] = [this];
    for (let node = stack.pop(); node; node = stack.pop()) {
      yield node;
      for (const child of node.children.reverse()) stack.push(child);
    }
  }
}

/** A point in a game: after the first `step` actions of a turn. */
export interface Place {
  turn: TreeNode;
  step: number;
}

/** A game: its start, its tags, and all its turns with their variations. */
export class Tree {
  readonly start: Position;
  tags: Record<string, string>;
  /** Grows whenever any node changes. */
  revision = 0;
  /** Whether turns made here are provisional until Python has them too. */
  awaitsConfirmation = false;
  readonly startText: string;
  private readonly nodes = new Map<number, TreeNode>();
  /** The main line, as of one revision. */
  private main?: { revision: number; line: TreeNode[] };
  /** The id of the latest node that was made here and not by Python. */
  private lastOwnId = 0;
  /**
   * Unconfirmed nodes that were dropped. If the same turn comes back it reuses its object, so that
   * views which hold that object stay right.
   */
  private recyclable: TreeNode[] = [];

  /** `key` names the game. */
  constructor(
    readonly key: string,
    { start, tags, nodes }: GameData,
  ) {
    [this.start, this.startText, this.tags] = [parsePosition(start), start, tags];
    this.confirm(nodes);
  }

  /** Takes nodes as Python or a record gives them. */
  confirm(nodes: Record<string, NodeData>): void {
    const pending = Object.keys(nodes).map(Number).reverse();
    for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
      const data = nodes[id] as NodeData;
      const parent = this.node(data.parent);
      if (data.parent !== null && !parent) {
        if (nodes[data.parent]) pending.push(id, data.parent);
        continue;
      }
      const node = this.node(id) ?? this.adopt(id, parent, data.turn);
      if (node.confirmed && JSON.stringify(node.confirmed) === JSON.stringify(data)) continue;
      node.confirmed = data;
      node.set(data);
    }
  }

  /** A new node, which its parent does not list yet. Ids made here are negative. */
  make(parent: TreeNode, turn: string): TreeNode {
    const node = this.adopt(--this.lastOwnId, parent, turn);
    node.set({ parent: parent.id, children: [], turn });
    return node;
  }

  /** Lets go of the nodes that were made here, once no other lists them. */
  dropUnconfirmed(): void {
    this.recyclable = [];
    for (; this.lastOwnId < 0; this.lastOwnId++) {
      const node = this.node(this.lastOwnId);
      if (node) this.recyclable.push(node);
      this.nodes.delete(this.lastOwnId);
    }
  }

  private adopt(id: number, parent: TreeNode | undefined, turn: string): TreeNode {
    const alike = (node: TreeNode) =>
      node.parent === parent && node.actions[0] === turn.split(" ")[0];
    const index = this.recyclable.findLastIndex(alike);
    const node =
      (index >= 0 && this.recyclable.splice(index, 1)[0]) || new TreeNode(id, this, parent);
    node.id = id;
    this.nodes.set(id, node);
    return node;
  }

  node(id: number | null | undefined): TreeNode | undefined {
    return typeof id === "number" ? this.nodes.get(id) : undefined;
  }

  get root(): TreeNode {
    return this.node(0) as TreeNode;
  }

  /** The main line, from the root on. */
  get mainLine(): TreeNode[] {
    if (this.main?.revision !== this.revision)
      this.main = { revision: this.revision, line: this.root.line() };
    return this.main.line;
  }

  get end(): Place {
    return (this.mainLine.at(-1) as TreeNode).end;
  }

  get result(): string {
    return this.end.turn.result;
  }

  /** Whether a place is still in this game. */
  holds({ turn, step }: Place): boolean {
    let node = turn;
    for (; node.parent; node = node.parent) {
      if (this.node(node.id) !== node || !node.parent.data.children.includes(node.id)) return false;
    }
    return node === this.root && step <= turn.actions.length;
  }

  /** The record's turns, without those that are only tried. */
  data(): GameData {
    const isKept = (id: number) => !this.node(id)?.isTried;
    const kept = [...this.root.walk()].filter(({ id }) => isKept(id));
    const nodes = Object.fromEntries(
      kept.map(({ id, data }) => [id, { ...data, children: data.children.filter(isKept) }]),
    );
    return { start: this.startText, tags: this.tags, nodes };
  }
}

export function newGame(start: string): GameData {
  return { start, tags: {}, nodes: { 0: { parent: null, children: [], turn: "" } } };
}
