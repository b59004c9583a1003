// Words among the turns: which are surely no mistyped turn, and which say how the game ended.
import { other, SIDES } from "../game/pieces";
import { DRAW, UNFINISHED, WIN } from "../game/tree";
import type { Side } from "../wire";
import { compile } from "./pattern";
import { remarks as sources } from "./patterns.json";
import { split, strip } from "./text";

const { LIKE_A_TURN, NUMBERED, ADDRESS, ENDING } = compile(sources);
const COLOURS = new Map<string, Side>([
  ["dark", "dark"],
  ["black", "dark"],
  ["light", "light"],
  ["white", "light"],
]);

/** Whether plain text has anything in it that a slip of the hand could make of a turn. */
export function couldBeATurn(text: string): boolean {
  return Boolean(LIKE_A_TURN.search(strip(ADDRESS.replace(text, () => ""))));
}

export const isNumbered = (text: string) => Boolean(NUMBERED.match(text));

export interface Ending {
  /** `*` if the words do not say who resigned. */
  result: string;
  termination?: string;
  /** False if it rests only on whose turn it is. */
  isStated: boolean;
}

/** What words such as "Dark resigns." or "Draw agreed" say, if they open the text. */
export function readEnding(
  text: string,
  tags: Map<string, string>,
  toMove: Side,
): Ending | undefined {
  const found = ENDING.match(split(text).join(" "));
  if (!found) return undefined;
  const { drawn, who = "", resigns, loses = "", wins, how = "" } = found.groups;
  if (drawn) return { result: DRAW, termination: "agreement", isStated: true };
  let termination = ["resignation", "time", "forfeit"].find(
    (it) => it === strip(how.toLowerCase()),
  );
  if (resigns) termination = "resignation";
  else if (/^forfeit/i.test(loses)) termination = "forfeit";
  const side = sideNamed(who, tags);
  if (side) return { result: WIN[wins ? side : other(side)], termination, isStated: true };
  if (!resigns) return undefined;
  return { result: who ? UNFINISHED : WIN[other(toMove)], termination, isStated: false };
}

function sideNamed(who: string, tags: Map<string, string>): Side | undefined {
  // By way of capitals, "ß" and "ss" come out alike.
  const wordsOf = (text: string) => split(text.toUpperCase().toLowerCase());
  const words = wordsOf(who);
  const named = SIDES.filter((side) => {
    const name = wordsOf((tags.get(side === "dark" ? "Dark" : "Light") ?? "").replaceAll(",", " "));
    return words.every((word) => name.includes(word));
  });
  return (
    COLOURS.get(who.toLowerCase()) ?? (words.length && named.length === 1 ? named[0] : undefined)
  );
}
