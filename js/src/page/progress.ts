// How far a reader has come with a set of tasks, kept in the browser.
// Each student at a computer has an entry of their own, and a name is only its label.
import { newId, Shelf } from "../autosave/local-store";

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

const UNTRIED: Attempts = { misses: 0, hints: 0 };

export class Progress {
  /** False once the browser has refused to keep anything, as some do in private windows. */
  isKept = true;
  private readonly shelf = new Shelf("tasks", "pages", isSound, () => false);
  private kept: Kept = { name: "", tasks: {} };
  /** The id of the entry in use. */
  private id?: string;
  /** Whether its results were there before this visit, and so may be someone else's. */
  readonly isInherited: boolean;

  /** With no set's id, it lasts only as long as the page is open. */
  constructor(private readonly setId?: string) {
    this.id = this.entries()[0]?.id ?? setId;
    this.read();
    this.isInherited = !this.isEmpty;
  }

  /** Goes on with the results under a name, or else with none. Gives the way back. */
  switchTo(name: string): () => void {
    const [{ id, kept }, typed] = [this, name.trim().toLowerCase()];
    const known = this.entries().find(
      ({ value }) => typed && value.name.trim().toLowerCase() === typed,
    );
    this.use(known?.id ?? (this.setId && `${this.setId}:${newId()}`), { name, tasks: {} });
    return () => {
      if (this.id && this.isEmpty) this.shelf.remove(this.id);
      this.use(id, kept);
    };
  }

  private use(id: string | undefined, kept: Kept): void {
    [this.id, this.kept] = [id, kept];
    this.set({});
  }

  private entries() {
    return this.shelf.list().filter(({ id }) => id.split(":")[0] === this.setId);
  }

  get isEmpty(): boolean {
    return !Object.keys(this.kept.tasks).length;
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
    if (this.id) this.isKept = this.shelf.put(this.id, this.kept);
  }

  /** Playing a solved task again changes nothing. */
  note(index: number, change: (before: Attempts) => Partial<Attempts>): void {
    this.read();
    const before = this.of(index);
    if (before.solution) return;
    this.set({ tasks: { ...this.kept.tasks, [index]: { ...before, ...change(before) } } });
  }

  /** Before each change and each hand-in too, as the page may be open in another tab. */
  read(): void {
    if (this.id && this.isKept) this.kept = this.shelf.get(this.id) ?? this.kept;
  }
}

function isSound({ name, tasks }: Kept): boolean {
  const isAttempts = ({ misses, hints }: Attempts) => [misses, hints].every(Number.isInteger);
  return typeof name === "string" && Object.values(tasks).every(isAttempts);
}
