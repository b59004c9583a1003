// Mistakes to play again. One that is missed, or found with a hint, comes round after the others.
import { sentences } from "../../../eigen_widget/shared.json";
import { type Exercise, judgeAttempt } from "../analysis/practice";
import type { Engine } from "../engine";
import { actionsOf } from "../game/pieces";
import { Refusal } from "../game/rules";
import type { Place, TreeNode } from "../game/tree";
import type { Command } from "../wire";
import type { EngineSource } from "./engine-source";
import type { CommandType } from "./page-store";
import type { Progress } from "./progress";
import { type Feedback, TaskStore } from "./task-store";

/** The store of a set of mistakes to play again. */
export class PracticeStore extends TaskStore<Exercise> {
  /** The places in the queue at which an exercise was missed. */
  private readonly missed = new Set<number>();

  /** `leave` goes back to the game, if these are the mistakes of one on the same page. */
  constructor(
    engine: EngineSource,
    exercises: Exercise[],
    progress: Progress,
    private readonly leave?: () => void,
  ) {
    super(engine, exercises, progress);
    for (const number of exercises.keys()) {
      const { solution, misses, hints } = progress.of(number);
      if (!solution && misses + hints) this.requeue(number);
    }
  }

  protected override commands(): CommandType[] {
    return this.leave ? [...super.commands(), "practise"] : super.commands();
  }

  protected override carryOut(command: Command, place: Place): void {
    if (command.type === "practise") this.leave?.();
    else super.carryOut(command, place);
  }

  protected heading() {
    const again = this.index < this.tasks.length ? "" : " (again)";
    return { kind: "practice", title: this.task.title + again, goal: this.task.goal } as const;
  }

  protected async judge(engine: Engine, answer: TreeNode, signal: AbortSignal): Promise<Feedback> {
    const attempt = await judgeAttempt(
      engine,
      this.tree.start,
      this.task,
      answer.data.turn,
      signal,
    );
    const { isAccepted, text: message, reply, reasons } = attempt;
    if (!isAccepted) this.countFault("misses");
    else if (!this.missed.has(this.index)) this.saveSolution(answer);
    return { status: isAccepted ? "solved" : "wrong", message, reply, reasons };
  }

  /** The rest of the better turn, if what was played so far is part of it. */
  protected override async findHint(): Promise<string> {
    const [played, better] = [
      this.place.turn.actions.slice(0, this.place.step),
      actionsOf(this.task.better),
    ];
    if (!played.every((action) => better.includes(action))) {
      throw new Refusal(sentences.hintIsForAnotherTurn);
    }
    this.countFault("hints");
    return better.filter((action) => !played.includes(action)).join(" ");
  }

  protected override countFault(fault: "misses" | "hints"): void {
    super.countFault(fault);
    this.requeue(this.index);
  }

  private requeue(index: number): void {
    if (!this.missed.has(index)) this.queue.push(this.queue[index] as number);
    this.missed.add(index);
  }
}
