// Brings a page to life: its board, and the few controls that only a page has.
import { CornerUpLeft } from "lucide";
import { attrs, button, enable, h, type Part, setText, show } from "../dom";
import { keepGames } from "../keeping/keeper";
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
    case "study":
      return new ReadingStore(engine, data);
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

/** A study's table of contents leads to the printed chapters. Here, it turns the board to them. */
function joinContents(store: PageStore, board: HTMLElement): void {
  const links = [...document.querySelectorAll<HTMLElement>(".contents a")];
  const mark = () => {
    for (const [index, link] of links.entries()) {
      attrs(link, { "aria-current": index === store.state.study?.index ? "page" : null });
    }
  };
  for (const [index, link] of links.entries()) {
    link.onclick = (event) => {
      event.preventDefault();
      store.request({ type: "chapter", index });
      scrollTo(0, 0);
      board.focus({ preventScroll: true });
    };
    if (link.getAttribute("href") === location.hash) link.click();
  }
  store.listen(mark);
  mark();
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
  if (store instanceof PlayStore) keepGames(store, "pages");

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
  joinContents(store, board);
  // A notebook may hold many boards, so only a page of its own starts the engine unasked.
  if (data.engine) setTimeout(() => store.engine.prepare());
}
