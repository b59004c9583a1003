// What stands above the moves: tags as people type them, and titles.
import { compile } from "./pattern";
import { headings as sources } from "./patterns.json";
import { couldBeATurn } from "./remarks";
import { readValue, strip } from "./text";
import { plain } from "./words";

const { PGN_TAG, TYPED_TAG, BARE_TAG, NOT_A_TITLE, TAG_LINE } = compile(sources);
const LONGEST_TITLE = 1_000;
export const LONGEST_PROSE = 10_000;
const USUAL_TAGS =
  "Event Site Date Round Dark Light Title Annotator Termination Result Position Format".split(" ");

export { TAG_LINE };

export function usualSpelling(name: string): string | undefined {
  return USUAL_TAGS.find((usual) => usual.toLowerCase() === name.toLowerCase());
}

/** The name, the value and the end of the tag that starts at a place in a line. */
export function matchTag(text: string, at: number): [string, string, number] | undefined {
  const forms = [
    [PGN_TAG, (value: string) => value.replace(/\\(["\\])/g, "$1")],
    [TYPED_TAG, (value: string) => value.replace(/\\(["“”])/g, "$1")],
    [BARE_TAG, strip],
  ] as const;
  for (const [pattern, clean] of forms) {
    const found = pattern.match(text, at);
    if (found) return [found.groups.$1 ?? "", readValue(clean(found.groups.$2 ?? "")), found.end];
  }
  return undefined;
}

/** Whether a line above a game is prose, and could not be a slip for a tag or a turn. */
export function isTitle(line: string): boolean {
  if (line.length > LONGEST_PROSE) return false;
  if (line.length > LONGEST_TITLE && couldBeATurn(plain(line))) return false;
  return !NOT_A_TITLE.search(strip(plain(line.slice(0, LONGEST_TITLE))));
}
