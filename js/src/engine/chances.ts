// Turns the search's whole-number scores into chances to win, as `chances.py` does.
import { chances } from "../../../eigen_widget/engine/built/interface.json";

/** Without a proof, a chance stays this far from certainty. */
export const DOUBT = chances.DOUBT;

export function chance(score: number): number {
  const [slope = 0, edge = 0, bias = 0] = chances.CALIBRATION;
  const odds = Math.exp(
    slope * (score / chances.SCORE_UNIT) + edge * Math.tanh(score / chances.SMALL_EDGE) + bias,
  );
  return DOUBT + ((1 - 2 * DOUBT) * odds) / (1 + odds);
}
