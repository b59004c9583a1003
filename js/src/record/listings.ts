// Takes the line numbers off a record that was copied from an editor or a listing.
import { compile } from "./pattern";
import { listings as sources } from "./patterns.json";
import { strip } from "./text";

const { LINE_NUMBER, A_WHOLE_LINE } = compile(sources);

/** Where among a file's opening lines the line numbers start, if it has them. */
export function firstNumberedLine(head: string[]): number | undefined {
  const numbered = head.flatMap((line, place) => {
    const found = LINE_NUMBER.match(line);
    return found ? [{ line, place, number: Number(found.groups.$1), end: found.end }] : [];
  });
  const [first] = numbered;
  if (!first || head.slice(0, first.place).some((line) => line.includes("{"))) return undefined;
  const gap = numbered.findIndex(({ number }, count) => number !== first.number + count);
  const run = gap < 0 ? numbered : numbered.slice(0, gap);
  const isInComment = (place: number) => {
    const above = head.slice(0, place).join("");
    return above.split("{").length > above.split("}").length;
  };
  const isListing = run.length > 1 || head.filter((line) => strip(line)).length === 1;
  return isListing &&
    run.some(({ line, end, place }) => !isInComment(place) && A_WHOLE_LINE.match(line, end))
    ? first.place
    : undefined;
}

/** Each number becomes spaces, so that columns stay. A wrapped line has none. */
export function withoutLineNumbers(lines: string[], first: number): string[] {
  let expected: number | undefined;
  return lines.map((line, place) => {
    const found = place >= first ? LINE_NUMBER.match(line) : undefined;
    const number = Number(found?.groups.$1);
    if (!found || number !== (expected ?? number)) return line;
    expected = number + 1;
    return " ".repeat(found.end) + line.slice(found.end);
  });
}
