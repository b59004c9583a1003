// Keeps in the browser each game that a person changes on a board.
// An entry is named after its record. So one game is listed once however many boards show it, and
// two tabs that take a game different ways end up with an entry each.
import type { GameData } from "../game/data";
import { SIDES } from "../game/pieces";
import { actionsTo } from "../game/places";
import { START } from "../game/rules";
import { newGame, type Place, type Tree } from "../game/tree";
import { writeRecord } from "../record/writer";
import type { Store, ViewState } from "../store";
import type { Command, Side } from "../wire";
import { isVoila, pageConfig, visitor } from "./host";
import { isKeptGame, type KeptGame } from "./kept-game";
import { digest, type Entry, Shelf } from "./shelf";

/** Writing waits this long, so that it is never between a click and its paint. */
const DELAY_MS = 250;
/** These commands leave the game as it is. */
const LOOKING = /^(analysis|layer|hint|export|pause|flip|go|ping|chapter|practise|next)$/;
/** These bring a game that is worth keeping as it comes. */
const BRINGING = /^(open|continue)$/;
const LEAVING = ["pagehide", "visibilitychange"];

const idOf = (game: GameData) => digest(writeRecord(game));
const keepers = new WeakMap<Store, Keeper>();

/** One game, for as long as it is on the board. */
interface Stay {
  tree: Tree;
  place: Place;
  state: ViewState;
  flipped: boolean;
  isAhead: boolean;
  isTouched: boolean;
  /** For a game from a saved notebook: whether the browser has it as it went on. */
  hasLongerKept?: boolean;
  /** The game as it came. */
  came: GameData;
  /** The entry that the next write replaces. */
  id?: string;
  origin?: string;
  /** The last that was written, as JSON. */
  written?: string;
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
  /** The entry of the game that Continue has asked for. */
  private asked?: Entry<KeptGame>;
  private timer?: number;

  constructor(
    private readonly store: Store,
    scope: string,
  ) {
    this.shelf = new Shelf("games", scope, isKeptGame);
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
    const { isTouched, isAhead, state } = this.identified(this.stay);
    if (state.puzzle || (state.file && !isAhead)) return "nothing needed";
    if (state.study && state.file) return "its record";
    if (isTouched) return this.isKeeping ? "continue" : "its record";
    if (!state.playing) return "nothing needed";
    return this.stay.hasLongerKept ? "continue" : "its record";
  }

  /** The entry of the game on the board, if it has one. */
  get currentId(): string | undefined {
    return this.stay.id;
  }

  list(): Entry<KeptGame>[] {
    return this.shelf.list();
  }

  /** What a new board offers: the last game of the same cell, or on an empty board of any. */
  offer(): Entry<KeptGame> | undefined {
    const { origin } = this.identified(this.stay);
    if (!this.isNew) return undefined;
    if (this.store.state.file) {
      // One chapter must not take the place of the whole study in its file.
      if (this.store.state.study) return undefined;
      const last = this.list().find(({ value }) => value.origin === origin);
      return last?.value.isAhead ? last : undefined;
    }
    const isEmpty = origin === idOf(newGame(START));
    return this.list().find(({ value }) => isEmpty || value.origin === origin);
  }

  async resume(entry: Entry<KeptGame>): Promise<boolean> {
    const { record, actions, dark, light, flipped } = entry.value;
    this.asked = entry;
    const isDone = await this.store.request({
      type: "continue",
      ...{ record, actions, dark, light, flipped },
    });
    if (!isDone) this.asked = undefined;
    return isDone;
  }

  remove(id: string): void {
    if (id === this.stay.id) this.stay.isTouched = false;
    this.shelf.remove(id);
  }

  restore({ id, value, time }: Entry<KeptGame>): void {
    if (id === this.stay.id) this.stay.isTouched = true;
    this.shelf.put(id, value, id, time);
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
    const [isTouched, { id, value } = {}] = [this.isBringing, this.asked];
    [this.isBringing, this.asked] = [false, undefined];
    const known = isTouched && !this.store.state.file ? { origin: value?.origin } : {};
    const came = this.store.tree.data();
    return { ...this.standing(), isTouched, came, id: isTouched ? id : undefined, ...known };
  }

