// The edits that change a tree, as `record/editing.py` makes them. Each is noted, to be undone.
import { isBetweenTurns, type Position, winnerOf } from "../game/pieces";
import { follow, isSamePlace, positionAt, turnSoFar } from "../game/places";
import { isSameTurn, Refusal, step } from "../game/rules";
import { type Place, type TreeNode, WIN } from "../game/tree";
import type { NodeData, Notes } from "../wire";
import { merged, NO_NOTES, withoutAnalysis } from "./notes";

export type Edit = [node: TreeNode, old: NodeData, now: NodeData];

export const notesOf = (node: TreeNode): Notes => node.data.notes ?? NO_NOTES;

export const nameOf = (node: TreeNode): string =>
  `${node.number} ${node.data.turn}${notesOf(node).glyph}`;

/** The turn that a correction at this one would replace. Only a variation can correct a turn. */
export function correctedBy(node: TreeNode): TreeNode | undefined {
  const first = node.parent?.next;
  return first === node ? undefined : first;
}

/** Changes the nodes of a tree, and lists each change so that it can be undone. */
export class Editor {
  readonly edits: Edit[] = [];

  change(node: TreeNode, changes: Partial<NodeData>): void {
    const data = { ...node.data, ...changes };
    if (JSON.stringify(data) === JSON.stringify(node.data)) return;
    this.edits.push([node, node.data, data]);
    node.set(data);
  }

  annotate(node: TreeNode, changes: Partial<Notes>): void {
    const notes = { ...notesOf(node), ...changes };
    const isEmpty = JSON.stringify(notes) === JSON.stringify(NO_NOTES);
    this.change(node, { notes: isEmpty ? undefined : notes });
  }

  /** Plays one action, following a turn that is already there where it can. */
  advance(place: Place, action: string): Place {
    const [written] = step(positionAt(place), action);
    const [parent, before] = turnSoFar(place);
    const played = [...before, written];
    const { turn } = place;
    if (turn.data.declared && isSamePlace(place, turn.tree.end))
      throw new Refusal(`the game has ended ${turn.result}: press Play on first`);
    if (parent !== turn && place.step === turn.actions.length) return this.extend(turn, played).end;
    return follow(place, written) ?? this.child(parent, played).end;
  }

  /** Tries one action beside the record. One that the record has is only followed. */
  tryOut(place: Place, action: string): Place {
    const [written] = step(positionAt(place), action);
    const [parent, before] = turnSoFar(place);
    const played = [...before, written];
    const startsSo = ({ actions }: TreeNode) => isSameTurn(actions.slice(0, played.length), played);
    const known = follow(place, written)?.turn ?? parent.children.find(startsSo);
    if (known) return { turn: known, step: played.length };
    const isGrowing =
      place.turn !== parent && place.turn.isTried && isSamePlace(place, place.turn.end);
    const turn = isGrowing ? place.turn : parent.tree.make(parent, played.join(" "));
    this.change(turn, { turn: played.join(" "), isTried: true });
    if (!isGrowing) this.putAt(turn, parent.data.children.length);
    return turn.end;
  }

  promote(node: TreeNode, allTheWay: boolean): void {
    for (let branch = node; branch.parent; branch = branch.parent) {
      if (branch.parent.next === branch) continue;
      this.putAt(branch, 0);
      if (!allTheWay) return;
    }
  }

  /** Puts a node at an index among its siblings. */
  putAt(node: TreeNode, index: number): void {
    const parent = node.parent as TreeNode;
    const others = parent.data.children.filter((id) => id !== node.id);
    this.change(parent, { children: others.toSpliced(index, 0, node.id) });
  }

  remove(node: TreeNode): void {
    const parent = node.parent as TreeNode;
    this.change(parent, { children: parent.data.children.filter((id) => id !== node.id) });
  }

  /** Puts `right` in place of `wrong`, and says what became of the later turns. */
  correct(wrong: TreeNode, right: TreeNode): string {
    if (!right.isComplete)
      throw new Refusal(`the correction of ${nameOf(wrong)} must be one whole turn`);
    this.putAt(right, Math.min(indexOf(wrong), indexOf(right)));
    const [kept, stops] = this.graft(wrong, right);
    const summary = `Corrected to ${nameOf(right)}. Later turns kept: ${kept}.`;
    if (stops.length)
      return `${summary} Stopped at ${stops.join("; and at ")}. The old line is kept as a variation.`;
    this.remove(wrong);
    return summary;
  }

  /** Copies all that follows `wrong` to follow `right`, as far as the rules allow. */
  private graft(wrong: TreeNode, right: TreeNode): [kept: number, stops: string[]] {
    const [pending, stops]: [[TreeNode, TreeNode][], string[]] = [[[wrong, right]], []];
    let kept = 0;
    for (let pair = pending.pop(); pair; pair = pending.pop()) {
      const [source, copy] = pair;
      // Stored analysis was of other positions, and the wrong turn's glyph was its own.
      const notes = withoutAnalysis(notesOf(source));
      this.annotate(
        copy,
        merged(notesOf(copy), source === wrong ? { ...notes, glyph: "" } : notes),
      );
      const [{ declared }, winner] = [source.data, winnerOf(copy.position)];
      if (declared && !winner) this.change(copy, { declared });
      else if (declared && winner && declared.result !== WIN[winner] && !source.next)
        stops.push(`the result ${declared.result} (${winner} has now won)`);
      const copied = source.children.flatMap((child): [TreeNode, TreeNode][] => {
        try {
          return [[child, this.child(copy, replayed(copy, child.actions))]];
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          stops.push(`${nameOf(child)} (${error.message})`);
          return [];
        }
      });
      const first = copied.map(([, twin]) => twin.id);
      this.change(copy, { children: [...new Set([...first, ...copy.data.children])] });
      kept += copied.length;
      pending.push(...copied.reverse());
    }
    return [kept, stops];
  }

  private child(parent: TreeNode, actions: string[]): TreeNode {
    const known = childWith(parent, actions);
    if (known) return known;
    const child = parent.tree.make(parent, actions.join(" "));
    this.putAt(child, parent.data.children.length);
    return child;
  }

  /** Lengthens an unfinished turn. If it then equals a sibling, the two become one. */
  private extend(node: TreeNode, actions: string[]): TreeNode {
    const notes = withoutAnalysis(notesOf(node));
    const twin = childWith(node.parent as TreeNode, actions);
    if (!twin) {
      this.change(node, { turn: actions.join(" "), declared: undefined });
      this.annotate(node, notes);
      return node;
    }
    this.annotate(twin, merged(notesOf(twin), notes));
    this.putAt(twin, Math.min(indexOf(node), indexOf(twin)));
    this.remove(node);
    return twin;
  }
}

const indexOf = (node: TreeNode) => node.parent?.data.children.indexOf(node.id) ?? 0;

const childWith = (parent: TreeNode, actions: string[]) =>
  parent.children.find((child) => !child.isTried && isSameTurn(child.actions, actions));

/** A turn in a new position, cut short if it now ends sooner. */
function replayed(parent: TreeNode, actions: string[]): string[] {
  if (!parent.isComplete) throw new Refusal("the turn before it now has a peg left to place");
  let position: Position = parent.position;
  const played: string[] = [];
  for (const action of actions) {
    const [written, after] = step(position, action);
    played.push(written);
    position = after;
    if (isBetweenTurns(position)) break;
  }
  return played;
}
