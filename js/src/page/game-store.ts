// A page with a game on it: the reviews and the opponent that every such page may have.
import type { GameData } from "../game/data";
import { actionsTo, follow } from "../game/places";
import { type Place, Tree } from "../game/tree";
import { LocalSession } from "../session/local";
import type { Settings } from "../store";
import type { Command } from "../wire";
import { Opponent, playerOf } from "./opponent";
import { PageStore } from "./page-store";
import { Reviewer } from "./reviewer";

export abstract class GameStore extends PageStore {
  protected readonly opponent = new Opponent(this, this.engine);
  private readonly reviewer = new Reviewer(this, this.engine);

  /** The actions from the start to what is shown. */
  protected get path(): string {
    return actionsTo(this.place).join(" ");
  }

  /** How far the game has these actions from its start, and those that it lacks. */
  protected followed(actions: string[]): [Place, string[]] {
    let place = this.tree.root.end;
    for (const [index, action] of actions.entries()) {
      const next = follow(place, action);
      if (!next) return [place, actions.slice(index)];
      place = next;
    }
    return [place, []];
  }

  protected sessionOf(game: GameData): LocalSession {
    const session = new LocalSession(new Tree(`${Math.random()}`, game));
    session.isComputer = (side) => this.engine.isAvailable && this.opponent.levels[side] !== null;
    return session;
  }

  protected override sync(): void {
    this.opponent.sync(this.session);
    this.reviewer.sync(this.session);
  }

  protected override carryOut(command: Command, place: Place): void {
    if (command.type === "review") this.reviewer.switch(this.session, command.on);
    else if (command.type === "pause") this.opponent.pause(command.on);
    else if (command.type === "player") {
      this.opponent.choose(command.side, command.level);
      this.session.live = place;
    } else super.carryOut(command, place);
  }

  protected override settings(): Settings {
    const { opponent, session } = this;
    const player = (side: "dark" | "light") =>
      playerOf(session.isComputer(side) ? opponent.levels[side] : null);
    return {
      ...super.settings(),
      players: { dark: player("dark"), light: player("light") },
      thinking: opponent.activity,
      paused: opponent.isPaused && session.isComputersTurn,
      reviewing: this.reviewer.activity,
    };
  }
}
