// Positions that a game reaches by two lines.
import { type Position, positionText } from "../game/pieces";
import type { Tree, TreeNode } from "../game/tree";

const texts = new WeakMap<Position, string>();

function textOf({ position }: TreeNode): string {
  const text = texts.get(position) ?? positionText(position);
  texts.set(position, text);
  return text;
}

/** For each turn at which lines meet, the other line's turn. A repetition in one line is not one. */
export function transpositions(tree: Tree): Map<TreeNode, TreeNode> {
  const twins = new Map<TreeNode, TreeNode>();
  if (!tree.mainLine.some((turn) => turn.data.children.length > 1)) return twins;
  // In the order of a walk, all that follows from a turn comes straight after it.
  const nodes = [...tree.root.walk()];
  const index = new Map(nodes.map((node, at) => [node, at]));
  const lastBelow = new Map(index);
  const [first, last] = [index, lastBelow].map(
    (map) => (node: TreeNode) => map.get(node) as number,
  ) as [Rank, Rank];
  for (const node of nodes.toReversed())
    if (node.parent) lastBelow.set(node.parent, Math.max(last(node.parent), last(node)));

  const groups = new Map<string, TreeNode[]>();
  for (const node of nodes) {
    const text = textOf(node);
    if (!groups.get(text)?.push(node)) groups.set(text, [node]);
  }
  for (const group of groups.values()) {
    const earliest = group.reduce((a, b) => (last(b) < last(a) ? b : a));
    const latest = group.at(-1) as TreeNode;
    for (const node of group) {
      const twin = last(earliest) < first(node) ? earliest : first(latest) > last(node) && latest;
      if (twin && node.parent && twin.parent && textOf(node.parent) !== textOf(twin.parent))
        twins.set(node, twin);
    }
  }
  return twins;
}

type Rank = (node: TreeNode) => number;
