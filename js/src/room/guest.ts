// The entry of a guest's page: a heading, and the board or a lobby's waiting room.
import type { Extras } from "../controller/controller";
import { attrs, h, setText, show } from "../dom";
import { capital } from "../format";
import type { Store } from "../store";
import { mount } from "../view";
import type { GuestMessage, News, Parting, Standing } from "../wire";
import { choiceButton, entrancePage, nameBox } from "./entrance";
import { roomExtras, scratchExtras } from "./guest-controls";
import { ENGINE_NAME, GuestStore } from "./guest-store";
import { ScratchStore } from "./scratch-store";
import { here, RoomSocket } from "./socket";
import { PARTINGS, pollWords, RECONNECTING } from "./words";

/** A socket that answers nothing for this long, after the board's own patience, is dead. */
const QUIET_MS = 2500;

let standing: Standing | undefined;
let parting: Parting | undefined;
let store: GuestStore | undefined;
let unmount = () => {};
let quiet: number | undefined;
let engine: Promise<void> | undefined;
let unsentName: GuestMessage | undefined;

const [title, detail, ownName] = [h("h1"), h("span"), nameBox()];
const header = h("header", "", title, detail, ownName);
const knocking = h("span");
const consent = (label: string, accepts: boolean) =>
  choiceButton(label, () => send({ type: "consent", number: standing?.knocker ?? 0, accepts }));
const knock = h("aside", "ew-knock", knocking, consent("Allow", true), consent("Refuse", false));
const entrance = entrancePage(send);
const host = h("div");
ownName.placeholder = "Name";
document.body.append(h("main", "", attrs(knock, { role: "alert" }), header, entrance.el, host));

const socket = new RoomSocket({ hear, change });

/** A name that is given while the room is out of reach is sent when it is back. */
function send(message: GuestMessage): void {
  const isSent = socket.send(message);
  if (message.type === "name") unsentName = isSent ? undefined : message;
}

ownName.onchange = () => ownName.value.trim() && send({ type: "name", name: ownName.value });
ownName.onkeydown = ({ key }) => key === "Enter" && ownName.blur();

function hear(news: News): void {
  const before = standing;
  standing = news.standing ?? standing;
  parting = undefined;
  const isAtGame = ["player", "voter", "watcher"].includes(standing?.role ?? "");
  const isNextGame = standing?.inLobby && news.snapshot && news.snapshot.game !== store?.tree.key;
  if (store && (!isAtGame || isNextGame || standing?.side !== before?.side)) {
    unmount();
    [store, unmount] = [undefined, () => {}];
  }
  if (store) {
    store.hear(news);
    if (!store.unconfirmed) store.setConnection("ready");
  } else if (isAtGame && news.snapshot) showBoard(news);
  if (standing?.hints) fetchEngine();
  draw(news);
}

function showBoard(news: News): void {
  store = new GuestStore((sent) => socket.send(sent));
  store.hear({ ...news, standing });
  draw();
  store.listen(watchForSilence);
  showGame(store);
}

function showGame(game: GuestStore): void {
  const trouble = () => (parting ? PARTINGS[parting] : RECONNECTING);
  replaceBoard(
    game,
    roomExtras(game, trouble, () => showScratch(game)),
  );
}

function showScratch(game: GuestStore): void {
  const scratch = new ScratchStore(game);
  const unlisten = game.listen(() => scratch.notify());
  const leave = () => {
    unlisten();
    showGame(game);
  };
  replaceBoard(scratch, scratchExtras(game, leave));
}

function replaceBoard(shown: Store, extras: Extras): void {
  unmount();
  unmount = mount(host, shown, extras);
  (host.firstElementChild as HTMLElement).focus({ preventScroll: true });
}

function change(isOpen: boolean, why?: Parting): void {
  if (isOpen) {
    store?.resend();
    if (unsentName) send(unsentName);
  } else {
    parting = why ?? parting;
    if (store) {
      store.isOut = socket.isOut;
      store.connection = "silent";
      store.notify();
    }
  }
  draw();
}

function watchForSilence(): void {
  if (store?.connection !== "silent" || !socket.isOpen) {
    clearTimeout(quiet);
    quiet = undefined;
  } else {
    quiet ??= setTimeout(() => {
      quiet = undefined;
      socket.open();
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

function draw(news: News = {}): void {
  show(header, store);
  show(entrance.el, !store);
  show(knock, standing?.knocker && socket.isOpen);
  setText(knocking, `Device ${standing?.knocker} asks for your seat. Is it yours?`);
  if (store) drawHeader(store);
  else entrance.draw(socket.isOpen ? standing : undefined, parting && PARTINGS[parting], news);
}

function drawHeader({ standing, poll }: GuestStore): void {
  const { role, side, name, isOpponentAway, canRename } = standing;
  const words = { player: `You play ${side}`, voter: `${capital(side ?? "")}’s team` };
  setText(title, role === "player" || role === "voter" ? words[role] : "Watching");
  const away = isOpponentAway && store?.state.result === "*" ? "Opponent away" : "";
  setText(detail, poll ? pollWords(poll) : away);
  ownName.readOnly = !canRename;
  if (document.activeElement !== ownName && !unsentName) ownName.value = name;
}

// A phone that wakes may hold a socket that the room has long given up.
document.addEventListener("visibilitychange", () => document.hidden || store?.ping());
draw();
