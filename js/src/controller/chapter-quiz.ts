// A chapter that is a question. Its answer stays hidden until this reader finds it or asks.
import { isSamePlace } from "../game/places";
import type { TreeNode } from "../game/tree";
import type { Store } from "../store";

/** One reader's try at the chapter on the board, if that chapter is a question. */
export class ChapterQuiz {
  /** Whether this reader is being asked, so that their turns are only tried. */
  isAsked = false;
  /** Whether the answer is still hidden. */
  isOpen = false;
  /** The turn with which the reader last answered. */
  tried?: TreeNode;

  /** The key of the chapter's game, or nothing if the chapter is no question. */
  private key = "";

  constructor(private readonly store: Store) {}

  /** Keeps up with the board. The author, who is editing the chapter, is asked nothing. */
  sync(isEditing: boolean): void {
    const { store } = this;
    const { tree, state } = store;
    const chapter = state.study?.chapters[state.study.index];
    const key = chapter?.isQuestion ? tree.key : "";
    if (key !== this.key) {
      [this.key, this.tried] = [key, undefined];
      this.isAsked = this.isOpen = Boolean(key && tree.root.next) && !isEditing;
      if (this.isOpen) store.go(tree.root.end);
    }
    const { turn } = store.place;
    if (!this.isOpen || !turn.parent) return;
    const isFirst = turn.parent === tree.root;
    if (isFirst && !(isSamePlace(store.place, turn.end) && turn.isComplete)) return;
    if (isFirst) this.tried = turn;
    this.isOpen = !turn.isMainLine;
  }

  retry(): void {
    this.store.go(this.store.tree.root.end);
  }

  reveal(): void {
    this.isOpen = false;
    this.store.go(this.store.tree.root.next?.end);
  }
}
