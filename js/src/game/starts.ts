// Other set-ups, the same for both sides. A seed gives what `rules/starts.py` gives, which says why.
import { Random } from "../engine/random";
import { HOLES, SIZE, SQUARES, target } from "./geometry";
import { type Piece, positionText } from "./pieces";

const PIECES = 6;
const MAX_ADVANCED = 2;
const FORWARD = ["NW", "N", "NE"];
const OTHERS = ["NWW", "NW", "N", "NE", "NEE", "WW", "W", "E", "EE", "SW", "S", "SE"];

/** The same square or hole, seen from the other seat. */
function turned(names: string[], name: string): string {
  return names[names.length - 1 - names.indexOf(name)] as string;
}

/** The text of a start with other squares and pegs. */
export function randomStart(seed = Math.floor(Math.random() * 2 ** 32)): string {
  const random = new Random(seed);
  const below = (count: number) => Math.floor(random.fraction() * count);
  const drawn = (items: string[], count = 1) =>
    Array.from({ length: count }).flatMap(() => items.splice(below(items.length), 1));

  const advanced = below(MAX_ADVANCED + 1);
  const squares = drawn(SQUARES.slice(0, SIZE), PIECES - advanced);
  squares.push(...drawn(SQUARES.slice(SIZE, 2 * SIZE), advanced));
  const pieces = new Map<string, Piece>();
  for (const id of SQUARES.filter((square) => squares.includes(square))) {
    const holes = drawn(FORWARD.filter((hole) => target(id, hole)));
    holes.push(...drawn(OTHERS.filter((hole) => !holes.includes(hole))));
    pieces.set(id, { id, side: "dark", pegs: HOLES.filter((hole) => holes.includes(hole)) });
    const twin = turned(SQUARES, id);
    const pegs = HOLES.filter((hole) => holes.includes(turned(HOLES, hole)));
    pieces.set(twin, { id: twin, side: "light", pegs });
  }
  return positionText({ pieces, side: "dark", phase: "move" });
}
