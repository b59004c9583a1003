// The entry of a write-up: the same board, reading a game from the page itself.
import type { GameData, Snapshot } from "./protocol";
import { Store } from "./store";
import { mount } from "./view";

const data = document.getElementById("eigen-game")?.textContent ?? "";
const { tree, game } = JSON.parse(data) as { tree: Snapshot; game: GameData };
const host = document.getElementById("eigen-replay") as HTMLElement;
const human = { choice: "human", name: null } as const;
const store = new Store();

store.receive(
  { ...tree, serial: 0, epoch: 0 },
  {
    ...game,
    epoch: 0,
    changes: {},
    revision: 0,
    jumps: 0,
    place: [0, 0],
    live: [0, 0],
    guide: null,
    canUndo: false,
    canRedo: false,
    players: { dark: human, light: human },
    thinking: null,
    paused: false,
    analysis: false,
    layer: null,
    reviewing: null,
    notice: null,
    answers: {},
  },
  {},
);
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
