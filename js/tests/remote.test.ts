// The board's state, against a real Python session that answers as late as the test likes.
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { RemoteStore } from "../src/backends/remote";
import { positionText } from "../src/game/pieces";
import { actionsTo, positionAt } from "../src/game/places";
import { legalActions, START } from "../src/game/rules";
import type { Command, Request } from "../src/wire";
import { seeded, startPython } from "./bridge";

const [FIRST, REPLY] = ["c1-c2 c2:NE d1:NN", "c6-c5 c5:SW d6:SS"];
const SMALL = "b2:N+E+W c2:N+NE+S d2:N+W / b4:S+E+W c4:S+SW+N d4:S+W / dark move";

const python = startPython();
afterAll(() => python.stop());
afterEach(() => vi.useRealTimers());

async function connect(start = START) {
  const inFlight: Request[] = [];
  const store = new RemoteStore((request) => inFlight.push(request));
  const line = { store, inFlight, record: "", tell, deliver, click };
  async function tell(message: object) {
    const { view, record } = await python.ask(message);
    line.record = record;
    store.receive(view[0], view[1], view[2]);
  }
  async function deliver(most = Infinity) {
    for (let left = most; left > 0 && inFlight.length; left--)
      await tell({ request: inFlight.shift() });
  }
  function click(turns: string) {
    for (const actions of turns.split(" ")) store.request({ type: "play", actions });
  }
  await tell({ start });
  return line;
}

const shown = (store: RemoteStore) => actionsTo(store.place).join(" ");
/** Python keeps a Termination tag in its place among the others, and the browser puts it last. */
const sortedTags = (record: string) =>
  record.replace(/^(\[.*\n)+/, (t) => `${t.split("\n").sort()}`);

test("turns show before Python answers, stay put as it does, and arrive in order", async () => {
  const line = await connect();
  const { store } = line;
  line.click(`${FIRST} ${REPLY}`);
  const { turn } = store.place;
  expect([store.unconfirmed, turn.isUnconfirmed]).toEqual([6, true]);
  while (line.inFlight.length) {
    await line.deliver(1);
    expect(shown(store)).toBe(`${FIRST} ${REPLY}`);
    expect(store.place.turn).toBe(turn);
  }
  expect([store.unconfirmed, turn.isUnconfirmed]).toEqual([0, false]);
  expect(line.record).toContain(`1. ${FIRST}\n1... ${REPLY}\n*`);
});

test("a refused action is taken back with its reason, and so is what followed", async () => {
  const line = await connect();
  line.click(FIRST);
  await line.tell({ play: "a1-a2" });
  await line.deliver();
  expect(shown(line.store)).toBe("a1-a2");
  expect(line.store.state.notice).toMatchObject({
    text: "The game went on before c1-c2 arrived",
    isError: true,
  });
  expect(line.store.record()).toBe(line.record);
  expect(line.record).not.toContain("c2");
});

test("a reader who steps back while Python is busy stays there", async () => {
  const line = await connect();
  line.click(`${FIRST} ${REPLY}`);
  line.store.go(line.store.place.turn.parent?.end);
  await line.deliver();
  expect(shown(line.store)).toBe(FIRST);
  await line.tell({ play: "a6-a5" });
  expect(shown(line.store)).toBe(`${FIRST} a6-a5`);
});

test("a new game can be played in before Python knows of it", async () => {
  const line = await connect();
  line.click(FIRST);
  line.store.request({ type: "new" });
  line.click("a1-a2");
  await line.deliver();
  expect([shown(line.store), line.store.state.notice]).toEqual(["a1-a2", null]);
  line.store.request({ type: "undo" });
  line.store.request({ type: "undo" });
  expect(line.store.waiting).toBe(true);
  await line.deliver();
  expect([shown(line.store), line.store.waiting]).toEqual([FIRST, false]);
});

test("requests that are sent twice are carried out once", async () => {
  const line = await connect();
  line.click(FIRST);
  line.store.request({ type: "undo" });
  line.store.resend();
  await line.deliver();
  expect(line.record).toContain("1. c1-c2 c2:NE\n*");
});

test("silence is noticed, and ends with the answer", async () => {
  const line = await connect();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  line.click("c1-c2");
  vi.advanceTimersByTime(2000);
  expect(line.store.connection).toBe("silent");
  await line.deliver();
  expect(line.store.connection).toBe("ready");
});

test("with Python gone, people can play, annotate, undo and save", async () => {
  const { store, click } = await connect();
  store.setConnection("gone");
  click(`${FIRST} ${REPLY} a1-a2`);
  expect(await store.request({ type: "undo" })).toBe(true);
  await store.request({ type: "annotate", note: "comment", text: "Kept." });
  expect(store.record()).toContain(`1. ${FIRST}\n1... ${REPLY} {Kept.}\n*`);
});

function randomCommand(store: RemoteStore, random: () => number): Command {
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)] as Item;
  if (random() < 0.15) {
    const turn = pick([...store.tree.root.walk()]);
    store.go(random() < 0.8 || !turn.parent ? turn.end : { turn, step: 1 });
  }
  const actions = pick(legalActions(positionAt(store.place)).slice(0, 4)) ?? "--";
  if (random() < 0.7) return { type: "play", actions, aside: random() < 0.3 };
  return pick<Command>([
    { type: "line", actions },
    { type: "annotate", note: "comment", text: pick(["", "Hm {", "[%cal] x"]) },
    { type: "annotate", note: "glyph", text: pick(["", "??"]) },
    { type: "draw", square: "a1", target: "b2", color: pick(["red", "blue"]), erases: true },
    { type: "draw", square: "a1", hole: "N", color: "red", erases: random() < 0.5 },
    { type: "tag", name: pick(["dark", "Mine"]), text: pick(["", "Ada"]) },
    { type: "resign", side: pick(["dark", "light"]) },
    { type: "correct" },
    { type: pick(["correct", "promote", "mainline", "delete", "agree", "playon", "playon"]) },
    { type: pick(["promote", "mainline", "playon", "undo", "undo", "redo"]) },
  ]);
}

test.each([...Array(30).keys()])(
  "the browser foresees exactly what Python does, seed %i",
  { timeout: 60_000 },
  async (seed) => {
    const [line, random] = [await connect(seed % 2 ? SMALL : START), seeded(seed)];
    const { store } = line;
    for (let round = 0; round < 40; round++) {
      for (let count = 1 + random() * 6; count > 1 && !store.waiting; count--)
        store.request(randomCommand(store, random));
      const standing = () => ({
        record: sortedTags(store.record()),
        live: actionsTo(store.session.live).join(" "),
        position: positionText(positionAt(store.place)),
      });
      const [foreseen, isForeseen] = [standing(), !store.waiting];
      await line.deliver();
      expect(sortedTags(store.record())).toBe(sortedTags(line.record));
      if (isForeseen) expect(standing()).toEqual(foreseen);
    }
  },
);
