// Reviews the game in the background, and stores what it finds in the game.
import { labelOf, type Stop, Walk } from "../analysis/review/walk";
import { VERSION } from "../engine";
import { Refusal } from "../game/rules";
import type { Tree, TreeNode } from "../game/tree";
import { type StoredEvaluation, shownEvaluation, writeEvaluation } from "../record/analysis";
import { notesOf } from "../session/editor";
import type { LocalSession } from "../session/local";
import { withoutAnalysis } from "../session/notes";
import type { EngineSource } from "./engine-source";
import { type Board, Job } from "./job";

const LIMIT = { seconds: 0.5 };

export const stopsOf = (tree: Tree): Stop[] =>
  tree.mainLine.map(({ data, position }) => ({ turn: data.turn, position }));

export class Reviewer {
  private running?: { job: Job; tree: Tree; store: () => void };

  constructor(
    private readonly board: Board,
    private readonly engine: EngineSource,
  ) {}

  get activity(): string | null {
    return this.running?.job.activity ?? null;
  }

  /** Starts a review, or stops one and keeps what it has done. */
  switch(session: LocalSession, on: boolean): void {
    if (on && !this.activity) this.start(session);
    else if (!on && this.activity) {
      this.running?.job.cancel();
      this.running?.store();
    }
  }

  sync(session: LocalSession): void {
    if (this.running?.tree !== session.tree) this.running?.job.cancel();
  }

  private start(session: LocalSession): void {
    const { tree } = session;
    const [nodes, stops] = [tree.mainLine, stopsOf(tree)];
    if (nodes.length === 1)
      throw new Refusal("there is nothing to review yet: play or open a game first");
    // Python's review at this limit has reasons too, which a second one here would lose.
    if (
      nodes.every((node) => notesOf(node).evaluation?.source === `${VERSION}, ${labelOf(LIMIT)}`)
    ) {
      this.board.say("Every turn has been reviewed already.");
      return;
    }
    const engine = this.engine.get();
    const job = new Job(this.board, "Reviewing", async () => {
      for (let ply = 0; ply < stops.length; ply++) {
        await walk.step();
        job.activity = `Reviewing: ${ply} of ${stops.length - 1} turns`;
        this.board.notify();
      }
      store();
    });
    const walk = new Walk(engine, stops, { ...LIMIT, signal: job.signal });
    const store = () => {
      const changed = nodes.findIndex((node, ply) => node.data.turn !== stops[ply]?.turn);
      write(session, nodes, walk.evaluations().slice(0, changed < 0 ? undefined : changed));
    };
    this.running = { job, tree, store };
  }
}

function write(session: LocalSession, nodes: TreeNode[], found: StoredEvaluation[]): void {
  session.edit((editor) => {
    found.forEach((stored, ply) => {
      const node = nodes[ply] as TreeNode;
      const commands =
        `${writeEvaluation(stored)} ${withoutAnalysis(notesOf(node)).commands}`.trim();
      editor.annotate(node, { evaluation: shownEvaluation(stored), commands });
      // Another review's loss for the next turn was a fall from another chance.
      for (const child of node.children) editor.annotate(child, withoutAnalysis(notesOf(child)));
    });
  });
}
