// What the browser keeps, for boards over a real Python session.
import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import released from "../../tests/data/released-397e479/browser-storage.json";
import { recoveryAdvice, startAutosave } from "../src/autosave/autosaver";
import { type Entry, LocalStore, MAX_CHARACTERS, MAX_ENTRIES } from "../src/autosave/local-store";
import { isSameBoard, progressText, type SavedGame } from "../src/autosave/saved-game";
import { userScope } from "../src/backends/jupyter";
import { RemoteStore } from "../src/backends/remote";
import { actionsTo } from "../src/game/places";
import { START } from "../src/game/rules";
import type { Command, Request } from "../src/wire";
import { startPython } from "./bridge";

const [FIRST, REPLY] = ["c1-c2 c2:NE d1:NN", "c6-c5 c5:SW d6:SS"];
const SMALL = "b2:N+E+W c2:N+NE+S d2:N+W / b4:S+E+W c4:S+SW+N d4:S+W / dark move";

const BOARD = { document: "play", cell: "one", code: START, start: START, number: 1 };

/** A storage that takes so many characters. */
function storage(room = Infinity): Record<string, string> {
  const items = Object.create({
    getItem: (key: string) => items[key] ?? null,
    removeItem: (key: string) => delete items[key],
    setItem(key: string, text: string) {
      if (Object.values({ ...items, [key]: text }).join("").length > room) throw Error("full");
      items[key] = text;
    },
  });
  vi.stubGlobal("localStorage", items);
  return items;
}

const python = startPython();
afterAll(() => python.stop());
beforeEach(() => {
  vi.useFakeTimers();
  storage();
});
afterEach(() => {
  vi.clearAllTimers();
  vi.useRealTimers();
});

/** Only the latest board has a session to answer it. */
async function board(start = START, scope = "/", cell = "one") {
  const inFlight: Request[] = [];
  const store = new RemoteStore((request) => inFlight.push(request));
  async function tell(message: object) {
    const { view } = await python.ask(message);
    store.receive(view[0], view[1], view[2]);
  }
  async function deliver() {
    while (inFlight.length) await tell({ request: inFlight.shift() });
    await vi.advanceTimersByTimeAsync(500);
  }
  function ask(...commands: Command[]) {
    for (const command of commands) {
      store.request(command);
      vi.advanceTimersByTime(300);
    }
  }
  await tell({ start });
  const autosaver = startAutosave(store, { ...BOARD, cell, code: start, start }, { scope });
  return {
    ...{ store, autosaver, tell, deliver, ask },
    click: (turns: string) =>
      ask(...turns.split(" ").map((actions): Command => ({ type: "play", actions }))),
    kept: () => autosaver.list().map(({ value }) => value.actions),
    async resume() {
      autosaver.resume(autosaver.offer() as Entry<SavedGame>);
      await deliver();
    },
  };
}

test("a game that never reached Python goes on, with its comment, players and place", async () => {
  const lost = await board();
  lost.click(`${FIRST} ${REPLY}`);
  lost.ask({ type: "annotate", note: "comment", text: "kept" });
  lost.ask({ type: "player", side: "light", level: 3 });
  lost.store.flip();
  lost.store.go(lost.store.tree.mainLine[1]?.end);
  vi.advanceTimersByTime(300);
  expect(recoveryAdvice(lost.store)).toBe("To go on, run the cell again, then press Continue.");
  const next = await board();
  expect(next.autosaver.offer()?.value).toMatchObject({ flipped: true, names: ["", "Level 3"] });
  await next.resume();
  expect(next.store.record()).toBe(lost.store.record());
  expect(actionsTo(next.store.place).join(" ")).toBe(FIRST);
  expect(next.store.state.players.light.choice).toBe(3);
  expect([next.autosaver.isNew, next.kept()]).toEqual([false, [FIRST]]);
});

test("nothing is written between a click and its paint", async () => {
  const { store, kept } = await board();
  store.request({ type: "play", actions: "c1-c2" });
  expect(kept()).toEqual([]);
  vi.advanceTimersByTime(300);
  expect(kept()).toEqual(["c1-c2"]);
});

test("a game that only a program played or a person only read is not kept", async () => {
  const { store, tell, ask, kept, deliver } = await board();
  await tell({ play: FIRST });
  store.go(store.tree.root.end);
  ask({ type: "layer", layer: "threats" });
  await deliver();
  expect(kept()).toEqual([]);
});

