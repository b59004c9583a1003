// Numbers in words, as Python's `_wording.py` has them.

/** A share that never rounds to certainty: only 0 gives 0, and only 1 gives 100. */
export function wholePercent(share: number): number {
  return Math.min(
    Math.max(Math.floor(100 * share + 0.5), Number(share > 0)),
    share >= 1 ? 100 : 99,
  );
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
