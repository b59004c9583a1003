// Who reaches which square now, and who would with one more peg. Python's `threats` is the same.
import { HOLES, target } from "../game/geometry";
import { other, type Position, reach } from "../game/pieces";
import type { Threats } from "../wire";

export function threats({ pieces }: Position): Threats {
  const control: Threats["control"] = { dark: {}, light: {} };
  for (const [square, { side }] of pieces) {
    for (const to of reach(pieces, square)) control[side][to] = (control[side][to] ?? 0) + 1;
  }
  const found: Threats = { control, attacked: [], undefended: [], onePegAway: {} };
  for (const [square, { side }] of pieces) {
    if (control[other(side)][square]) found.attacked.push(square);
    if (!control[side][square]) found.undefended.push(square);
    for (const hole of HOLES) {
      const to = target(square, hole) ?? "";
      const isPrey = pieces.get(to)?.side === other(side) && !control[side][to];
      if (isPrey) found.onePegAway[`${square}:${hole}`] = to;
    }
  }
  return found;
}
