// All that runs in a worker: it lays a job out in the kernel's memory, and steps it.
import type interface_ from "../../../eigen_widget/engine/built/interface.json";
import type { EngineFiles } from "./payload";

export type Layout = Pick<typeof interface_, "request" | "size" | "stepResult">;

/** A job as a worker gets it: the bytes of its request, and of any positions to compare. */
export interface JobInput {
  request: Uint8Array<ArrayBuffer>;
  alternatives: Uint8Array<ArrayBuffer>;
  seconds: number;
}

/** What a worker sends back each time that the kernel's `step` returns. */
export interface Report {
  step: number;
  /** The start of the job, up to the end of its reply. */
  job: ArrayBuffer;
  alternatives: ArrayBuffer;
  seconds: number;
  timeRanOut: boolean;
}

/** A worker is sent the files once, and then jobs, and the random numbers that they ask for. */
export type ToWorker = EngineFiles | JobInput | { random: number };
export type FromWorker = Report | { ready: true } | { failure: string };

interface Kernel {
  memory: WebAssembly.Memory;
  table_words(job: number): bigint;
  step(job: number): bigint;
}

interface Scope {
  onmessage: (event: { data: ToWorker }) => void;
  postMessage(message: FromWorker): void;
}

/** This function's own text is the worker's script, so it may use nothing from outside itself. */
export function serve(scope: Scope, { request, size, stepResult }: Layout): void {
  const PAGE_BYTES = 65536;
  let kernel: Kernel;
  let [weights, job, alternatives, alternativesEnd, free] = [0, 0, 0, 0, 0];
  let [started, deadline, timeRanOut] = [0, 0, false];

  const bytes = () => new Uint8Array(kernel.memory.buffer);
  const view = () => new DataView(kernel.memory.buffer, job);
  const write = (field: number, value: number) => view().setBigInt64(field, BigInt(value), true);
  const timeIsUp = () => {
    timeRanOut ||= performance.now() >= deadline;
    return Number(timeRanOut);
  };

  function allocate(length: number): number {
    const [start, had] = [free, bytes().length];
    free += 64 * Math.ceil(length / 64);
    // Fresh pages are zero already, and cost nothing until they are used.
    bytes().fill(0, start, free);
    if (free > had) kernel.memory.grow(Math.ceil((free - had) / PAGE_BYTES));
    return start;
  }

  function place(content: Uint8Array, length = content.length): number {
    const start = allocate(length);
    bytes().set(content, start);
    return start;
  }

  async function load(files: EngineFiles): Promise<void> {
    const { instance } = await WebAssembly.instantiate(files.code, { host: { timeIsUp } });
    kernel = instance.exports as unknown as Kernel;
    free = bytes().length;
    weights = place(files.weights);
    job = free;
    scope.postMessage({ ready: true });
  }

  function begin(input: JobInput): void {
    started = performance.now();
    [deadline, timeRanOut, free] = [started + 1000 * input.seconds, false, job];
    place(input.request, size.job);
    alternatives = place(input.alternatives);
    alternativesEnd = alternatives + input.alternatives.length;
    write(request.weights, weights);
    write(request.alternatives, alternatives);
    write(request.tables, allocate(8 * Number(kernel.table_words(job))));
  }

  function addRandom(random: number): void {
    const count = view().getInt32(request.random_count, true);
    view().setFloat64(request.randoms + 8 * count, random, true);
    write(request.random_count, count + 1);
  }

  function work(): void {
    for (let now = stepResult.UPDATE; now === stepResult.UPDATE; ) {
      now = Number(kernel.step(job));
      scope.postMessage({
        step: now,
        job: kernel.memory.buffer.slice(job, job + size.requestAndReply),
        alternatives: kernel.memory.buffer.slice(alternatives, alternativesEnd),
        seconds: (performance.now() - started) / 1000,
        timeRanOut,
      });
    }
  }

  scope.onmessage = async ({ data }) => {
    try {
      if ("code" in data) return await load(data);
      if ("random" in data) addRandom(data.random);
      else begin(data);
      work();
    } catch (error) {
      scope.postMessage({ failure: String(error) });
    }
  };
}
