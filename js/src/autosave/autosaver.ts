// Keeps in the browser each game that a person changes on a board.
// A game has one entry, under an id that it keeps through Continue and through links. An entry is
// replaced only by a later state of its game, so a game that is taken two ways gets a second one.

import { isVoila, pageConfig, visitor } from "../backends/jupyter";
import { counted } from "../format";
import { SIDES } from "../game/pieces";
import { actionsTo } from "../game/places";
import { START } from "../game/rules";
import { type Place, type Tree, UNFINISHED } from "../game/tree";
import type { Link } from "../record/link";
import { writeRecord } from "../record/writer";
import type { Store, ViewState } from "../store";
import type { Command, Continue, Side } from "../wire";
import { digest, type Entry, newId, Shelf } from "./local-store";
import { type BoardId, holds, isKeptGame, isSameBoard, type KeptGame } from "./saved-game";

/** Writing waits this long, so that it is never between a click and its paint. */
const DELAY_MS = 250;
/** These commands leave the game as it is. */
const LOOKING = /^(analysis|layer|hint|export|pause|flip|go|ping|chapter|practise|next)$/;
/** These bring a game that is worth keeping as it comes. */
const BRINGING = /^(open|continue)$/;
const LEAVING = ["pagehide", "visibilitychange"];
const MAX_KEYS = 8;

const keepers = new WeakMap<Store, Keeper>();

/** One game, for as long as it is on the board. */
interface Stay {
  tree: Tree;
  place: Place;
  state: ViewState;
  flipped: boolean;
  isAhead: boolean;
  /** Whether it is to be kept. */
  isTouched: boolean;
  /** Its record as it came, until that has been looked for among the entries. */
  came?: string;
  id: string;
  /** The record that its entry had when this board last read or wrote it. */
  seen?: string;
  /** The last entry that was written, as JSON. */
  written?: string;
  /** The turns of its entry, if that has gone further than the game as it came. */
  longer?: number;
}

export interface KeeperOptions {
  /** Stores with different scopes share no games. */
  scope?: string;
  /** The cells that the notebook has now, where the host tells. */
  cells?: () => string[] | undefined;
}

export class Keeper {
  /** Each is called after a write. */
  readonly watchers = new Set<() => void>();
  /** False while the storage refuses the game. */
  isKeeping = true;

  private readonly shelf: Shelf<KeptGame>;
  private readonly first: Stay;
  private stay: Stay;
  private command: Command | undefined;
  private isBringing = false;
  /** The game that Continue or a link has asked for. */
  private asked?: Pick<Stay, "id" | "seen">;
  private timer?: number;

  constructor(
    private readonly store: Store,
    private readonly board: BoardId,
    private readonly options: KeeperOptions,
  ) {
    const scope = options.scope ?? visitor(pageConfig(), location.pathname);
    this.shelf = new Shelf("games", scope, isKeptGame, ({ result }) => result !== UNFINISHED);
    this.first = this.stay = this.arrive();
    store.listen(() => this.hear());
    this.writeSoon();
  }

  /** Whether the board is as its cell made it. */
  get isNew(): boolean {
    return this.stay === this.first && !this.stay.isTouched && this.store.can("continue");
  }

  /** What would bring the game back after its cell is run again. */
  get wayBack(): "nothing needed" | "continue" | "its record" {
    const { isTouched, isAhead, state, longer } = this.identified(this.stay);
    if (state.puzzle || (state.file && !isAhead)) return "nothing needed";
    if (state.study && state.file) return "its record";
    if (isTouched) return this.isKeeping ? "continue" : "its record";
    if (longer !== undefined) return "continue";
    return state.playing ? "its record" : "nothing needed";
  }

  /** The turns of the game on the board as it went on, if the browser has more of it. */
  get longer(): number | undefined {
    return this.identified(this.stay).longer;
  }

  /** The id of the game on the board, whether or not it has an entry. */
  get currentId(): string {
    return this.identified(this.stay).id;
  }

  list(): Entry<KeptGame>[] {
    return this.shelf.list();
  }

