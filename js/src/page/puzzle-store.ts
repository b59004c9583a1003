// Puzzles, in which the solver proves each turn right or wrong.
import { sentences } from "../../../eigen_widget/shared.json";
import { Judge } from "../analysis/judge";
import type { Engine } from "../engine";
import type { Position } from "../game/pieces";
import { Refusal } from "../game/rules";
import type { TreeNode } from "../game/tree";
import type { ProblemData } from "./data";
import { type Feedback, TaskStore } from "./task-store";

/** The store of a set of puzzles. */
export class PuzzleStore extends TaskStore<ProblemData> {
  /** Each reply that has been played whole has used up a turn. */
  private get turnsLeft(): number {
    const { turn } = this.session.live;
    return Math.max(this.task.winIn - ((turn.ply - Number(!turn.isComplete)) >> 1), 1);
  }

  protected heading() {
    const { task, turnsLeft } = this;
    const title = [task.title, task.grade].filter(Boolean).join(" · ");
    const goal = turnsLeft === 1 ? "Win this turn" : `Win in ${turnsLeft} turns`;
    return { kind: "puzzle", title, goal } as const;
  }

  protected async judge(engine: Engine, answer: TreeNode, signal: AbortSignal): Promise<Feedback> {
    const [judge, before] = [new Judge(engine, signal), (answer.parent as TreeNode).position];
    const { status, reply, explanation } = await judge.judge(
      before,
      answer.data.turn,
      this.turnsLeft,
    );
    if (status === "solved") this.saveSolution(answer);
    if (status === "wrong") this.countFault("misses");
    const message = explanation.replace(/^Solved: /, "");
    return { status: status === "correct" ? "open" : status, message, reply };
  }

  protected override async findHint(position: Position, signal: AbortSignal): Promise<string> {
    const turn = await new Judge(this.engine.get(), signal).hint(position, this.turnsLeft);
    if (!turn) throw new Refusal(sentences.noWinLeft);
    this.countFault("hints");
    return turn;
  }
}