  /** Finds whether the game was already kept when it came, as it is after a page reload. */
  private identified(stay: Stay): Stay {
    if (stay.origin) return stay;
    const { came, state } = stay;
    const id = idOf(came);
    const kept = this.shelf.get(id);
    if (kept) stay.id ??= id;
    if (kept && !stay.isTouched) stay.written = JSON.stringify(kept);
    // Without a file, only a game that is still being played there can have outlived its page.
    stay.isTouched ||= Boolean(kept) && state.playing && !state.file;
    // Running the cell of a reopened notebook would destroy the only copy of its game.
    const isSaved = !stay.isTouched && this.store.link === "gone" && wasPlayed(state);
    stay.hasLongerKept = isSaved && this.list().some(({ value }) => hasTurnsOf(value, stay.tree));
    const isRescued = isSaved && !stay.hasLongerKept;
    stay.isTouched ||= isRescued;
    // A computer that begins may have done so before the board was drawn.
    const isOpening =
      Object.keys(came.nodes).length === 2 &&
      state.players[stay.tree.start.side].choice !== "human";
    const begun = isOpening || isRescued ? idOf({ ...newGame(came.start), tags: came.tags }) : id;
    stay.origin = state.file ? digest(state.file) : stay.isTouched && kept ? kept.origin : begun;
    return stay;
  }

  private writeSoon(): void {
    if (this.timer !== undefined) return;
    this.timer = setTimeout(this.flush, DELAY_MS);
    for (const name of LEAVING) globalThis.addEventListener?.(name, this.flush, true);
  }

  private write(stay: Stay): void {
    if (!stay.isTouched || stay.state.puzzle) return;
    const game = keptGame(stay);
    const [id, text] = [digest(game.record), JSON.stringify(game)];
    if (text === stay.written) return;
    if (id === idOf(newGame(START))) {
      // An opening that was taken back is forgotten. A whole game that was deleted is not.
      if (stay.id && (this.shelf.get(stay.id)?.turns ?? 0) < 2) this.shelf.remove(stay.id);
      stay.id = undefined;
    } else if (id !== stay.id && this.shelf.get(id)) {
      // Another game has been here before. Its entry serves both, and stays when this one goes on.
      if (stay.id) this.shelf.remove(stay.id);
      this.isKeeping = this.shelf.put(id, game);
      stay.id = undefined;
    } else {
      this.isKeeping = this.shelf.put(id, game, stay.id);
      if (!this.isKeeping) return;
      stay.id = id;
    }
    stay.written = text;
    for (const watcher of this.watchers) watcher();
  }
}

function wasPlayed({ playing, players, file }: ViewState): boolean {
  return playing && !file && SIDES.some((side) => players[side].choice === "human");
}

function hasTurnsOf({ record }: KeptGame, tree: Tree): boolean {
  return tree.mainLine
    .slice(1)
    .every((turn) => record.includes(`${turn.number} ${turn.data.turn}`));
}

function keptGame({ tree, place, state, flipped, isAhead, origin = "" }: Stay): KeptGame {
  const player = (side: Side) => {
    const { choice } = state.players[side];
    return choice === "human" ? null : choice;
  };
  const name = (side: Side) =>
    tree.tags[side === "dark" ? "Dark" : "Light"] ?? state.players[side].name ?? "";
  return {
    record: writeRecord(tree.data()),
    actions: actionsTo(place).join(" "),
    dark: player("dark"),
    light: player("light"),
    flipped,
    names: SIDES.map((side) => name(side).slice(0, 80)),
    turns: tree.end.turn.ply,
    result: tree.result,
    origin,
    isAhead,
  };
}

/** Call it once, before any view is mounted. Stores with different scopes share no games. */
export function keepGames(store: Store, scope = visitor(pageConfig(), location.pathname)): Keeper {
  const keeper = new Keeper(store, scope);
  keepers.set(store, keeper);
  return keeper;
}

export function keeperOf(store: Store): Keeper | undefined {
  return keepers.get(store);
}

/** How to go on with the game once the kernel has gone. */
export function wayOn(store: Store): string {
  const again = isVoila() ? "reload the page" : "run the cell again";
  const steps = {
    "nothing needed": again,
    continue: `${again}, then press Continue`,
    "its record": `save the record, then ${again}`,
  };
  return `To go on, ${steps[keeperOf(store)?.wayBack ?? "its record"]}.`;
}
