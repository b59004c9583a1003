// What a review stores on a turn: written as commands, and shown as an evaluation.
import { judgements } from "../../../eigen_widget/shared.json";
import type { Evaluation, Judgement, Notes } from "../wire";
import { fields, shapesText } from "./escapes";

export interface StoredEvaluation extends Omit<Evaluation, "judgement" | "source"> {
  engine: string;
  limit: string;
}

/** The least loss of the chance to win that earns each name, worst first. */
const JUDGEMENTS = Object.entries(judgements) as [Judgement, number][];

export function judgementOf(loss: number): Judgement | null {
  return JUDGEMENTS.find(([, least]) => Number(loss.toFixed(9)) >= least)?.[0] ?? null;
}

/** Whether two evaluations agree in all but their reasons. */
export function isSameEvaluation(first: StoredEvaluation, second?: StoredEvaluation): boolean {
  const text = (each: StoredEvaluation) => writeEvaluation({ ...each, reasons: [] });
  return second !== undefined && text(first) === text(second);
}

/** A number from 0 to 1, as Python writes it. */
function decimal(value: number): string {
  if (Number.isInteger(value)) return `${value}.0`;
  return value < 1e-4 ? value.toExponential().replace(/-(\d)$/, "-0$1") : `${value}`;
}

export function writeEvaluation(stored: StoredEvaluation): string {
  const { score, moveLoss, pegLoss, best, engine, limit, reasons = [] } = stored;
  const loss = (name: string, value: number) => (value ? ` ${name}=${decimal(value)}` : "");
  const numbers = decimal(score) + loss("move_loss", moveLoss) + loss("peg_loss", pegLoss);
  const whys = reasons.map(({ kind, text, line, arrows, marks }) => {
    const shapes = { cal: shapesText(arrows), csl: shapesText(marks, ":") };
    return ` [%why 1${fields({ kind, text, line: line.join(", "), ...shapes })}]`;
  });
  return `[%eval ${numbers}${fields({ best: best.join(", "), engine, limit })}]${whys.join("")}`;
}

export function shownEvaluation({ engine, limit, ...rest }: StoredEvaluation): Notes["evaluation"] {
  const judgement = judgementOf(rest.moveLoss + rest.pegLoss);
  return { ...rest, judgement, source: `${engine}, ${limit}` };
}
