// Who a record says played each side, as in Python's `session/edits.py`.
import { capital } from "../format";
import { other, SIDES } from "../game/pieces";
import type { Side } from "../wire";

type Tags = Record<string, string>;

const namesIn = (tags: Tags, side: Side) => (tags[capital(side)] ?? "").split(", ").filter(Boolean);

/** The tags, with a level among those that have played a side. */
export function credited(tags: Tags, side: Side, player: string): Tags {
  const names = namesIn(tags, side);
  return names.includes(player)
    ? tags
    : { ...tags, [capital(side)]: [...names, player].join(", ") };
}

/** A new game's tags: the last one's people. One person keeps their name on either side. */
export function peopleOf(tags: Tags, isComputer: (side: Side) => boolean): Tags {
  const person = (side: Side) =>
    namesIn(tags, side)
      .filter((name) => !/^Level \d$/.test(name))
      .join(", ");
  const named = SIDES.map((side): [string, string] => {
    const name = person(side) || (isComputer(other(side)) ? person(other(side)) : "");
    return [capital(side), isComputer(side) ? "" : name];
  });
  return Object.fromEntries(named.filter(([, name]) => name));
}
