// The game tree, kept in the browser so that stepping needs no kernel. Nothing here recurses.
import type { GameData, NodeData, Phase, PlaceData, Side, Snapshot } from "../protocol";
import { type Pieces, type Position, parsePieces, replay } from "./pieces";

let stamps = 0;

export class Turn {
  data!: NodeData;
  actions: string[] = [];
  /** Grows whenever the data changes. */
  stamp = 0;
  private json = "";
  private worked?: { pieces: Pieces; ply: number };

  constructor(
    readonly id: number,
    readonly tree: Tree,
  ) {}

  /** True if the data is new. */
  take(data: NodeData): boolean {
    const json = JSON.stringify(data);
    if (json === this.json) return false;
    if (data.turn !== this.data?.turn) this.worked = undefined;
    [this.data, this.json, this.stamp] = [data, json, ++stamps];
    this.actions = data.turn.match(/\S+/g) ?? [];
    return true;
  }

  get parent(): Turn | undefined {
    return this.tree.node(this.data.parent);
  }

  get next(): Turn | undefined {
    return this.tree.node(this.data.children[0]);
  }

  get children(): Turn[] {
    return this.data.children.flatMap((id) => this.tree.node(id) ?? []);
  }

  /** The other turns that were tried instead, if this is the first choice. */
  get variations(): Turn[] {
    const parent = this.parent;
    return parent?.next === this ? parent.children.slice(1) : [];
  }

  get end(): Place {
    return { turn: this, step: this.actions.length };
  }

  get ply(): number {
    return this.work().ply;
  }

  get number(): string {
    const count = this.ply + Number(this.tree.root.position.side === "light");
    return `${Math.ceil(count / 2)}${count % 2 ? "." : "..."}`;
  }

  get position(): Position {
    const [side, ...phase] = this.data.next.split(" ");
    return { pieces: this.work().pieces, side: side as Side, phase: phase.join(" ") as Phase };
  }

  /** The turns from the start, through this one, to the end of its line. */
  line(): Turn[] {
    const line: Turn[] = [];
    for (let turn: Turn | undefined = this; turn; turn = turn.parent) line.push(turn);
    line.reverse();
    for (let turn = this.next; turn; turn = turn.next) line.push(turn);
    return line;
  }

  /** This turn and all that follows in written order, with brackets round variations. */
  *written(): Generator<Turn | "(" | ")"> {
    const stack: (Turn | "(" | ")")[] = [this];
    for (let item = stack.pop(); item; item = stack.pop()) {
      yield item;
      if (typeof item === "string") continue;
      if (item.next) stack.push(item.next);
      for (const variation of item.variations.reverse()) stack.push(")", variation, "(");
    }
  }

  private work(): { pieces: Pieces; ply: number } {
    const pending: Turn[] = [];
    let known: Turn | undefined = this;
    for (; known && !known.worked; known = known.parent) pending.push(known);
    let worked = known?.worked ?? { pieces: this.tree.start, ply: -1 };
    for (const turn of pending.reverse()) {
      worked = turn.worked = { pieces: replay(worked.pieces, turn.actions), ply: worked.ply + 1 };
    }
    return worked;
  }
}

export interface Place {
  turn: Turn;
  step: number;
}

export class Tree {
  readonly serial: number;
  readonly start: Pieces;
  /** Grows whenever any node changes. */
  stamp = 0;
  private epoch = -1;
  private readonly nodes = new Map<number, Turn>();
  private main?: Turn[];

  constructor(snapshot: Snapshot) {
    this.serial = snapshot.serial;
    this.start = parsePieces(snapshot.start);
  }

  update(snapshot: Snapshot, changes: Record<string, NodeData>): void {
    const fresh = snapshot.epoch === this.epoch ? changes : { ...snapshot.nodes, ...changes };
    this.epoch = snapshot.epoch;
    for (const [key, data] of Object.entries(fresh)) {
      const turn = this.node(Number(key)) ?? new Turn(Number(key), this);
      this.nodes.set(turn.id, turn);
      if (turn.take(data)) [this.stamp, this.main] = [turn.stamp, undefined];
    }
  }

  node(id: number | null | undefined): Turn | undefined {
    return this.nodes.get(id ?? -1);
  }

  get root(): Turn {
    return this.node(0) as Turn;
  }

  /** The main line, from the root on. */
  get mainLine(): Turn[] {
    this.main ??= this.root.line();
    return this.main;
  }

  get end(): Place {
    return (this.mainLine.at(-1) as Turn).end;
  }

  holds({ turn, step }: Place): boolean {
    let node = turn;
    for (; node.parent; node = node.parent) {
      if (!node.parent.data.children.includes(node.id)) return false;
    }
    return node === this.root && step <= turn.actions.length;
  }

  record(game: GameData): string {
    let text = `${game.header}\n`;
    for (const item of this.root.written()) {
      if (item === "(") text += item;
      else if (item === ")") text = `${text.slice(0, -1)})\n`;
      else {
        const [before, after] = item.data.notes?.written ?? ["", ""];
        const turn = item.parent ? `${before && `${before} `}${item.number} ${item.data.turn}` : "";
        if (turn || after) text += `${turn}${after}\n`;
      }
    }
    return `${text}${game.result}\n`;
  }
}

export function isAt({ turn, step }: Place, [id, otherStep]: PlaceData): boolean {
  return turn.id === id && step === otherStep;
}

export function placeData({ turn, step }: Place): PlaceData {
  return [turn.id, step];
}

export function positionAt({ turn, step }: Place): Position {
  if (step >= turn.actions.length || !turn.parent) return turn.position;
  const before = turn.parent.position;
  const phase = before.phase === "move" && step === 1 ? "peg1" : "peg2";
  return { pieces: replay(before.pieces, turn.actions.slice(0, step)), side: before.side, phase };
}

export function stepBack({ turn, step }: Place, byAction: boolean): Place | undefined {
  return byAction && step > 1 ? { turn, step: step - 1 } : turn.parent?.end;
}

export function stepForward({ turn, step }: Place, byAction: boolean): Place | undefined {
  if (step < turn.actions.length) return byAction ? { turn, step: step + 1 } : turn.end;
  return turn.next && (byAction ? { turn: turn.next, step: 1 } : turn.next.end);
}
