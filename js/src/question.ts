// A chapter that is a question. Its answer stays hidden until this reader has tried a turn.
import { isSamePlace } from "./game/places";
import type { TreeNode } from "./game/tree";
import type { Store } from "./store";

export class Question {
  /** Whether the answer is still hidden. */
  isOpen = false;
  /** The turn with which the reader answered. */
  tried?: TreeNode;

  private key = "";

  constructor(private readonly store: Store) {}

  /** Keeps up with the board. The author, who is editing the chapter, is asked nothing. */
  follow(isEditing: boolean): void {
    const { store } = this;
    const { tree, state } = store;
    const chapter = state.study?.chapters[state.study.index];
    const key = chapter?.isQuestion ? tree.key : "";
    if (key !== this.key) {
      [this.key, this.tried] = [key, undefined];
      this.isOpen = Boolean(key && tree.root.next) && !isEditing;
      if (this.isOpen) store.go(tree.root.end);
    }
    const { turn } = store.place;
    if (!this.isOpen || !turn.parent) return;
    if (turn.parent === tree.root && !(isSamePlace(store.place, turn.end) && turn.isComplete))
      return;
    this.isOpen = false;
    if (turn.parent === tree.root) this.tried = turn;
  }

  reveal(): void {
    this.isOpen = false;
    this.store.go(this.store.tree.root.next?.end);
  }
}
