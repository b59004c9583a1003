// Places in a game: what stands there, and how to get from one to another.
import type { Address, PlaceData } from "../wire";
import { actionsOf, type Position } from "./pieces";
import { isSameTurn, play } from "./rules";
import type { Place, Tree, TreeNode } from "./tree";

export function isAt({ turn, step }: Place, [id, otherStep]: PlaceData): boolean {
  return turn.id === id && step === otherStep;
}

export function isSamePlace(first: Place, second: Place): boolean {
  return first.turn === second.turn && first.step === second.step;
}

export function placeData({ turn, step }: Place): PlaceData {
  return [turn.id, step];
}

/** Whether nothing follows the place. */
export function isLineEnd({ turn, step }: Place): boolean {
  return step === turn.actions.length && !turn.next;
}

export function positionAt({ turn, step }: Place): Position {
  if (step >= turn.actions.length || !turn.parent) return turn.position;
  return play(turn.parent.position, turn.actions.slice(0, step));
}

export function stepBack({ turn, step }: Place, byAction: boolean): Place | undefined {
  return byAction && step > 1 ? { turn, step: step - 1 } : turn.parent?.end;
}

export function stepForward({ turn, step }: Place, byAction: boolean): Place | undefined {
  if (step < turn.actions.length) return byAction ? { turn, step: step + 1 } : turn.end;
  return turn.next && (byAction ? { turn: turn.next, step: 1 } : turn.next.end);
}

/** The place itself if it is still in its game, or else the last one before it that is. */
export function nearest({ turn, step }: Place): Place {
  let found = { turn, step: Math.min(step, turn.actions.length) };
  for (let node = turn; node.parent; node = node.parent) {
    if (!node.parent.children.includes(node)) found = node.parent.end;
  }
  return found;
}

/** The actions of the turn that is under way at a place, and the node before that turn. */
export function turnSoFar({ turn, step }: Place): [parent: TreeNode, actions: string[]] {
  const isDone = !turn.parent || (step === turn.actions.length && turn.isComplete);
  return isDone ? [turn, []] : [turn.parent as TreeNode, turn.actions.slice(0, step)];
}

/** Where an action, as written, leads if the game already has it. */
export function follow(place: Place, action: string): Place | undefined {
  const [parent, before] = turnSoFar(place);
  const played = [...before, action];
  const candidates = parent === place.turn ? parent.children : [place.turn, ...parent.children];
  const turn = candidates.find(
    ({ actions, isTried }) => !isTried && isSameTurn(actions.slice(0, played.length), played),
  );
  return turn && { turn, step: played.length };
}

/** All the actions from the start to a place. */
export function actionsTo({ turn, step }: Place): string[] {
  const earlier = turn.line().slice(0, turn.ply);
  return [...earlier.flatMap((node) => node.actions), ...turn.actions.slice(0, step)];
}

/** How to name a place to Python, which may not have its last actions yet. */
export function addressOf({ turn, step }: Place): Address {
  let [node, actions, rest] = [turn, turn.actions.slice(0, step), [] as string[]];
  while (!node.confirmed && node.parent) {
    [node, actions, rest] = [node.parent, node.parent.actions, [...actions, ...rest]];
  }
  const known = Math.min(actions.length, actionsOf(node.confirmed?.turn ?? "").length);
  return { node: node.id, step: known, onward: [...actions.slice(known), ...rest].join(" ") };
}

export function resolve(tree: Tree, address: Address): Place | undefined {
  let turn = tree.node(address.node);
  let [step, actions] = [address.step, actionsOf(address.onward ?? "")];
  // An unfinished turn that came to equal its neighbour has become that neighbour.
  if (turn?.parent && !tree.holds({ turn, step })) {
    actions = [...turn.actions.slice(0, step), ...actions];
    [turn, step] = [turn.parent, turn.parent.actions.length];
  }
  const start = turn && tree.holds({ turn, step }) ? { turn, step } : undefined;
  return actions.reduce((place, action) => place && follow(place, action), start);
}
