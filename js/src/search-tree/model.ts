// A recorded search, and how far its replay has come.
import { actionsOf, type Position } from "../game/pieces";
import { parsePosition, play } from "../game/rules";

/** As render/search_view.py writes it. */
export interface TreeData {
  title: string;
  subtitle: string;
  texts: string[];
  /** `skipped` is 0 with no cut-off, and -1 for a cut-off that skipped an unknown number. */
  nodes: [
    parent: number,
    way: number,
    value: number,
    window: number,
    best: number,
    skipped: number,
  ][];
  playouts: [leaf: number, reward: number][];
  shares: boolean;
}

export interface SearchNode {
  id: number;
  parent: SearchNode | undefined;
  children: SearchNode[];
  depth: number;
  /** The turn that leads here, or the position's text where no one turn does. */
  way: string;
  value: string;
  window: string;
  best: number;
  skipped: number;
  /** Itself and all below it. */
  size: number;
  /** The steps at which the search first came here, and at which it returned. */
  entered: number;
  left: number;
  /** Up to the step shown. */
  visits: number;
  rewards: number;
  position?: Position;
}

export function pathTo(node: SearchNode): SearchNode[] {
  const path = [];
  for (let at: SearchNode | undefined = node; at; at = at.parent) path.push(at);
  return path.reverse();
}

export function turnOf(node: SearchNode): string {
  return node.way.includes("/") ? "" : node.way;
}

export function positionOf(node: SearchNode): Position {
  node.position ??=
    node.parent && turnOf(node)
      ? play(positionOf(node.parent), actionsOf(node.way))
      : parsePosition(node.way);
  return node.position;
}

/** A recorded search, which can be replayed to any step. */
export class Search {
  readonly nodes: SearchNode[] = [];
  readonly root: SearchNode;
  /** Where the search stands at each step: a call, a return, or the end of a playout. */
  readonly steps: SearchNode[] = [];
  readonly isMonteCarlo: boolean;
  step = -1;

  constructor(readonly data: TreeData) {
    const text = (index: number) => data.texts[index] ?? "";
    for (const [id, [above, way, value, window, best, skipped]] of data.nodes.entries()) {
      const parent = this.nodes[above];
      const node: SearchNode = {
        ...{ id, parent, children: [], depth: parent ? parent.depth + 1 : 0, best, skipped },
        ...{ way: text(way), value: text(value), window: text(window), size: 1 },
        ...{ entered: Infinity, left: 0, visits: 0, rewards: 0 },
      };
      parent?.children.push(node);
      this.nodes.push(node);
    }
    for (const node of this.nodes.toReversed()) if (node.parent) node.parent.size += node.size;
    this.root = this.nodes[0] as SearchNode;
    this.isMonteCarlo = data.playouts.length > 0;
    if (this.isMonteCarlo) this.listPlayouts();
    else this.listCalls(this.root);
    this.goTo(this.last);
  }

  private listCalls(node: SearchNode): void {
    node.entered = node.left = this.steps.push(node) - 1;
    for (const child of node.children) this.listCalls(child);
    if (node.children.length) node.left = this.steps.push(node) - 1;
  }

  private listPlayouts(): void {
    for (const [step, [id]] of this.data.playouts.entries()) {
      const leaf = this.nodes[id] as SearchNode;
      this.steps.push(leaf);
      for (const node of pathTo(leaf)) node.entered = Math.min(node.entered, step);
    }
  }

  get last(): number {
    return this.steps.length - 1;
  }

  get current(): SearchNode {
    return this.steps[this.step] as SearchNode;
  }

  goTo(wanted: number): void {
    const step = Math.min(Math.max(wanted, 0), this.last);
    const sign = Math.sign(step - this.step);
    const [from, to] = [Math.min(step, this.step) + 1, Math.max(step, this.step) + 1];
    for (const [id, reward] of this.data.playouts.slice(from, to)) {
      for (let node = this.nodes[id]; node; node = node.parent) {
        node.visits += sign;
        node.rewards += sign * reward;
      }
    }
    this.step = step;
  }

  isReached(node: SearchNode): boolean {
    return node.entered <= this.step;
  }

  hasReturned(node: SearchNode): boolean {
    return node.left <= this.step;
  }

  childrenOf(node: SearchNode): SearchNode[] {
    return node.children.filter((child) => this.isReached(child));
  }

  isCutOff(node: SearchNode): boolean {
    return node.skipped !== 0 && this.hasReturned(node);
  }

  /** The child that gave a node its value, or its most visited so far. */
  bestOf(node: SearchNode): SearchNode | undefined {
    if (!this.isMonteCarlo) {
      return node.best && this.hasReturned(node) ? this.nodes[node.best] : undefined;
    }
    let best: SearchNode | undefined;
    for (const child of node.children) if (child.visits > (best?.visits ?? 0)) best = child;
    return best;
  }

  bestLine(): SearchNode[] {
    const line = [];
    for (let node: SearchNode | undefined = this.root; node; node = this.bestOf(node))
      line.push(node);
    return line;
  }
}
