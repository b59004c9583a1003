// What each empty hole of the side to act would be worth with a peg in it, as Python's `peg_values`.
// The analysis sets the level, a shallow search gives the differences, and the leaders go deeper.
import { chance, DOUBT, type Engine, type Limit, type Line } from "../engine";
import { isBetweenTurns, moveOf, type Position, positionText } from "../game/pieces";
import { legalActions } from "../game/rules";
import type { Side } from "../wire";
import { after, joined, moveIn, pegsOf } from "./turns";

/** How many of the leaders each round searches, and its share of what the holes get. */
const ROUNDS = [
  [undefined, 0.5],
  [16, 0.25],
  [6, 0.25],
] as const;
/** A peg of the best turn matters if a typical peg in its place gives away this much. */
const MATTERS = 0.1;
const [LEAST_ERROR, ERROR_A_MOVE, ERROR_AT_EVEN] = [0.03, 1.5, 0.08];

export interface PegValues {
  side: Side;
  values: Map<string, number>;
  /** Each peg's place, from 1. */
  ranks: Map<string, number>;
  error: number;
}

export async function pegValues(
  engine: Engine,
  position: Position,
  limit: Limit,
): Promise<PegValues> {
  const { side } = position;
  const pegs = legalActions({ ...position, phase: "peg1" }).filter(
    (action) => pegsOf(action).length,
  );
  if (!pegs.length) return { side, values: new Map(), ranks: new Map(), error: 0 };
  const { nodes, signal } = limit;
  const seconds = limit.seconds && limit.seconds / 2;
  const { lines } = await engine.analyze(positionText(position), { seconds, nodes, signal });
  const trials = new Trials(engine, position, lines[0] as Line, pegs);
  await trials.search(undefined, { nodes: 1, signal });
  for (const [leaders, share] of ROUNDS) {
    const part = { seconds: seconds && seconds * share, nodes: nodes && Math.ceil(nodes * share) };
    await trials.search(leaders, { ...part, signal });
  }
  return trials.result();
}

const bounded = (share: number) => Math.min(Math.max(share, DOUBT), 1 - DOUBT);
const logOdds = (share: number) => Math.log(bounded(share) / (1 - bounded(share)));

function median(values: number[]): number {
  const [sorted, last] = [values.toSorted((a, b) => a - b), values.length - 1];
  return ((sorted[last >> 1] as number) + (sorted[(last + 1) >> 1] as number)) / 2;
}

/** By the first number that differs. */
function inOrder(first: number[], second: number[]): number {
  const at = first.findIndex((value, index) => index < second.length && value !== second[index]);
  return at < 0 ? first.length - second.length : (first[at] as number) - (second[at] as number);
}

/** The best turn's move, a peg, and one of that turn's own. The peg travels with its piece. */
function turnWith(position: Position, best: string, tried: string, kept?: string): string {
  const move = moveIn(best) ?? "";
  const [origin, target] = moveOf(move) ?? [];
  const peg = origin && tried.startsWith(origin) ? target + tried.slice(2) : tried;
  if (pegsOf(best).includes(peg) || isBetweenTurns(after(position, move))) return best;
  return joined(move, peg, isBetweenTurns(after(position, joined(move, peg))) ? "" : kept);
}

/** The text of the position that each peg leads to. */
type Column = Map<string, string>;

/** The positions that each candidate peg leads to, and what the searches have made of them. */
class Trials {
  /** The analysis has valued this position, and the others are measured from it. */
  private readonly anchor: string;
  private readonly level: number;
  /** One for each peg of the best turn that is kept. */
  private readonly columns: Column[];
  /** The latest first. Raw scores still differ where chances no longer do. */
  private readonly scores = new Map<string, number[]>();
  private readonly values = new Map<string, number>();
  private readonly moves: number[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly position: Position,
    line: Line,
    private readonly pegs: string[],
  ) {
    const best = line.turns[0] as string;
    const reached = (turn: string) => positionText(after(position, turn));
    const spared = pegs.filter((peg) => peg.slice(0, 2) !== moveOf(moveIn(best))?.[1]);
    [this.anchor, this.level] = [reached(best), line.score];
    this.columns = (pegsOf(best).length ? pegsOf(best) : [undefined]).map(
      (kept) => new Map(spared.map((peg) => [peg, reached(turnWith(position, best, peg, kept))])),
    );
  }

