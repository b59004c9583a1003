// A write-up: the author's game, in which a reader may try any turn.
import type { GameData } from "../game/data";
import { actionsOf } from "../game/pieces";
import { play } from "../game/rules";
import type { Place } from "../game/tree";
import { readRecord } from "../record/reader";
import type { Command } from "../wire";
import type { EngineSource } from "./engine-source";
import { GameStore } from "./game-store";
import type { Link } from "./link";
import type { CommandType } from "./page-store";

export class ReadingStore extends GameStore {
  private readonly game: GameData;

  constructor(engine: EngineSource, record: string) {
    super(engine);
    this.game = readRecord(record);
    this.session = this.sessionOf(this.game);
    this.session.place = this.tree.root.end;
  }

  /** Whether the place is one that the reader made. */
  get hasStrayed(): boolean {
    const { turn, step } = this.place;
    const authors = this.game.nodes[turn.id];
    return !authors || step > actionsOf(authors.turn).length;
  }

  /** Goes to where the reader left the author's game, and clears the tries. Undo has them. */
  returnToAuthor(): void {
    const actions = actionsOf(this.path);
    this.session.open(this.game);
    this.session.place = this.followed(actions)[0];
  }

  linkHere(): Link {
    return { actions: this.path, flipped: this.flipped };
  }

  follow({ actions = "", flipped = false }: Link): void {
    play(this.tree.start, actionsOf(actions));
    const [place, rest] = this.followed(actionsOf(actions));
    this.session.place = place;
    if (rest.length) this.carryOut({ type: "play", actions: rest.join(" ") }, place);
    this.flipped = flipped;
  }

  protected commands(): CommandType[] {
    return ["play", "line", "undo", "redo", "analysis", "layer", "hint", "review"];
  }

  protected override carryOut(command: Command, place: Place): void {
    // The author's turns stay the game, and at its end a line is only one more thing to try.
    const isTry = command.type === "play" || command.type === "line";
    super.carryOut(
      isTry ? { type: "play", actions: command.actions, aside: true } : command,
      place,
    );
  }
}