  /** What a new board offers: the last game that was played on the same board. */
  offer(): Entry<KeptGame> | undefined {
    const { state, tree } = this.identified(this.stay);
    if (!this.isNew || (state.file && state.study)) return undefined;
    const [record, cells] = [writeRecord(tree.data()), this.options.cells?.()];
    const last = this.list().find(({ value: { board, origin } }) =>
      board ? isSameBoard(board, this.board, cells) : origin === digest(state.file ?? record),
    );
    const isNews = last?.value.record !== record && (!state.file || last?.value.isAhead);
    return isNews ? last : undefined;
  }

  /** Goes on with a kept game, as it is now: it may have gone on in another tab. */
  resume({ id, value }: Entry<KeptGame>): Promise<boolean> {
    const { record, actions, dark, light, flipped } = this.shelf.get(id) ?? value;
    this.asked = { id, seen: record };
    return this.store.request({ type: "continue", record, actions, dark, light, flipped });
  }

  /** The command that opens a link's game as the one that it is, with the reader's side up. */
  expect(link: Link & { record: string }): Continue {
    const { record, actions = "", dark = null, light = null, game = newId(), toPlay } = link;
    const flipped = this.shelf.get(game)?.flipped ?? (toPlay ? toPlay === "light" : link.flipped);
    this.asked = { id: game };
    return { type: "continue", record, actions, dark, light, flipped: flipped ?? false };
  }

  remove(id: string): void {
    if (id === this.stay.id) this.stay.isTouched = false;
    this.shelf.remove(id);
  }

  restore({ id, value, time }: Entry<KeptGame>): void {
    if (id === this.stay.id) this.stay.isTouched = true;
    this.shelf.put(id, value, time);
  }

  /** Writes now what is waiting. */
  readonly flush = (): void => {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const name of LEAVING) globalThis.removeEventListener?.(name, this.flush, true);
    this.write(this.identified(this.stay));
  };

  private hear(): void {
    const { lastCommand, tree } = this.store;
    const isAsked = lastCommand !== this.command && !LOOKING.test(lastCommand?.type ?? "go");
    this.command = lastCommand;
    if (isAsked) this.isBringing = BRINGING.test(lastCommand?.type ?? "");
    if (isAsked && lastCommand?.type !== "continue") this.asked = undefined;
    if (tree.key !== this.stay.tree.key) {
      this.flush();
      this.stay = this.arrive();
      this.writeSoon();
    }
    Object.assign(this.stay, this.standing());
    // A game that is only being left has not been touched.
    this.stay.isTouched ||= isAsked && !this.isBringing;
    if (this.stay.isTouched) this.writeSoon();
  }

  private standing() {
    const { tree, place, state, flipped, unconfirmed } = this.store;
    return { tree, place, state, flipped, isAhead: unconfirmed > 0 };
  }

  private arrive(): Stay {
    const isTouched = this.isBringing || Boolean(this.asked);
    const stay = {
      ...this.standing(),
      isTouched,
      came: this.store.record(),
      id: newId(),
      ...this.asked,
    };
    [this.isBringing, this.asked] = [false, undefined];
    return stay;
  }

  /** Finds the entry of a game that was kept before it came, as it is after a page reload. */
  private identified(stay: Stay): Stay {
    const { came, tree, state } = stay;
    if (came === undefined) return stay;
    stay.came = undefined;
    const entries = this.list();
    const isItsOwn = ({ id, value }: Entry<KeptGame>) =>
      id === stay.id || value.keys?.includes(tree.key);
    const isAlike = ({ value }: Entry<KeptGame>) =>
      stay.isTouched
        ? value.record === came
        : !value.keys && Boolean(tree.root.next) && holds(value.record, came);
    const kept = entries.find(isItsOwn) ?? entries.find(isAlike);
    if (!kept) {
      // Running the cell of a reopened notebook would destroy the only copy of its game.
      stay.isTouched ||= this.store.link === "gone" && wasPlayed(state);
      return stay;
    }
    stay.id = kept.id;
    if (holds(came, kept.value.record)) {
      stay.seen = kept.value.record;
      // Without a file, only a game that is still being played there can have outlived its page.
      stay.isTouched ||= state.playing && !state.file;
    } else if (holds(kept.value.record, came)) stay.longer = kept.value.turns;
    return stay;
  }

  private writeSoon(): void {
    if (this.timer !== undefined) return;
    this.timer = setTimeout(this.flush, DELAY_MS);
    for (const name of LEAVING) globalThis.addEventListener?.(name, this.flush, true);
  }

  private write(stay: Stay): void {
    if (!stay.isTouched || stay.state.puzzle) return;
    const game = keptGame(stay, this.board);
    const text = JSON.stringify(game);
    if (text === stay.written) return;
    let stored = this.shelf.get(stay.id);
    if (stored && !this.mayReplace(stay, stored, game)) {
      if (holds(stored.record, game.record)) return;
      [stay.id, stored] = [newId(), undefined];
    }
    const { root, startText } = stay.tree;
    if (!root.next && !root.data.notes && startText === START) {
      // An opening that was taken back is forgotten. A whole game that was deleted is not.
      if (stored && stored.turns < 2) this.shelf.remove(stay.id);
      else if (stored) stay.id = newId();
    } else {
      const keys = [...new Set([stay.tree.key, ...(stored?.keys ?? [])])].slice(0, MAX_KEYS);
      if (!this.put(stay.id, { ...game, keys })) return;
    }
    [stay.written, stay.seen, stay.longer] = [text, game.record, undefined];
    for (const watcher of this.watchers) watcher();
  }

  /** Two tabs on one kernel show one game, so either may take back what the other wrote. */
  private mayReplace(stay: Stay, stored: KeptGame, game: KeptGame): boolean {
    const isOneLiveGame = stored.keys?.[0] === stay.tree.key && this.store.link !== "gone";
    const isKnown = stored.record === stay.seen || (isOneLiveGame && stay.longer === undefined);
    return isKnown || holds(game.record, stored.record);
  }

  private put(id: string, game: KeptGame): boolean {
    const wasKeeping = this.isKeeping;
    this.isKeeping = this.shelf.put(id, game);
    if (wasKeeping && !this.isKeeping && this.list().length) {
      const advice = "Save its record, or remove some games under More.";
      this.store.say(`This browser has no room to keep the game. ${advice}`, true);
      this.store.notify();
    }
    return this.isKeeping;
  }
}

