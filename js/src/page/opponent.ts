// Plays the sides that are levels of the engine.
import { actionsOf, positionText } from "../game/pieces";
import { isSamePlace, positionAt } from "../game/places";
import type { Place } from "../game/tree";
import type { LocalSession } from "../session/local";
import type { PlayerData, Side } from "../wire";
import type { EngineSource } from "./engine-source";
import { type Board, Job } from "./job";

/** The move and each peg come apart, so that a person can follow. */
export const PACE_MS = 450;

const MAX_QUIET_TURNS = 50;

export type Levels = Record<Side, number | null>;

export function playerOf(level: number | null): PlayerData {
  return { choice: level ?? "human", name: level ? `Level ${level}` : null };
}

/** Plays where the game goes on. A reader who is looking back stays there. */
export function playLive(session: LocalSession, actions: string, player?: string): void {
  const { place, live } = session;
  session.play({ type: "play", actions }, live, player);
  if (!isSamePlace(place, live)) session.place = place;
}

/** Starts a search when a level is to act, and drops it when the game goes another way. */
export class Opponent {
  levels: Levels = { dark: null, light: null };
  isPaused = false;

  private job?: Job;
  /** The turns in a row that two computers have played with no capture and no peg. */
  private quietTurns = 0;
  /** The place that the job is to play from. */
  private task?: Place;

  constructor(
    private readonly board: Board,
    private readonly engine: EngineSource,
  ) {}

  get activity(): string | null {
    return this.job?.activity ?? null;
  }

  choose(side: Side, level: number | null): void {
    this.levels = { ...this.levels, [side]: level };
    this.pause(Boolean(this.levels.dark && this.levels.light));
  }

  pause(isPaused: boolean): void {
    this.cancel();
    this.isPaused = isPaused;
  }

  sync(session: LocalSession): void {
    if (this.job?.hasFailed) this.pause(true);
    const isDue = session.isComputersTurn && !this.isPaused;
    if (isDue && this.task && isSamePlace(this.task, session.live)) return;
    this.cancel();
    if (!isDue) return;
    this.task = session.live;
    this.job = new Job(this.board, "Thinking", (job) => this.playTurn(job, session));
  }

  private cancel(): void {
    this.job?.cancel();
    this.job = this.task = undefined;
  }

  private async playTurn(job: Job, session: LocalSession): Promise<void> {
    const position = positionAt(session.live);
    const options = { seed: Math.floor(Math.random() * 2 ** 32), signal: job.signal };
    const level = this.levels[position.side] as number;
    const turn = await this.engine.get().levelTurn(positionText(position), level, options);
    const actions = actionsOf(turn);
    for (const [index, action] of actions.entries()) {
      await job.wait(PACE_MS);
      job.activity = "Playing";
      playLive(session, action, `Level ${level}`);
      this.task = index < actions.length - 1 ? session.live : undefined;
      if (!this.task) this.stopIfEndless(actions.length === 1 && action[2] === "-");
      this.board.notify();
    }
  }

  /** Once every piece is full, two computers could shuffle for ever. */
  private stopIfEndless(wasQuiet: boolean): void {
    this.quietTurns = wasQuiet && this.levels.dark && this.levels.light ? this.quietTurns + 1 : 0;
    if (this.quietTurns < MAX_QUIET_TURNS) return;
    this.quietTurns = 0;
    this.pause(true);
    this.board.say(
      `No piece was taken and no peg placed in ${MAX_QUIET_TURNS} turns, so the computers have paused.`,
    );
  }
}
