// Python's regular expressions, as `scripts/make_patterns.py` translates them, with Python's calls.

export interface Match {
  text: string;
  start: number;
  end: number;
  /** By name, and "$1", "$2" and so on for groups that have none. */
  groups: Record<string, string | undefined>;
}

export class Pattern {
  private readonly compiled = new Map<string, RegExp>();

  constructor(private readonly translated: string[]) {}

  match(text: string, at = 0): Match | undefined {
    return this.run("y", "", text, at);
  }

  fullMatch(text: string): Match | undefined {
    return this.run("y", "$", text, 0);
  }

  search(text: string, at = 0): Match | undefined {
    return this.run("g", "", text, at);
  }

  *all(text: string, at = 0): Generator<Match> {
    for (let found = this.search(text, at); found; found = this.search(text, found.end)) {
      yield found;
      if (!found.text) return;
    }
  }

  replace(text: string, by: (found: Match) => string): string {
    let [result, at] = ["", 0];
    for (const found of this.all(text)) {
      result += text.slice(at, found.start) + by(found);
      at = found.end;
    }
    return result + text.slice(at);
  }

  private run(flag: string, tail: string, text: string, at: number): Match | undefined {
    const [source, flags] = this.translated;
    const regex =
      this.compiled.get(flag + tail) ?? new RegExp(`(?:${source})${tail}`, flags + flag);
    this.compiled.set(flag + tail, regex);
    regex.lastIndex = at;
    const found = regex.exec(text);
    if (!found) return undefined;
    return { text: found[0], start: found.index, end: regex.lastIndex, groups: found.groups ?? {} };
  }
}

export function compile<Name extends string>(
  sources: Record<Name, string[]>,
): Record<Name, Pattern> {
  const entries = Object.entries<string[]>(sources).map(([name, both]) => [
    name,
    new Pattern(both),
  ]);
  return Object.fromEntries(entries);
}
