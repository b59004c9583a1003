// Words and numbers as they are shown. Python's `_wording.py` gives the same.

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** A chance out of 100. Only a proof is certain, so only 0 gives 0, and only 1 gives 100. */
export function wholePercent(chance: number): number {
  const [least, most] = [chance > 0 ? 1 : 0, chance < 1 ? 99 : 100];
  return Math.min(Math.max(Math.round(100 * chance), least), most);
}

export function chanceText(chance: number): string {
  return `${wholePercent(chance)}%`;
}
