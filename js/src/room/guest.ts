// The entry of a guest's page: a heading, and the board or a lobby's waiting room.
import { attrs, capital, h, setText, show } from "../dom";
import { mount } from "../view";
import type { News, Parting, Standing } from "../wire";
import { Connection, here } from "./connection";
import { roomExtras } from "./guest-controls";
import { ENGINE_NAME, GuestStore } from "./guest-store";
import { PARTINGS, pollWords, RECONNECTING } from "./words";

const NAME_LENGTH = 40;
/** A socket that answers nothing for this long, after the board's own patience, is dead. */
const QUIET_MS = 2500;

let standing: Standing | undefined;
let parting: Parting | undefined;
let store: GuestStore | undefined;
let unmount = () => {};
let quiet: number | undefined;
let engine: Promise<void> | undefined;
let unsentName: string | undefined;

const nameBox = () =>
  attrs(h("input"), {
    "aria-label": "Your name",
    placeholder: "Your name",
    maxlength: NAME_LENGTH,
    autocomplete: "given-name",
    enterkeyhint: "go",
  });
const [title, detail, ownName] = [h("h1"), h("span"), nameBox()];
const header = h("header", "", title, detail, ownName);
const [greeting, message, newName] = [h("h1"), attrs(h("p"), { "aria-live": "polite" }), nameBox()];
const form = h("form", "", newName, h("button", "", "Join"));
const porch = h("section", "ew-porch", greeting, message, form);
const host = h("div");
ownName.placeholder = "Name";
document.body.append(h("main", "", header, porch, host));

const connection = new Connection({ hear, change });

function rename(name: string): void {
  unsentName = connection.send({ type: "name", name }) ? undefined : name;
}

form.onsubmit = (event) => {
  event.preventDefault();
  rename(newName.value);
};
ownName.onchange = () => ownName.value.trim() && rename(ownName.value);
ownName.onkeydown = ({ key }) => key === "Enter" && ownName.blur();

function hear(news: News): void {
  standing = news.standing ?? standing;
  parting = undefined;
  if (standing?.role === "unnamed" || standing?.role === "waiting") {
    unmount();
    store = undefined;
  } else if (store) {
    store.hear(news);
    if (!store.unconfirmed) store.setLink("ready");
  } else if (news.snapshot) sitDown(news);
  if (standing?.hints) fetchEngine();
  draw(news.refusal);
}

function sitDown(news: News): void {
  store = new GuestStore((sent) => connection.send(sent));
  store.hear({ ...news, standing });
  draw();
  const trouble = () => (parting ? PARTINGS[parting] : RECONNECTING);
  unmount = mount(host, store, roomExtras(store, trouble));
  store.listen(watchForSilence);
  (host.firstElementChild as HTMLElement).focus({ preventScroll: true });
}

function change(isOpen: boolean, why?: Parting): void {
  if (isOpen) {
    store?.resend();
    if (unsentName) rename(unsentName);
  } else {
    parting = why ?? parting;
    if (store) {
      store.isOut = why === "removed";
      store.link = "silent";
      store.notify();
    }
  }
  draw();
}

function watchForSilence(): void {
  if (store?.link !== "silent" || !connection.isOpen) {
    clearTimeout(quiet);
    quiet = undefined;
  } else {
    quiet ??= setTimeout(() => {
      quiet = undefined;
      connection.open();
    }, QUIET_MS);
  }
}

function fetchEngine(): void {
  engine ??= fetch(`${here()}/engine`).then(async (response) => {
    if (!response.ok) throw new Error(response.statusText);
    const script = h("script", "", await response.text());
    document.body.append(attrs(script, { type: "text/plain", "data-eigen-engine": ENGINE_NAME }));
  });
  engine.then(
    () => {
      if (!store || store.hasEngine) return;
      store.hasEngine = true;
      store.notify();
    },
    () => {
      engine = undefined;
    },
  );
}

function draw(refusal?: string): void {
  show(header, store);
  show(porch, !store);
  if (store) drawHeader(store);
  else drawPorch(refusal);
}

function drawHeader({ standing, poll }: GuestStore): void {
  const { role, side, name, isOpponentAway } = standing;
  const words = { player: `You play ${side}`, voter: `${capital(side ?? "")}’s team` };
  setText(title, role === "player" || role === "voter" ? words[role] : "Watching");
  const away = isOpponentAway && store?.state.result === "*" ? "Your opponent is not here" : "";
  setText(detail, poll ? pollWords(poll) : away);
  if (document.activeElement !== ownName && !unsentName) ownName.value = name;
}

function drawPorch(refusal?: string): void {
  const isHere = connection.isOpen && standing;
  const asksName = isHere && standing?.role === "unnamed";
  const wasAsking = !form.hidden;
  show(form, asksName);
  if (asksName && !wasAsking) newName.focus();
  setText(greeting, isHere && standing?.name ? `Hello, ${standing.name}` : "Eigenstate");
  const usual = asksName
    ? "Give your name, and you will get an opponent."
    : "Waiting for an opponent…";
  setText(message, parting ? PARTINGS[parting] : isHere ? (refusal ?? usual) : "Connecting…");
}

// A phone that wakes may hold a socket that the room has long given up.
document.addEventListener("visibilitychange", () => document.hidden || store?.ping());
draw();
