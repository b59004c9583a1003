// What runs by itself, one beat after another: autoplay, and a reason's line.
import { actionsOf, type Position } from "./game/pieces";
import { isSameTurn } from "./game/rules";
import { after, type Preview } from "./scene";
import type { Reason } from "./wire";

export class Beat {
  private timer?: ReturnType<typeof setTimeout>;

  get isRunning(): boolean {
    return this.timer !== undefined;
  }

  /** Calls `act` after every pause, until it returns false. */
  start(pause: () => number, act: () => boolean): void {
    this.stop();
    this.timer = setTimeout(() => {
      this.start(pause, act);
      if (!act()) this.stop();
    }, pause());
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}

/** A reason's pictures in order: the turn played, with the marks, and then its line turn by turn. */
export function framesOf(reason: Reason, from: Position, played: string): Preview[] {
  const { arrows, marks } = reason;
  // Where only the pegs are asked for, the move is already on the board.
  const [first = "", ...rest] = reason.line;
  const actions = actionsOf(first).filter((action) => from.phase === "move" || action[2] === ":");
  const line = first ? [actions.join(" "), ...rest] : [];
  const frames: Preview[] = line
    .map((_, index) => ({
      from,
      turns: line.slice(0, index + 1),
      title: `The line: ${index + 1} of ${line.length}`,
    }))
    .filter(({ turns }) => after(from, turns));
  const isPlayed = isSameTurn(actions, actionsOf(played));
  const shapes = arrows.length || marks.length ? { arrows, marks } : undefined;
  if (!shapes && frames.length) return frames;
  return [
    { from, turns: [played], title: "The turn played", shapes },
    ...frames.slice(Number(isPlayed)),
  ];
}
