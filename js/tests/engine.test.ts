import { readFileSync } from "node:fs";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { type Analysis, EngineError } from "../src/engine";
import { START } from "../src/game/rules";
import { TestWorker, testEngine, testPayload } from "./engine-support";

const file = new URL("../../tests/data/engine_answers.json", import.meta.url);
const ANSWERS = JSON.parse(readFileSync(file, "utf8"));
const WON = "a1:N b1:N / a6:S / dark wins";
const payload = testPayload();
const engine = testEngine(payload);
vi.setConfig({ testTimeout: 120_000 });
afterAll(() => engine.close());
afterEach(() => vi.unstubAllGlobals());

const ASK = {
  analyze: async ({ position, ...limit }) => {
    const { lines, depth, nodes } = await engine.analyze(position, limit);
    return { lines, depth, nodes };
  },
  scoreActions: async ({ position, nodes }) => [
    ...(await engine.scoreActions(position, { nodes })),
  ],
  scoreTurns: ({ position, turns, nodes }) => engine.scoreTurns(position, turns, { nodes }),
  solve: async ({ position, ...limit }) => ({
    ...(await engine.solve(position, { ...limit, seconds: Infinity })),
    stoppedBy: undefined,
  }),
  defend: async ({ position, ...limit }) => ({
    ...(await engine.defend(position, { ...limit, seconds: Infinity })),
    stoppedBy: undefined,
  }),
  levelTurn: ({ position, level, seed }) => engine.levelTurn(position, level, { seed }),
};

/** Libraries may round `exp` differently. A score's smallest step is far above this. */
const rounded = (value) =>
  JSON.parse(JSON.stringify(value), (_, part) =>
    typeof part === "number" && !Number.isInteger(part) ? expect.closeTo(part, 14) : part,
  );

test.each(Object.keys(ASK))("%s gives Python's answers at a limit of nodes", async (kind) => {
  const questions = ANSWERS.filter(({ ask }) => ask === kind);
  expect(questions.length).toBeGreaterThan(0);
  for (const { answer, ...question } of questions)
    expect(await ASK[kind](question), JSON.stringify(question)).toEqual(rounded(answer));
});

test("updates come with each depth, and change no answer", async () => {
  const updates: Analysis[] = [];
  const limit = { nodes: 20_000, lines: 2 };
  const last = await engine.analyze(START, { ...limit, onUpdate: (a) => updates.push(a) });
  expect(updates[0].depth).toBe(1);
  expect(updates.length).toBeGreaterThan(3);
  expect(updates.at(-1)).toEqual(last);
  expect((await engine.analyze(START, limit)).lines).toEqual(last.lines);
});

test("a limit of time ends each kind of search, with an answer", async () => {
  const limit = { seconds: 1e-6 };
  expect((await engine.analyze(START, limit)).lines[0].turns[0].split(" ")).toHaveLength(3);
  expect((await engine.scoreActions(START, limit)).size).toBe(6);
  const long = { seconds: 0.05, turns: 12 };
  expect(await engine.solve(START, long)).toMatchObject({ status: "unknown", stoppedBy: "time" });
  expect((await engine.defend(START, long)).stoppedBy).toBe("time");
  expect((await engine.solve(START, { turns: 12, nodes: 99 })).stoppedBy).toBe("nodes");
});

test("cancelling ends a search, whether it is running or waiting, and the next one works", async () => {
  const [running, waiting] = [new AbortController(), new AbortController()];
  let updates = 0;
  const endless = (signal) => engine.solve(START, { turns: 12, seconds: Infinity, signal });
  const first = [endless(running.signal), endless(running.signal)];
  const onUpdate = () => {
    updates++;
    running.abort();
  };
  const third = engine.analyze(START, { seconds: 600, signal: running.signal, onUpdate });
  const queued = endless(waiting.signal);
  const last = engine.analyze(START, { nodes: 100 });
  waiting.abort();
  const ends = await Promise.allSettled([...first, third, queued]);
  expect(ends.map((end) => end.reason.name)).toEqual(Array(4).fill("AbortError"));
  expect((await last).lines).toHaveLength(1);
  expect(updates).toBe(1);
});

test("many calls share a few workers, and closing ends them all", async () => {
  const [before, own] = [TestWorker.alive, testEngine(payload)];
  const all = await Promise.all(
    Array.from({ length: 9 }, () => own.analyze(START, { nodes: 500 })),
  );
  expect(new Set(all.map(({ lines }) => JSON.stringify(lines))).size).toBe(1);
  expect(TestWorker.alive - before).toBe(3);
  const endless = own.analyze(START, { seconds: 600, onUpdate: () => own.close() });
  await expect(endless).rejects.toMatchObject({ name: "AbortError" });
  await expect(own.solve(START)).rejects.toMatchObject({ name: "AbortError" });
  expect(TestWorker.alive).toBe(before);
});

test("a failing listener rejects the search", async () => {
  const onUpdate = () => {
    throw new Error("mine");
  };
  await expect(engine.analyze(START, { seconds: 600, onUpdate })).rejects.toThrow("mine");
});

test("a finished game needs no search", async () => {
  expect((await engine.analyze(WON)).lines).toEqual([]);
  expect(await engine.solve(WON)).toMatchObject({ status: "win", winIn: 0 });
  expect(await engine.scorePositions("light", [WON, WON])).toEqual([0, 0]);
  expect(await engine.compareScores("dark", [WON])).toEqual([30_000]);
  await expect(engine.levelTurn(WON, 1, { seed: 0 })).rejects.toThrow("the game is over");
});

test.each([
  ["nodes must", () => engine.analyze(START, { nodes: 0.5 })],
  ["seconds must", () => engine.analyze(START, { seconds: Number.NaN })],
  ["lines must", () => engine.analyze(START, { lines: 0 })],
  ["turns must", () => engine.solve(START, { turns: 13 })],
  ["a level must", () => engine.levelTurn(START, 9, { seed: 1 })],
  ["seed must", () => engine.levelTurn(START, 1, { seed: 0.5 })],
  ["dark's turn is over", () => engine.scoreTurns(START, ["a1-a2 a2:E a2:W a6-a5"])],
  ["a piece", () => engine.analyze("nonsense")],
])("bad input is refused: %s", (words, call) => expect(call()).rejects.toThrow(words));

test("an engine that cannot run says why", async () => {
  await expect(testEngine(payload.slice(0, 9000)).ready).rejects.toThrow("is damaged");
  vi.stubGlobal("WebAssembly", undefined);
  const refused = testEngine(payload);
  await expect(refused.ready).rejects.toThrow("does not allow WebAssembly");
  await expect(refused.analyze(START)).rejects.toBeInstanceOf(EngineError);
});
