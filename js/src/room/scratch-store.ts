// A guest's scratch line. It is played on a copy of the game, so the room never hears of it.
import { addressOf, resolve } from "../game/places";
import { type Place, Tree } from "../game/tree";
import { AT_REST } from "../page/page-store";
import { LocalSession } from "../session/local";
import { type Settings, Store } from "../store";
import type { Command } from "../wire";
import type { GuestStore } from "./guest-store";

/** The store of the board on which a guest tries turns for both sides, while `game` goes on. */
export class ScratchStore extends Store {
  constructor(readonly game: GuestStore) {
    super();
    const tree = new Tree(game.tree.key, game.tree.data());
    this.session = new LocalSession(tree);
    this.session.place = resolve(tree, addressOf(game.place)) ?? tree.end;
    this.isStandalone = true;
    [this.flipped, this.state, this.clockReadAt] = [game.flipped, game.state, game.clockReadAt];
    this.notify();
  }

  override get hasGuests(): boolean {
    return true;
  }

  request(command: Command, place: Place = this.place): Promise<boolean> {
    const tried = command.type === "play" ? { ...command, tried: true } : command;
    const outcome = this.tryLocally(tried, place);
    this.notify();
    return Promise.resolve(outcome === "done");
  }

  protected settings(): Settings {
    const { canUndo, canRedo } = this.session;
    const { clock } = this.game.state;
    return { ...AT_REST, canUndo, canRedo, clock, allowed: ["play", "undo", "redo"] };
  }
}
