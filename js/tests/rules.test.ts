import { expect, test } from "vitest";
import perftCases from "../../tests/data/perft.json";
import cases from "../../tests/data/rules_cases.json";
import { actionsOf, type Position, positionText } from "../src/game/pieces";
import { legalActions, parsePosition, play, Refusal, START, step } from "../src/game/rules";
import { startPython } from "./bridge";

const MAX_SEQUENCES = 2_000_000;

function perft(position: Position, depth: number): number {
  const actions = legalActions(position);
  if (depth === 1) return actions.length;
  return actions.reduce((sum, action) => sum + perft(step(position, action)[1], depth - 1), 0);
}

test.each(cases)("$name", ({ position, legal, play: actions, after }) => {
  const start = parsePosition(position);
  expect(legalActions(start).sort()).toEqual([...legal].sort());
  expect(positionText(play(start, actionsOf(actions)))).toBe(after);
});

test.each(perftCases)("perft of $position", { timeout: 120_000 }, ({ position, counts }) => {
  for (const [index, count] of counts.entries()) {
    if (count > MAX_SEQUENCES || (counts[index - 1] ?? 0) > MAX_SEQUENCES / 20) break;
    expect(perft(parsePosition(position), index + 1)).toBe(count);
  }
});

test("seeded random games go as they do in Python", { timeout: 120_000 }, async () => {
  const python = startPython();
  const games: [string, string[], string | null][][] = await python.ask({ games: 120 });
  python.stop();
  expect(games.flat().length).toBeGreaterThan(5000);
  for (const steps of games) {
    let position = parsePosition(steps[0]?.[0] ?? "");
    for (const [text, legal, action] of steps) {
      expect(positionText(position)).toBe(text);
      expect(`${legalActions(position)}`).toBe(`${legal}`);
      if (action) position = step(position, action.replace("x", "-"))[1];
    }
  }
});

test.each([
  ["c1-c3", "c1 has no peg at NN"],
  ["c1-c5", "too far"],
  ["c1xc2", "no piece on c2"],
  ["c6-c5", "it is dark's turn"],
  ["c1:NE", "must move"],
  ["--", "cannot pass"],
  ["c1-c2 c2:N", "already has a peg"],
  ["c1-c2 c2:X", "not a hole"],
  ["c1-c2 d1-d2", "must place the first peg"],
])("%s is refused", (actions, words) => {
  const attempt = () => play(parsePosition(START), actionsOf(actions));
  expect(attempt).toThrow(Refusal);
  expect(attempt).toThrow(words);
});