test("a new game leaves the old one kept, even in the same instant", async () => {
  const { store, click, kept, deliver } = await board();
  store.request({ type: "play", actions: FIRST });
  store.request({ type: "new" });
  await deliver();
  click("a1-a2");
  expect(kept()).toEqual(["a1-a2", FIRST]);
});

test("an opened record is kept as it comes", async () => {
  const { ask, kept, deliver } = await board();
  ask({ type: "open", text: `1. ${FIRST}` });
  await deliver();
  expect(kept()).toEqual([FIRST]);
});

test("two tabs that take one game different ways keep an entry each", async () => {
  (await board()).click(FIRST);
  const one = await board();
  await one.resume();
  const other = await board();
  await other.resume();
  expect(one.kept()).toEqual([FIRST]);
  one.click("a6-a5");
  other.click("b6-b5");
  expect(one.kept()).toEqual([`${FIRST} b6-b5`, `${FIRST} a6-a5`]);
});

test("a game that passes through a kept one does not take its entry away", async () => {
  (await board()).click(FIRST);
  const { click, kept } = await board();
  click(`${FIRST} a6-a5`);
  expect(kept()).toEqual([`${FIRST} a6-a5`, FIRST]);
});

test("an opening that is taken back is forgotten, and a deleted game is not", async () => {
  const { store, click, ask, kept } = await board();
  click("a1-a2");
  ask({ type: "undo" });
  expect(kept()).toEqual([]);
  click(`${FIRST} ${REPLY}`);
  store.request({ type: "delete" }, store.tree.mainLine[1]?.end);
  vi.advanceTimersByTime(300);
  click("b1-b2");
  expect(kept()).toEqual(["b1-b2", `${FIRST} ${REPLY}`]);
});

test("each board offers its own game, and opens the one that it named", async () => {
  (await board(START, "/", "one")).click(FIRST);
  (await board(START, "/", "two")).click("a1-a2");
  expect((await board(START, "/", "three")).autosaver.offer()).toBeUndefined();
  const one = await board(START, "/", "one");
  const named = one.autosaver.offer() as Entry<SavedGame>;
  expect(named.value.actions).toBe(FIRST);
  await one.resume();
  expect(actionsTo(one.store.place).join(" ")).toBe(FIRST);
});

test("a board is known by its cell, or by its code once that cell has gone", () => {
  const edited = { ...BOARD, code: "edited" };
  const moved = { ...BOARD, cell: "two" };
  expect(isSameBoard(BOARD, edited)).toBe(true);
  expect(isSameBoard(BOARD, { ...edited, start: SMALL })).toBe(false);
  expect(isSameBoard(BOARD, { ...BOARD, number: 2 })).toBe(false);
  expect(isSameBoard(BOARD, { ...BOARD, document: "tutorial" })).toBe(false);
  expect(
    [undefined, ["one", "two"], ["two"]].map((cells) => isSameBoard(BOARD, moved, cells)),
  ).toEqual([false, false, true]);
});

test("a game that the last release kept is offered, and goes on in its entry", async () => {
  Object.assign(storage(), released);
  const next = await board(START, "pages");
  await next.resume();
  expect(next.store.record()).toContain("{Kept.}");
  next.click("a1-a2");
  expect(next.kept()).toEqual([`${FIRST} ${REPLY} a1-a2`]);
});

test("a board that starts elsewhere offers only a game of its own", async () => {
  (await board()).click(FIRST);
  const small = await board(SMALL);
  expect(small.autosaver.offer()).toBeUndefined();
  small.click("c2-c3");
  (await board()).click("a1-a2");
  expect((await board(SMALL)).autosaver.offer()?.value.actions).toBe("c2-c3");
});

test("a reopened notebook's game is kept, unless the browser has more of it", async () => {
  await python.ask({ start: START });
  const { view } = await python.ask({ play: FIRST });
  async function reopen(isOlder = false) {
    const store = new RemoteStore(() => {});
    store.receive(view[0], { ...view[1], playing: true }, view[2]);
    const autosaver = startAutosave(store, BOARD, { scope: "/" });
    store.setConnection("gone");
    vi.advanceTimersByTime(300);
    expect(recoveryAdvice(store)).toContain("press Continue");
    expect(recoveryAdvice(store).includes("keeps a longer game, of 2 turns")).toBe(isOlder);
    return autosaver.list().map(({ value }) => value.actions);
  }
  expect(await reopen()).toEqual([FIRST]);
  const next = await board();
  await next.resume();
  next.click(REPLY);
  expect(await reopen(true)).toEqual([`${FIRST} ${REPLY}`]);
});

