import { expect, test } from "vitest";
import starts from "../../tests/data/random_starts.json";
import { positionText } from "../src/game/pieces";
import { parsePosition } from "../src/game/rules";
import { randomStart } from "../src/game/starts";

test.each(starts)("seed $seed gives Python's start", ({ seed, position }) => {
  expect(randomStart(seed)).toBe(position);
});

test("without a seed, each start is another position", () => {
  const texts = Array.from({ length: 20 }, () => randomStart());
  expect(new Set(texts).size).toBeGreaterThan(18);
  for (const text of texts) expect(positionText(parsePosition(text))).toBe(text);
});
