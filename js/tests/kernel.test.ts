// How a board learns what has become of its kernel, in hosts that tell it much or nothing.
import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import { watchKernel } from "../src/backends/kernel";
import { RemoteStore } from "../src/backends/remote";
import { START } from "../src/game/rules";
import type { Request } from "../src/wire";
import { startPython } from "./bridge";

const python = startPython();
afterAll(() => python.stop());
beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("document", new EventTarget());
});
afterEach(() => vi.useRealTimers());

function signal<Value>() {
  const slots = new Set<(sender: unknown, value: Value) => void>();
  return {
    slots,
    connect: slots.add.bind(slots),
    disconnect: slots.delete.bind(slots),
    emit(value: Value) {
      for (const slot of slots) slot(null, value);
    },
  };
}

async function board({ isTold = true, thinking = null as string | null } = {}) {
  const sent: Request[] = [];
  const store = new RemoteStore((request) => sent.push(request));
  const { view } = await python.ask({ start: START });
  store.receive(view[0], { ...view[1], thinking }, view[2]);
  const comms: Record<string, object> = { board: {} };
  const kernel = {
    status: "idle",
    statusChanged: signal<string>(),
    connectionStatusChanged: signal<string>(),
    requestCommInfo: async () => ({ content: { comms } }),
  };
  const lifetime = new AbortController();
  const widget = { manager: isTold ? { kernel } : undefined, id: "board", askForState: vi.fn() };
  watchKernel(store, widget, lifetime.signal);
  async function deliver() {
    for (const request of sent.splice(0)) {
      const { view } = await python.ask({ request });
      store.receive(view[0], view[1], view[2]);
    }
  }
  return { store, sent, kernel, comms, lifetime, deliver, widget };
}

test("what was played while the connection was down arrives when it is back", async () => {
  const { store, sent, kernel, deliver } = await board();
  kernel.connectionStatusChanged.emit("connecting");
  store.request({ type: "play", actions: "c1-c2" });
  sent.length = 0;
  await vi.advanceTimersByTimeAsync(6000);
  expect(store.connection).toBe("gone");
  kernel.connectionStatusChanged.emit("connected");
  await vi.advanceTimersByTimeAsync(0);
  await deliver();
  expect([store.connection, store.unconfirmed, store.place.turn.data.turn]).toEqual([
    "ready",
    0,
    "c1-c2",
  ]);
});

test("a kernel that answers but no longer knows the board is gone, and not busy", async () => {
  const { store, comms } = await board();
  delete comms.board;
  store.request({ type: "play", actions: "c1-c2" });
  await vi.advanceTimersByTimeAsync(2000);
  expect(store.connection).toBe("gone");
});

test("an idle kernel is never called busy, and is asked again for what was lost", async () => {
  const { store, sent, widget, deliver } = await board();
  store.request({ type: "play", actions: "c1-c2" });
  sent.length = 0;
  await vi.advanceTimersByTimeAsync(2000);
  expect([store.connection, store.isKernelBusy]).toEqual(["silent", false]);
  await deliver();
  await vi.advanceTimersByTimeAsync(60_000);
  expect([store.connection, store.unconfirmed, sent]).toEqual(["ready", 0, []]);
  expect(widget.askForState).toHaveBeenCalledOnce();
});

test("a busy kernel is called so for as long as it is, and is not pestered", async () => {
  const { store, sent, kernel } = await board();
  const become = (status: string) => {
    kernel.status = status;
    kernel.statusChanged.emit(status);
  };
  become("busy");
  store.request({ type: "play", actions: "c1-c2" });
  await vi.advanceTimersByTimeAsync(60_000);
  expect([store.connection, store.isKernelBusy, sent.length]).toEqual(["silent", true, 1]);
  become("idle");
  expect(store.isKernelBusy).toBe(false);
});

test("where the host tells nothing, a computer that stays silent is asked after, once", async () => {
  const { store, sent } = await board({ isTold: false, thinking: "Thinking" });
  await vi.advanceTimersByTimeAsync(3_600_000);
  expect([store.connection, sent.map(({ command }) => command.type)]).toEqual(["silent", ["ping"]]);
});

test("an idle board asks only when the person comes back to the page", async () => {
  const { sent } = await board({ isTold: false });
  await vi.advanceTimersByTimeAsync(3_600_000);
  expect(sent).toEqual([]);
  document.dispatchEvent(new Event("visibilitychange"));
  expect(sent.length).toBe(1);
});

test("a closed board lets go of the kernel", async () => {
  const { kernel, lifetime, sent } = await board({ thinking: "Thinking" });
  lifetime.abort();
  await vi.advanceTimersByTimeAsync(60_000);
  const held = kernel.statusChanged.slots.size + kernel.connectionStatusChanged.slots.size;
  expect([held, sent]).toEqual([0, []]);
});
