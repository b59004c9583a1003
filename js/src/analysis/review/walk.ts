// Goes through a line of turns, and keeps its chances and its losses in agreement.
// It gives the numbers that `Walk` in `reviews/driver.py` gives.
import { type Engine, type Limit, VERSION } from "../../engine";
import { isBetweenTurns, type Position } from "../../game/pieces";
import type { StoredEvaluation } from "../../record/analysis";
import { isSame, joined } from "../turns";
import { Comparison, type Weight } from "./comparison";
import { LOST, Option, Searches, WON } from "./searches";

/** Stored lines are cut to this many turns. */
const LINE_TURNS = 5;

/** A turn and the position after it. The first is the start, with no turn. */
export interface Stop {
  turn: string;
  position: Position;
}

export function labelOf({ seconds, nodes }: Limit): string {
  return [seconds && `${seconds} s`, nodes && `${nodes} nodes`].filter(Boolean).join(", ");
}

/** Each new position may correct the worth of those before it, so the weighing goes back. */
export class Walk {
  private readonly searches: Searches;
  private readonly weights: Weight[] = [];
  private readonly comparisons: Comparison[] = [];

  constructor(
    engine: Engine,
    private readonly line: Stop[],
    private readonly limit: Limit,
  ) {
    this.searches = new Searches(engine, limit);
  }

  /** Adds the next position. If it is stopped, nothing has changed. */
  async step(): Promise<void> {
    const ply = this.weights.length;
    const outlook = await this.survey(ply);
    this.comparisons[ply] = new Comparison(this.searches, this.at(ply).position, outlook);
    let weight = { best: outlook, moveLoss: 0 };
    const revised = [weight];
    for (let earlier = ply - 1; earlier >= 0; earlier--) {
      weight = await (this.comparisons[earlier] as Comparison).weigh(
        this.played(earlier + 1, weight.best),
      );
      revised.unshift(weight);
      if (weight.best.chance === this.weights[earlier]?.best.chance) break;
    }
    this.weights.splice(ply + 1 - revised.length, Infinity, ...revised);
  }

  /** One for each position that was reached. */
  evaluations(): StoredEvaluation[] {
    return this.weights.map(({ best }, ply) => {
      const before = this.weights[ply - 1];
      const moveLoss = before?.moveLoss ?? 0;
      const loss = before ? before.best.chance - this.played(ply, best).chance : 0;
      return {
        score: (this.at(ply).position.side === "dark" ? best.chance : WON - best.chance) / 100,
        best: best.turns.slice(0, LINE_TURNS),
        moveLoss: moveLoss / 100,
        pegLoss: (loss - moveLoss) / 100,
        engine: VERSION,
        limit: labelOf(this.limit),
      };
    });
  }

  private at(ply: number): Stop {
    return this.line[ply] as Stop;
  }

  private keepsSide(ply: number): boolean {
    return this.at(ply).position.side === this.at(ply - 1).position.side;
  }

  private async survey(ply: number): Promise<Option> {
    const [{ turn, position }, before] = [this.at(ply), this.weights.at(-1)?.best];
    if (!before) return this.searches.survey(position);
    this.searches.allowATurn();
    const wasWon = before.chance === WON && !this.keepsSide(ply);
    if (wasWon && isSame(before.turn, turn) && before.turns.length > 1) {
      return new Option(before.turns.slice(1), LOST);
    }
    return this.searches.survey(position, wasWon);
  }

  /** The turn that led to a position, followed by that position's best line. */
  private played(ply: number, sequel: Option): Option {
    const { turn, position } = this.at(ply);
    // A turn that is still being played is given its best finish.
    if (!isBetweenTurns(position)) {
      return new Option([joined(turn, sequel.turn), ...sequel.turns.slice(1)], sequel.chance);
    }
    const chance = this.keepsSide(ply) ? sequel.chance : WON - sequel.chance;
    return new Option([turn, ...sequel.turns].slice(0, 2 * LINE_TURNS), chance);
  }
}
