// The entry of a write-up: the same board, reading a game from the page itself.
import type { GameData } from "./game/data";
import { Tree } from "./game/tree";
import { LocalSession } from "./session/local";
import { type Settings, Store } from "./store";
import { mount } from "./view";

const human = { choice: "human", name: null } as const;

class ReplayStore extends Store {
  request = async () => false;

  protected settings(): Settings {
    const idle = { thinking: null, layer: null, reviewing: null, notice: null };
    const off = { canUndo: false, canRedo: false, paused: false, analysis: false };
    return { ...idle, ...off, players: { dark: human, light: human }, allowed: [] };
  }
}

const data = document.getElementById("eigen-game")?.textContent ?? "";
const { tree, game } = JSON.parse(data) as Record<"tree" | "game", GameData>;
const host = document.getElementById("eigen-replay") as HTMLElement;
const store = new ReplayStore();
store.isStandalone = true;
store.session = new LocalSession(new Tree("", { ...tree, tags: game.tags }));
store.go(store.tree.root.end);
mount(host, store);
document.body.classList.add("replays");

const board = host.firstElementChild as HTMLElement;
board.focus({ preventScroll: true });
// The page holds nothing else to type in, so stepping works wherever the reader last clicked.
document.addEventListener("keydown", (event) => {
  if (event.target === document.body && /^(ArrowLeft|ArrowRight|Home|End)$/.test(event.key)) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    board.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
  }
});
