// The view's sums and sentences.
import { expect, test } from "vitest";
import { START } from "../src/game/rules";
import type { TreeNode } from "../src/game/tree";
import { fit } from "../src/layout/fit";
import { transpositions } from "../src/panel/transpositions";
import { lineWords, verdictWords } from "../src/words";
import { board, FIRST, REPLY } from "./view-support";

test("every space holds the board and its panels, with the holes in view", () => {
  for (let width = 220; width <= 3800; width += 37) {
    for (let height = 480; height <= 2100; height += 41) {
      for (const presenting of [false, true]) {
        const {
          arrangement,
          board,
          panel,
          font,
          height: tall,
        } = fit({ width, height }, { presenting, hasTools: true });
        const columns = { stacked: 0, beside: 1, shelved: 1, wide: 2 }[arrangement];
        expect(columns ? board + columns * panel : panel).toBeLessThanOrEqual(width);
        expect(columns ? tall : board + 18 * font).toBeLessThanOrEqual(height + 20);
      }
    }
  }
});

test("every line is told for the side that is to play, and a win names the winner", () => {
  const lines = [
    { score: 0.51, forced: null, turns: [] },
    { score: 0.997, forced: null, turns: [] },
    { score: 1, forced: 1, turns: [] },
    { score: 0, forced: -3, turns: [] },
  ];
  expect(lines.map((line) => lineWords(line, "light"))).toEqual([
    "Light 49%",
    "Light 1%",
    "Dark wins in 1",
    "Light wins in 3",
  ]);
});

test("only a comment with the review's own figures stands in for its verdict", () => {
  const { store } = board(START, FIRST);
  const { turn } = store.place;
  const evaluation = {
    score: 0.2,
    best: [],
    moveLoss: 0.3,
    pegLoss: 0.05,
    judgement: "blunder",
    source: "",
  } as const;
  const verdict = (comment: string) => {
    store.session.edit((editor) =>
      editor.annotate(turn, { comment, evaluation: { ...evaluation, best: [] } }),
    );
    return verdictWords(turn);
  };
  expect(verdict("What a blunder!")).toBe("Blunder. The move gave away 30% and the pegs 5%.");
  expect(verdict("Review: The move gave away 30% and the pegs 5%.")).toBeUndefined();
});

test("lines are pointed out where they meet, and a repetition is not a meeting", () => {
  const [one, two] = ["a1-a2 a2:E a2:W", "b1-b2 b2:E b2:W"];
  const { store } = board(START, `${one} ${REPLY} ${two} a6-a5`);
  store.request(
    { type: "play", actions: `${two} ${REPLY} ${one} a6-a5`, aside: true },
    store.tree.root.end,
  );
  const names = (pair: TreeNode[]) => pair.map((node) => node.data.turn);
  expect([...transpositions(store.tree)].map(names)).toEqual([
    [two, one],
    [one, two],
  ]);

  const shuffle = board(
    "a1:* b1:* c1:* / a6:* b6:* c6:* / dark move",
    "a1-a2 a6-a5 a2-a1 a5-a6 ".repeat(3),
  ).store;
  shuffle.request({ type: "play", actions: "b1-b2", aside: true }, shuffle.tree.root.end);
  expect(transpositions(shuffle.tree).size).toBe(0);
});
