// The names of a game's tags, as in Python's `record/tags.py`.

export const TAG_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_-]{0,99}$/u;
const USUAL = "Event Site Date Round Dark Light Title Annotator Termination Result Position Format";

export function usualSpelling(name: string): string | undefined {
  return USUAL.split(" ").find((usual) => usual.toLowerCase() === name.toLowerCase());
}
