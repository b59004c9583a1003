// What the browser keeps of a game, and how a list speaks of it.
import { SIDES } from "../game/pieces";
import { DRAW, WIN } from "../game/tree";
import type { Continue } from "../wire";

export interface KeptGame extends Omit<Continue, "type"> {
  /** Dark's and light's. A person with no name has an empty one. */
  names: string[];
  turns: number;
  result: string;
  /** Stands for the game that its board began with, so that the same cell offers it again. */
  origin: string;
  /** Whether some of it had not reached Python. */
  isAhead: boolean;
}

const RESULTS = { [WIN.dark]: "Dark won", [WIN.light]: "Light won", [DRAW]: "Drawn" };

export function isKeptGame(game: KeptGame): boolean {
  const texts = [game.record, game.actions, game.result, game.origin, ...game.names];
  const isPlayer = (player: unknown) =>
    player === null || player === "other" || Number.isInteger(player);
  return (
    texts.every((text) => typeof text === "string") &&
    SIDES.every((side) => isPlayer(game[side])) &&
    typeof game.flipped === "boolean" &&
    Number.isInteger(game.turns)
  );
}

export function whoPlayed({ names: [dark, light] }: KeptGame): string {
  return dark || light ? `${dark || "Dark"} – ${light || "Light"}` : "Two players";
}

/** Such as "12 turns · Dark won · 5 minutes ago". */
export function howFar({ turns, result }: KeptGame, time: number, now = Date.now()): string {
  const count = (number: number, unit: string) => `${number} ${unit}${number === 1 ? "" : "s"}`;
  const minutes = Math.floor((now - time) / 60_000);
  const hours = Math.floor(minutes / 60);
  const span =
    hours >= 24
      ? count(Math.floor(hours / 24), "day")
      : hours
        ? count(hours, "hour")
        : count(minutes, "minute");
  const parts = [count(turns, "turn"), RESULTS[result], minutes < 1 ? "just now" : `${span} ago`];
  return parts.filter(Boolean).join(" · ");
}