test("a removed game stays removed while its board is only read", async () => {
  const { store, autosaver, click, kept } = await board();
  click(FIRST);
  autosaver.remove(autosaver.currentId as string);
  store.go(store.tree.root.end);
  vi.advanceTimersByTime(300);
  expect(kept()).toEqual([]);
});

test("each user of a hub has games of their own, whoever's server they visit", async () => {
  const ada = userScope({ baseUrl: "/jupyter/user/ada/", hubUser: "ada" }, "");
  const hers = [
    userScope({ baseUrl: "/jupyter/user/ada/gpu/", hubUser: "ada" }, ""),
    userScope({ baseUrl: "/jupyter/user/ada/", appUrl: "voila/" }, ""),
    userScope({}, "/jupyter/user/ada/notebooks/play.ipynb"),
  ];
  expect(hers).toEqual([ada, ada, ada]);
  (await board(START, ada)).click(FIRST);
  for (const config of [
    { baseUrl: "/jupyter/user/ada/", hubUser: "bob" },
    { baseUrl: "/jupyter/user/ada:2/" },
    { baseUrl: "/other/user/ada/" },
    { baseUrl: "/" },
  ])
    expect((await board(START, userScope(config, ""))).kept()).toEqual([]);
});

test("a forbidden storage changes nothing but the advice", async () => {
  const refuse = () => {
    throw Error("forbidden");
  };
  Object.defineProperty(globalThis, "localStorage", { get: refuse, configurable: true });
  const { store, click, kept } = await board();
  click(FIRST);
  expect([kept(), actionsTo(store.place).join(" ")]).toEqual([[], FIRST]);
  expect(recoveryAdvice(store)).toBe("To go on, save the record, then run the cell again.");
});

test("damaged entries and other versions are passed over", async () => {
  const items = storage();
  const { click, kept } = await board();
  click(FIRST);
  const [key, text] = Object.entries(items)[0] as [string, string];
  const damaged = ["", "9 {", "9 null", "9 []", text.replace('"dark":null', '"dark":"x"')];
  for (const [index, damage] of damaged.entries()) items[key + index] = damage;
  items[key.replace(":1:", ":2:")] = text;
  click("a6-a5");
  expect(kept()).toEqual([`${FIRST} a6-a5`]);
  expect(items[key.replace(":1:", ":2:")]).toBe(text);
});

const texts = () =>
  new LocalStore<string>(
    "texts",
    "",
    (value) => typeof value === "string",
    (value) => value !== "unfinished",
  );
const ids = () =>
  texts()
    .list()
    .map(({ id }) => id);

test("the oldest entries make room, by count and by size", () => {
  for (let time = 1; time < 50; time++) texts().put(`${time}`, "x", time);
  expect([ids().length, ids()[0], ids().at(-1)]).toEqual([MAX_ENTRIES, "49", "20"]);
  for (const time of [50, 51, 52]) texts().put(`${time}`, "x".repeat(400_000), time);
  expect(ids().slice(0, 3)).toEqual(["52", "51", "49"]);
  expect(texts().put("huge", "x".repeat(MAX_CHARACTERS))).toBe(false);
  expect(ids()[0]).toBe("52");
});

test("what may not be dropped stays, however many entries follow it", () => {
  for (let time = 1; time < 90; time++)
    texts().put(`${time}`, time < 40 ? "unfinished" : "x", time);
  expect(ids().length).toBe(39 + MAX_ENTRIES);
  expect(texts().put("huge", "x".repeat(MAX_CHARACTERS - 100))).toBe(false);
  expect(ids().length).toBe(39 + MAX_ENTRIES);
});

test("a full storage gives up old entries only if that helps, and never another's", () => {
  const items = storage(100);
  items.other = "x".repeat(50);
  for (const time of [1, 2, 3]) texts().put(`${time}`, "x".repeat(20), time);
  expect(ids()).toEqual(["3", "2"]);
  expect(texts().put("4", "x".repeat(60))).toBe(false);
  expect([ids(), items.other.length]).toEqual([["3", "2"], 50]);
});

test("a list says how far a game got, and when", () => {
  const game = { turns: 1, result: "*" } as SavedGame;
  expect(progressText(game, 0, 59_000)).toBe("1 turn · just now");
  expect(progressText({ ...game, turns: 9, result: "0-1" }, 0, 7.3e6)).toBe(
    "9 turns · Light won · 2 hours ago",
  );
});