  async search(leaders: number | undefined, limit: Limit): Promise<void> {
    const candidates = leaders
      ? [...new Set(this.chosen().values())].sort((a, b) => this.byMerit(b, a)).slice(0, leaders)
      : this.columns.flatMap((column) => [...column.values()]);
    const tried = [...new Set([this.anchor, ...candidates])];
    const scores = await this.engine.compareScores(this.position.side, tried, limit);
    const gap = logOdds(chance(scores[0] as number)) - logOdds(this.level);
    // A search that misses the best turn's point does not underrate the other turns.
    const surplus = this.level === 1 ? 0 : Math.max(gap, 0);
    tried.forEach((text, index) => {
      const score = scores[index] as number;
      const value = bounded(1 / (1 + Math.exp(surplus - logOdds(chance(score)))));
      if (leaders && index) this.moves.push(Math.abs(value - (this.values.get(text) as number)));
      this.values.set(text, value);
      this.scores.set(text, [score, ...(this.scores.get(text) ?? [])]);
    });
  }

  result(): PegValues {
    const chosen = this.chosen();
    // A peg in a piece that the best move captures is as good as the worst.
    const [worst = this.anchor] = [...chosen.values()].sort((a, b) => this.byMerit(a, b));
    const outcomes = this.pegs.map((peg) => [peg, chosen.get(peg) ?? worst] as const);
    const bestFirst = outcomes.map(([, text]) => this.merit(text)).sort((a, b) => inOrder(b, a));
    const merits = [...new Set(bestFirst.map(String))];
    return {
      side: this.position.side,
      values: new Map(outcomes.map(([peg, text]) => [peg, this.value(text)])),
      ranks: new Map(
        outcomes.map(([peg, text]) => [peg, 1 + merits.indexOf(`${this.merit(text)}`)]),
      ),
      error: this.error(),
    };
  }

  private value(text: string): number {
    if (text.endsWith("wins")) return Number(text.includes(this.position.side));
    const level = Math.max(this.level, DOUBT);
    // The analysis has looked deeper, and found nothing better than its own turn.
    return text === this.anchor ? level : Math.min(this.values.get(text) as number, level);
  }

  private merit(text: string): number[] {
    const rounded = Number(this.value(text).toFixed(4));
    return [rounded, Number(text === this.anchor), ...(this.scores.get(text) ?? [])];
  }

  private byMerit(first: string, second: string): number {
    return inOrder(this.merit(first), this.merit(second));
  }

  /** A partner that does all the work would make every peg look good, so it is left out. */
  private chosen(): Column {
    const columns = this.columns.filter((column) => column.size);
    columns.sort((a, b) => inOrder(this.typical(a), this.typical(b)));
    const weak = columns.filter((column) => this.typical(column)[0] < this.level - MATTERS);
    const needed = weak.length ? weak : columns.slice(0, 1);
    const bestFor = (peg: string) =>
      needed.map((column) => column.get(peg) as string).sort((a, b) => this.byMerit(b, a))[0];
    return new Map([...(columns[0]?.keys() ?? [])].map((peg) => [peg, bestFor(peg) as string]));
  }

  private typical(column: Column): [value: number, score: number] {
    const texts = [...column.values()];
    const latest = texts.map((text) => this.scores.get(text)?.[0] as number);
    return [median(texts.map((text) => this.value(text))), median(latest)];
  }

  private error(): number {
    const { values, moves } = this;
    if (this.anchor.endsWith("wins") && values.size === 1) return 0;
    const shown = [...values].map(([text, found]) => [this.value(text), found] as const);
    const openness = Math.max(...shown.map(([value]) => 4 * value * (1 - value)));
    const moved = moves.reduce((sum, move) => sum + move, 0) / (moves.length || 1);
    const overruled = Math.max(...shown.map(([value, found]) => found - value));
    const error = LEAST_ERROR + ERROR_AT_EVEN * openness + ERROR_A_MOVE * moved;
    return Math.ceil(100 * Math.min(Math.max(error, overruled), 1)) / 100;
  }
}
