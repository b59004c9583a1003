// The colours and labels of the holes, and a caption that says what they mean.
import { heat as STOPS } from "../../../eigen_widget/render/look.json";
import { capital, chanceText, wholePercent } from "../format";
import type { Heat } from "../wire";
import type { PegValues } from "./peg-values";

/** If no chance is further than this from certainty, percentages would all read alike. */
const DECIDED = 0.045;

function colorAt(fraction: number): string {
  const along = fraction * (STOPS.length - 1);
  const index = Math.min(Math.floor(along), STOPS.length - 2);
  const channels = [1, 3, 5].map((at) => {
    const of = (stop: number) => Number.parseInt(STOPS[stop]?.slice(at, at + 2) ?? "", 16);
    return Math.round(of(index) + (of(index + 1) - of(index)) * (along - index));
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

export function pegHeat({ side, values, ranks, error }: PegValues): Heat {
  const [low, high] = [Math.min(...values.values()), Math.max(...values.values())];
  const isOpen = !values.size || (high > DECIDED && low < 1 - DECIDED);
  const order = [...ranks.values()];
  const holes = [...values].map(([peg, value]) => {
    const rank = ranks.get(peg) as number;
    const ahead = order.filter((other) => other < rank).length;
    const behind = order.filter((other) => other > rank).length;
    // Half of a colour is the peg's place, so that close values can still be told apart.
    const shade =
      (behind - ahead) / (2 * order.length) + (isOpen ? (value - low) / (high - low || 1) : 0);
    return { peg, shade, text: isOpen ? chanceText(value) : `#${1 + ahead}` };
  });
  holes.sort((a, b) => a.shade - b.shade);
  const [least, most] = [holes[0], holes.at(-1)];
  const cells: Heat["cells"] = {};
  for (const { peg, shade, text } of holes) {
    const span = (most?.shade ?? 0) - (least?.shade ?? 0);
    const part = span ? (shade - (least?.shade ?? 0)) / span : 0.5;
    cells[peg] = [colorAt(part), text, part];
  }
  const rough = error ? `, give or take ${wholePercent(error)} points` : "";
  const standing =
    high <= DECIDED
      ? `losing with any peg (${chanceText(high)} at best)`
      : `winning with any peg (${chanceText(low)} at worst)`;
  const ranking =
    new Set(order).size > 1 ? "The holes are ranked, roughly, from #1" : "All are alike";
  const label = isOpen ? `’s chance to win with that peg${rough}` : ` is ${standing}. ${ranking}`;
  return { cells, label: capital(side) + label, range: [least?.text ?? "", most?.text ?? ""] };
}
