// A board to play on: against a friend or a level, with records in and out.
import type { GameData } from "../game/data";
import { actionsOf, positionText, SIDES } from "../game/pieces";
import { isSamePlace, positionAt } from "../game/places";
import { Refusal } from "../game/rules";
import { newGame, type Place } from "../game/tree";
import { RecordError } from "../record/errors";
import { readPosition } from "../record/notation";
import { isPosition, readRecord, readRecords } from "../record/reader";
import type { Command, Continue, Open } from "../wire";
import type { PlayData } from "./data";
import type { EngineSource } from "./engine-source";
import { GameStore } from "./game-store";
import type { Link } from "./link";
import type { CommandType } from "./page-store";

const COMMANDS: CommandType[] = [
  ...(["play", "line", "undo", "redo", "new", "open", "continue", "setup"] as const),
  ...(["annotate", "draw", "tag", "promote", "mainline", "delete", "correct"] as const),
  ...([
    "resign",
    "agree",
    "playon",
    "player",
    "pause",
    "analysis",
    "layer",
    "hint",
    "review",
  ] as const),
];

export class PlayStore extends GameStore {
  constructor(engine: EngineSource, { record, dark, light, flipped }: PlayData) {
    super(engine);
    this.session = this.sessionOf(readRecord(record));
    this.opponent.levels = { dark, light };
    this.flipped = flipped;
  }

  linkHere(): Link {
    const { flipped, path: actions } = this;
    return { record: this.record(), actions, ...this.opponent.levels, flipped };
  }

  follow({ record, actions = "", dark = null, light = null, flipped = false }: Link): void {
    if (record === undefined) throw new Refusal("it holds no game, so it is for another page");
    this.goOn({ type: "continue", record, actions, dark, light, flipped });
  }

  protected commands(): CommandType[] {
    return COMMANDS;
  }

  protected override carryOut(command: Command, place: Place): void {
    const { opponent, session } = this;
    const { side } = positionAt(place);
    const isComputers = session.isComputersTurn && !opponent.isPaused;
    if (command.type === "play" && isComputers && isSamePlace(place, session.live)) {
      throw new Refusal(`it is the computer's turn, as ${side}`);
    }
    if (command.type === "continue") this.goOn(command);
    else if (command.type === "open") this.open(command);
    else if (command.type === "setup")
      super.carryOut({ ...command, text: positionText(readPosition(command.text)) }, place);
    else super.carryOut(command, place);
    const isPaused = this.isPausedBy(command, session.isComputer(side));
    if (isPaused !== undefined) opponent.pause(isPaused);
    if (command.type === "setup" && command.analyse) this.insights.analysis = true;
  }

  /** Whether the levels wait after a command, if it has a say in that. */
  private isPausedBy(command: Command, wasForComputer: boolean): boolean | undefined {
    const { session } = this;
    switch (command.type) {
      case "new":
      case "open":
        return false;
      case "setup":
        return command.analyse;
      case "undo":
        return session.isComputer("dark") && session.isComputer("light");
      case "correct":
        return session.isComputersTurn || undefined;
      case "play":
        return command.aside || wasForComputer ? undefined : false;
      default:
        return undefined;
    }
  }

  private goOn({ record, actions, flipped, ...sides }: Continue): void {
    const { opponent, session } = this;
    session.open(readRecord(record));
    [session.place, session.playing] = [this.followed(actionsOf(actions))[0], true];
    for (const side of SIDES) {
      const level = sides[side];
      opponent.choose(side, level === "other" ? opponent.levels[side] : level);
    }
    this.flipped = flipped;
  }

  private open({ text = "", data }: Open): void {
    if (data === undefined && isPosition(text)) {
      this.session.open(newGame(positionText(readPosition(text))));
      return;
    }
    const [first] = readRecords(data === undefined ? { text } : { bytes: atob(data) });
    if (first instanceof RecordError) throw first;
    this.session.open(first as GameData);
  }
}