function wasPlayed({ playing, players, file }: ViewState): boolean {
  return playing && !file && SIDES.some((side) => players[side].choice === "human");
}

function keptGame({ tree, place, state, flipped, isAhead }: Stay, board: BoardId): KeptGame {
  const player = (side: Side) => {
    const { choice } = state.players[side];
    return choice === "human" ? null : choice;
  };
  // Whoever is chosen after the end did not play.
  const chosen = (side: Side) => (tree.result === UNFINISHED && state.players[side].name) || "";
  const name = (side: Side) => tree.tags[side === "dark" ? "Dark" : "Light"] ?? chosen(side);
  return {
    record: writeRecord(tree.data()),
    actions: actionsTo(place).join(" "),
    dark: player("dark"),
    light: player("light"),
    flipped,
    names: SIDES.map((side) => name(side).slice(0, 80)),
    turns: tree.end.turn.ply,
    result: tree.result,
    origin: "",
    board,
    isAhead,
  };
}

/** Call it once, before any view is mounted. */
export function keepGames(store: Store, board: BoardId, options: KeeperOptions = {}): Keeper {
  const keeper = new Keeper(store, board, options);
  keepers.set(store, keeper);
  return keeper;
}

export function keeperOf(store: Store): Keeper | undefined {
  return keepers.get(store);
}

/** The sentence for a board that shows an earlier state of a kept game, or else nothing. */
export function longerGame(store: Store): string {
  const turns = keeperOf(store)?.longer;
  if (turns === undefined) return "";
  return `This browser keeps a longer game, of ${counted(turns, "turn")}. `;
}

/** How to go on with the game once the kernel has gone. */
export function wayOn(store: Store): string {
  const again = isVoila() ? "reload the page" : "run the cell again";
  const steps = {
    "nothing needed": again,
    continue: `${again}, then press Continue`,
    "its record": `save the record, then ${again}`,
  };
  return `${longerGame(store)}To go on, ${steps[keeperOf(store)?.wayBack ?? "its record"]}.`;
}

/** Says so, if the link that was just opened is from earlier in a kept game. */
export function sayIfOlder(store: Store): void {
  if (longerGame(store)) store.say(`${longerGame(store)}It is under More.`);
  store.notify();
}
