// A controller over a store that carries commands out by itself, with no page and no Python.
import { Controller, type Extras } from "../src/controller/controller";
import { START } from "../src/game/rules";
import { newGame, type Place, Tree } from "../src/game/tree";
import { LocalSession } from "../src/session/local";
import { type Settings, Store } from "../src/store";
import type { Command } from "../src/wire";

export const [FIRST, REPLY] = ["c1-c2 c2:NE d1:NN", "d6-d5 d5:SW d5:SE"];

const human = { choice: "human", name: null } as const;

export class TestStore extends Store {
  sent: Command[] = [];
  isWaiting = false;
  given: Partial<Settings> = {};

  override get waiting(): boolean {
    return this.isWaiting;
  }

  async request(command: Command, place: Place = this.place): Promise<boolean> {
    this.sent.push(command);
    const outcome = this.tryLocally(command, place);
    this.notify();
    return outcome === "done";
  }

  /** As if the session had sent these. */
  tell(settings: Partial<Settings>): void {
    Object.assign(this.given, settings);
    this.notify();
  }

  protected settings(): Settings {
    const idle = { thinking: null, layer: null, reviewing: null, notice: null };
    const off = { canUndo: false, canRedo: false, paused: false, analysis: false };
    const allowed = "play draw annotate undo next pause playon".split(" ");
    return { ...idle, ...off, players: { dark: human, light: human }, allowed, ...this.given };
  }
}

export function board(start = START, actions = "", extras: Extras = {}) {
  const store = new TestStore();
  store.session = new LocalSession(new Tree("game", newGame(start)));
  if (actions) store.session.apply({ type: "play", actions });
  const ui: Controller = new Controller(store, () => ui.prepare(), extras);
  store.listen(() => {
    ui.prepare();
    ui.resume();
  });
  store.notify();
  const click = (...squares: string[]) => {
    for (const square of squares) ui.clickSquare(square);
  };
  const turns = () => store.tree.mainLine.slice(1).map((node) => node.data.turn);
  return { store, ui, click, turns };
}
