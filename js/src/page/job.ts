// Work in the background, which can be dropped at any moment.

/** What background work needs of its store. */
export interface JobOwner {
  notify(): void;
  say(text: string, isError?: boolean): void;
}

/** One piece of background work. Its errors and its end are shown on its owner's board. */
export class Job {
  /** What it is doing, until it ends. */
  activity: string | null;
  hasFailed = false;
  private readonly controller = new AbortController();

  /** `work` starts once the caller has finished. After a cancel, its next wait throws. */
  constructor(owner: JobOwner, activity: string, work: (job: Job) => Promise<void>) {
    this.activity = activity;
    this.wait(0)
      .then(() => work(this))
      .catch((error: Error) => {
        if (this.signal.aborted) return;
        this.hasFailed = true;
        owner.say(error.message, true);
      })
      .finally(() => {
        this.activity = null;
        if (!this.signal.aborted) owner.notify();
      });
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  cancel(): void {
    this.activity = null;
    this.controller.abort();
  }

  async wait(milliseconds: number): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    this.signal.throwIfAborted();
  }
}
