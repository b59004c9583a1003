// Brings a page to life: its board, and the few controls that only a page has.
import { CornerUpLeft } from "lucide";
import { attrs, button, enable, h, type Part, setText, show } from "../dom";
import { mount } from "../view";
import type { PageData } from "./data";
import { EngineSource } from "./engine-source";
import { joinNotebook } from "./frame";
import type { PageStore } from "./page-store";
import { PlayStore } from "./play-store";
import { Progress } from "./progress";
import { PuzzleStore } from "./puzzle-store";
import { ReadingStore } from "./reading-store";
import { followLinks, linkControls } from "./sharing";
import { summary } from "./summary";

function storeFor(data: PageData, engine: EngineSource): PageStore {
  switch (data.kind) {
    case "play":
      return new PlayStore(engine, data);
    case "puzzles":
      return new PuzzleStore(engine, data, new Progress(data.id));
    case "writeup":
      return new ReadingStore(engine, data.record);
  }
}

function wayBack(store: ReadingStore): Part {
  const el = button(
    "Back to the author’s line",
    () => store.attempt(() => store.returnToAuthor()),
    CornerUpLeft,
  );
  el.classList.add("way-back");
  return { el, update: () => enable(el, store.hasStrayed) };
}

function engineWarning({ engine }: PageStore): Part {
  const el = attrs(h("p", "warning"), { "aria-live": "polite" });
  return {
    el,
    update() {
      setText(el, engine.failure);
      show(el, engine.failure);
    },
  };
}

/** Stepping works wherever the reader last clicked, unless that was somewhere to type. */
function passKeysTo(board: HTMLElement): void {
  document.addEventListener("keydown", (event) => {
    const target = event.target as Element;
    if (board.contains(target) || target.closest("input,textarea")) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (!/^(ArrowLeft|ArrowRight|Home|End)$/.test(event.key)) return;
    event.preventDefault();
    board.dispatchEvent(new KeyboardEvent("keydown", { key: event.key, shiftKey: event.shiftKey }));
  });
}

export function start(): void {
  const data: PageData = JSON.parse(document.getElementById("eigen-data")?.textContent ?? "");
  const page = document.getElementById("eigen-page") as HTMLElement;
  const store = storeFor(data, new EngineSource(data.engine));
  const [controls, host] = [h("div", "controls"), h("div")];
  const parts: Part[] = [];
  const add = (parent: Element, part: Part) => {
    parts.push(part);
    parent.append(part.el);
  };
  store.isStandalone = !data.framed;
  store.engine.onFailure = () => store.notify();
  store.notify();

  (document.querySelector("header") ?? page).append(controls);
  if (store instanceof ReadingStore) add(controls, wayBack(store));
  if (data.framed) joinNotebook();
  else {
    const [copy, box] = linkControls(store);
    controls.append(copy);
    page.append(box);
  }
  add(page, engineWarning(store));
  page.append(host);
  if (store instanceof PuzzleStore) add(page, summary(store, data.title));
  mount(host, store);
  store.listen(() => {
    for (const part of parts) part.update();
  });
  store.notify();
  document.body.classList.add("plays");

  const board = host.firstElementChild as HTMLElement;
  passKeysTo(board);
  if (data.framed) return;
  board.focus({ preventScroll: true });
  followLinks(store);
  // A notebook may hold many boards, so only a page of its own starts the engine unasked.
  if (data.engine) setTimeout(() => store.engine.prepare());
}
