// A write-up or a study: the author's games, in which a reader may try any turn.
import type { GameData } from "../game/data";
import { actionsOf } from "../game/pieces";
import { parsePosition, play, Refusal } from "../game/rules";
import type { Place } from "../game/tree";
import { readRecord } from "../record/reader";
import type { Command } from "../wire";
import { readBook } from "./book";
import type { WriteUpData } from "./data";
import type { EngineSource } from "./engine-source";
import { GameStore } from "./game-store";
import type { Link } from "./link";
import type { CommandType } from "./page-store";

const COMMANDS: CommandType[] = [
  ...(["play", "line", "undo", "redo", "chapter"] as const),
  ...(["analysis", "layer", "hint", "review", "practise"] as const),
];

export class ReadingStore extends GameStore {
  private readonly games: GameData[];

  constructor(engine: EngineSource, { kind, record }: WriteUpData) {
    super(engine);
    if (kind === "study") {
      const book = readBook(record);
      this.games = book.chapters.map(({ game }) => game);
      this.openBook(book);
    } else {
      this.games = [readRecord(record)];
      this.session = this.sessionOf(this.game);
      this.session.place = this.tree.root.end;
    }
  }

  /** Whether the place is one that the reader made. */
  get hasStrayed(): boolean {
    const { turn, step } = this.place;
    const authors = this.game.nodes[turn.id];
    return !authors || step > actionsOf(authors.turn).length;
  }

  /** Goes to where the reader left the author's game, and clears the tries. Undo has them. */
  returnToAuthor(): void {
    const [before, actions] = [this.tree, actionsOf(this.path)];
    this.session.open(this.game, before.key);
    const [{ turn, step }] = this.followed(actions);
    // The same move with other pegs left the author's line at the start of that turn.
    this.session.place = step < turn.actions.length && turn.parent ? turn.parent.end : turn.end;
  }

  linkHere(): Link {
    return { actions: this.path, flipped: this.flipped, index: this.opened?.index };
  }

  follow({ record, actions = "", flipped = this.flipped, index = 0 }: Link): void {
    const game = record === undefined && this.games[index];
    if (!game) throw new Refusal("it is for another game");
    play(parsePosition(game.start), actionsOf(actions));
    if (this.opened) this.openChapter(index);
    // A question takes its reader to its start when it is first drawn.
    this.notify();
    const [place, rest] = this.followed(actionsOf(actions));
    this.session.place = place;
    if (rest.length) this.carryOut({ type: "play", actions: rest.join(" ") }, place);
    this.flipped = flipped;
  }

  protected commands(): CommandType[] {
    return COMMANDS;
  }

  protected override carryOut(command: Command, place: Place): void {
    // The author's turns stay the game, and at its end a line is only one more thing to try.
    const isTry = command.type === "play" || command.type === "line";
    super.carryOut(
      isTry ? { type: "play", actions: command.actions, aside: true } : command,
      place,
    );
  }

  private get game(): GameData {
    return this.games[this.opened?.index ?? 0] as GameData;
  }
}
