// Reviews the game in the background, and stores what it finds in the game.
import { review, sentences } from "../../../eigen_widget/shared.json";
import { lineOf, storeReview } from "../analysis/review/stored";
import { Walk } from "../analysis/review/walk";
import { Refusal } from "../game/rules";
import type { Tree } from "../game/tree";
import type { LocalSession } from "../session/local";
import type { EngineSource } from "./engine-source";
import { Job, type JobOwner } from "./job";

/** Runs one review at a time of the game on a board. */
export class Reviewer {
  /** The latest review, its game, and the function that stores what it has found. */
  private running?: { job: Job; tree: Tree; store: () => void };

  constructor(
    private readonly owner: JobOwner,
    private readonly engine: EngineSource,
  ) {}

  get activity(): string | null {
    return this.running?.job.activity ?? null;
  }

  /** Starts a review after the last turn that is stored, or stops one and stores what it has. */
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
    const [nodes, line] = [tree.mainLine, lineOf(tree)];
    if (nodes.length === 1) throw new Refusal(sentences.nothingToReview);
    const engine = this.engine.get();
    const job = new Job(this.owner, "Reviewing", async () => {
      if (walk.reached === line.length) this.owner.say("Every turn has been reviewed already.");
      while (walk.reached < line.length) {
        await walk.step();
        job.activity = `Reviewing: ${walk.reached - 1} of ${line.length - 1} turns`;
        this.owner.notify();
      }
      store();
    });
    const walk = new Walk(engine, line, { seconds: review.secondsPerTurn, signal: job.signal });
    const store = () => {
      const changed = nodes.findIndex((node, ply) => node.data.turn !== line[ply]?.turn);
      const found = walk.evaluations().slice(0, changed < 0 ? undefined : changed);
      session.edit((editor) => storeReview(editor, nodes, found));
    };
    this.running = { job, tree, store };
  }
}
