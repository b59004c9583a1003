// The state that all views of one board share, and the line to Python.
import { isAt, type Place, placeData, Tree } from "./game/tree";
import type { Insight, Request, Snapshot, State } from "./protocol";

/** How long Python may take before the board says that it is busy or gone. */
const PATIENCE_MS = 1500;
/** How long to hold the next report of the reader's place while one is unanswered. */
const REPORT_MS = 400;

export class Store {
  tree!: Tree;
  state!: State;
  place!: Place;
  insight: Insight = {};
  flipped = false;
  kernel: "ready" | "silent" | "gone" = "ready";

  private readonly client = Math.random().toString(36).slice(2);
  private readonly listeners = new Set<() => void>();
  private readonly unanswered = new Map<number, (done: boolean) => void>();
  private lastId = 0;
  private report?: { id: number; place: Place };
  private patience?: number;

  /** Without `send`, the board can only be read. */
  constructor(private readonly send?: (message: object) => void) {}

  get editable(): boolean {
    return Boolean(this.send);
  }

  /** Whether an answer from Python is expected at any moment. */
  get waiting(): boolean {
    return this.unanswered.size > 0 && this.kernel === "ready";
  }

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  notify(): void {
    for (const listener of this.listeners) listener();
  }

  receive(snapshot: Snapshot, state: State, insight: Insight): void {
    // Some hosts set the traits of one update one at a time.
    if (snapshot.epoch !== state.epoch) return;
    const before: State | undefined = this.state;
    if (this.tree?.serial !== snapshot.serial) this.tree = new Tree(snapshot);
    this.tree.update(snapshot, state.changes);
    [this.state, this.insight] = [state, insight];
    const movedElsewhere = state.guide !== this.client && `${state.place}` !== `${before?.place}`;
    if (state.jumps !== before?.jumps || movedElsewhere || !this.tree.holds(this.place)) {
      this.place = { turn: this.tree.node(state.place[0]) ?? this.tree.root, step: state.place[1] };
    }
    const answer = state.answers[this.client];
    if (answer && answer[0] !== before?.answers[this.client]?.[0]) this.answered(...answer);
    this.notify();
  }

  go(place: Place | undefined): void {
    if (!place) return;
    this.place = place;
    this.notify();
    if (!this.report) this.reportPlace();
  }

  flip(): void {
    this.flipped = !this.flipped;
    this.notify();
    this.post({ type: "flip", on: this.flipped });
  }

  /** Asks Python for a change at a place, and resolves to whether it was made. */
  request(request: Request, place = this.place): Promise<boolean> {
    const id = this.post(request, place);
    if (!id) {
      if (this.send) this.kernel = "gone";
      this.notify();
      return Promise.resolve(false);
    }
    if (!this.unanswered.size) this.startWaiting();
    return new Promise((resolve) => this.unanswered.set(id, resolve));
  }

  private startWaiting(): void {
    this.patience = setTimeout(() => {
      this.kernel = "silent";
      this.notify();
    }, PATIENCE_MS);
  }

  private answered(id: number, done: boolean): void {
    this.kernel = "ready";
    clearTimeout(this.patience);
    for (const [asked, resolve] of this.unanswered) {
      if (asked > id) break;
      this.unanswered.delete(asked);
      resolve(done || asked < id);
    }
    if (this.unanswered.size) this.startWaiting();
    if (this.report && this.report.id <= id) {
      this.report = undefined;
      this.reportPlace();
    }
  }

  /** One report at a time, so that fast stepping cannot flood a busy kernel. */
  private reportPlace(): void {
    const id = isAt(this.place, this.state.place) ? 0 : this.post({ type: "go" });
    if (id) this.awaitReport({ id, place: this.place });
  }

  private awaitReport(report: { id: number; place: Place }): void {
    this.report = report;
    setTimeout(() => {
      if (this.report !== report) return;
      // Python will end up at the last place that it was sent, so that must be the one shown.
      const moved = !isAt(this.place, placeData(report.place));
      const id = moved ? this.post({ type: "go" }) : report.id;
      this.report = undefined;
      if (id) this.awaitReport({ id, place: this.place });
    }, REPORT_MS);
  }

  /** The message's id, or 0 if it could not be sent. */
  private post(request: Request, { turn, step } = this.place): number {
    const { revision, jumps } = this.state;
    const stamp = { client: this.client, id: ++this.lastId, revision, jumps };
    try {
      this.send?.({ ...request, ...stamp, serial: turn.tree.serial, node: turn.id, step });
    } catch {
      return 0;
    }
    return this.send ? stamp.id : 0;
  }
}
