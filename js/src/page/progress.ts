// How far a reader has come with a set of tasks, kept in the browser.

export interface Attempts {
  /** Wrong answers and hints, up to the first solution. */
  misses: number;
  hints: number;
  /** The turns that solved it. */
  solution?: string;
}

interface Kept {
  name: string;
  index?: number;
  tasks: Record<string, Attempts>;
}

const VERSION = 1;
const UNTRIED: Attempts = { misses: 0, hints: 0 };

export class Progress {
  /** False once the browser has refused to keep anything, as some do in private windows. */
  isKept = true;
  private readonly key: string;
  private kept: Kept = { name: "", tasks: {} };

  constructor(id: string) {
    this.key = `eigen-widget:tasks:${VERSION}:${id}`;
    this.read();
  }

  get name(): string {
    return this.kept.name;
  }

  /** The task that was on the board last. */
  get index(): number | undefined {
    return this.kept.index;
  }

  get solvedCount(): number {
    return Object.values(this.kept.tasks).filter(({ solution }) => solution).length;
  }

  of(index: number): Attempts {
    return this.kept.tasks[index] ?? UNTRIED;
  }

  set(changes: Partial<Kept>): void {
    this.read();
    this.kept = { ...this.kept, ...changes };
    try {
      localStorage.setItem(this.key, JSON.stringify(this.kept));
    } catch {
      this.isKept = false;
    }
  }

  /** Playing a solved task again changes nothing. */
  note(index: number, change: (before: Attempts) => Partial<Attempts>): void {
    this.read();
    const before = this.of(index);
    if (before.solution) return;
    this.set({ tasks: { ...this.kept.tasks, [index]: { ...before, ...change(before) } } });
  }

  /** Before each change too, as the page may be open in another tab. */
  private read(): void {
    try {
      const found = this.isKept && JSON.parse(localStorage.getItem(this.key) ?? "null");
      if (isSound(found)) this.kept = found;
    } catch (error) {
      this.isKept = error instanceof SyntaxError;
    }
  }
}

function isSound(found: Partial<Kept> | null): found is Kept {
  const isAttempts = (task: Attempts | null) =>
    Number.isInteger(task?.misses) && Number.isInteger(task?.hints);
  return typeof found?.name === "string" && Object.values(found.tasks ?? [null]).every(isAttempts);
}
