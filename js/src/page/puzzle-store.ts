// A set of puzzles. The solver proves each turn right or wrong, and replies.
import { Judge } from "../analysis/judging";
import { actionsOf, type Position } from "../game/pieces";
import { isSamePlace, positionAt } from "../game/places";
import { Refusal, splitTurns } from "../game/rules";
import { newGame, type Place, Tree, type TreeNode } from "../game/tree";
import { LocalSession } from "../session/local";
import type { Settings } from "../store";
import type { Command, PuzzleStatus } from "../wire";
import type { ProblemData, PuzzlesData } from "./data";
import type { EngineSource } from "./engine-source";
import { Job } from "./job";
import type { Link } from "./link";
import { PACE_MS, playLive } from "./opponent";
import { type CommandType, PageStore } from "./page-store";
import type { Progress } from "./progress";

export class PuzzleStore extends PageStore {
  readonly problems: ProblemData[];
  private index = 0;
  private turnsLeft = 0;
  private status: PuzzleStatus = "open";
  private message = "";
  private job?: Job;

  constructor(
    engine: EngineSource,
    data: PuzzlesData,
    readonly progress: Progress,
  ) {
    super(engine);
    this.problems = data.problems;
    const kept = progress.index ?? -1;
    this.begin(this.problems[kept] ? kept : data.index);
  }

  /** Names each task in the summary. */
  get titles(): string[] {
    return this.problems.map(({ title }) => title || "Puzzle");
  }

  linkHere(): Link {
    return { index: this.index };
  }

  follow({ index = -1 }: Link): void {
    if (!this.problems[index]) throw new Refusal("it names no puzzle of this set");
    this.turnTo(index);
  }

  turnTo(index: number): void {
    if (!this.problems[index]) throw new Refusal("there are no more puzzles in this set");
    const flipped = index === this.index ? this.flipped : undefined;
    this.begin(index);
    this.flipped = flipped ?? this.flipped;
    this.progress.set({ index });
  }

  protected commands(): CommandType[] {
    return ["play", "hint", "next"];
  }

  protected override carryOut(command: Command, place: Place): void {
    if (command.type === "next") this.turnTo(this.index + command.by);
    else if (command.type === "play") this.answer(command.actions, place);
    else super.carryOut(command, place);
  }

  protected override sync(): void {
    if (this.job?.hasFailed) this.status = "unknown";
  }

  protected override async findHint(position: Position, signal: AbortSignal): Promise<string> {
    const turn = await new Judge(this.engine.get(), signal).hint(position, this.turnsLeft);
    if (!turn) throw new Refusal("no win is left from here: start again");
    this.progress.note(this.index, ({ hints }) => ({ hints: hints + 1 }));
    return turn;
  }

  protected override settings(): Settings {
    const { index, status, message, turnsLeft } = this;
    const { title, grade } = this.problems[index] as ProblemData;
    return {
      ...super.settings(),
      canUndo: false,
      thinking: this.job?.activity ?? null,
      puzzle: {
        kind: "puzzle",
        title: [title || "Puzzle", grade].filter(Boolean).join(" · "),
        side: this.tree.start.side,
        goal: turnsLeft === 1 ? "Win this turn" : `Win in ${turnsLeft} turns`,
        status,
        message,
        index,
        count: this.problems.length,
        solved: this.progress.solvedCount,
      },
    };
  }

  private begin(index: number): void {
    const { position, winIn } = this.problems[index] as ProblemData;
    this.job?.cancel();
    this.insights.clear();
    this.session = new LocalSession(new Tree(`${Math.random()}`, newGame(position)));
    [this.index, this.turnsLeft, this.status, this.message] = [index, winIn, "open", ""];
    [this.job, this.flipped] = [undefined, this.tree.start.side === "light"];
  }

  private answer(actions: string, place: Place): void {
    if (this.status !== "open" || !isSamePlace(place, this.session.live)) {
      throw new Refusal("this is not the turn to answer: wait for the reply, or retry");
    }
    if (splitTurns(positionAt(place), actionsOf(actions)).length > 1) {
      throw new Refusal("play one turn at a time: the engine answers each");
    }
    const engine = this.engine.get();
    this.session.apply({ type: "play", actions }, place);
    const { turn } = this.session.live;
    if (!turn.isComplete) return;
    this.status = "checking";
    this.job = new Job(this, "Checking", (job) =>
      this.check(job, new Judge(engine, job.signal), turn),
    );
  }

  private async check(job: Job, judge: Judge, node: TreeNode): Promise<void> {
    const before = (node.parent as TreeNode).position;
    const { status, reply, explanation } = await judge.judge(
      before,
      node.data.turn,
      this.turnsLeft,
    );
    // Noted before the reply is shown, so that leaving early hides nothing.
    const solution = node
      .line()
      .slice(1)
      .map(({ data }) => data.turn)
      .join(", ");
    if (status === "solved") this.progress.note(this.index, () => ({ solution }));
    if (status === "wrong")
      this.progress.note(this.index, ({ misses }) => ({ misses: misses + 1 }));
    for (const action of actionsOf(reply ?? "")) {
      await job.wait(PACE_MS);
      job.activity = "Playing";
      playLive(this.session, action);
      this.notify();
    }
    this.status = status === "correct" ? "open" : status;
    this.message = explanation.replace(/^Solved: /, "");
    if (status !== "correct") return;
    this.turnsLeft--;
    this.say("Right. Keep going.");
  }
}
