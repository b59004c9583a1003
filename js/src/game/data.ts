// A game as plain data: what a record is read into and written from.
import type { NodeData } from "../wire";

export interface GameData {
  /** The position's text. */
  start: string;
  /** All but Result, Position, Format, and a Termination that a node's `declared` holds. */
  tags: Record<string, string>;
  /** By id, with the root at 0. A node that no other lists as a child is not in the game. */
  nodes: Record<string, NodeData>;
}
