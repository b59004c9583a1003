// What guests are told of a room.
import { capital } from "../format";
import type { OfferData, Parting, Poll } from "../wire";

export const PARTINGS: Record<Parting, string> = {
  removed: "Your host has removed you, so this link no longer lets you in.",
  outdated: "This link no longer lets you in. Ask your host for a new one.",
  moved: "Your host has given your seat to another device.",
  closed: "The host has closed the room. This page goes on by itself if it opens again.",
  full: "The room is full. This page keeps trying.",
  "too fast": "That was too much at once. Reconnecting…",
  replaced: "This seat is open in too many other tabs. Reload to use this one.",
  malformed: "This page and the room do not understand each other. Reload it.",
};

export const RECONNECTING = "Reconnecting… What you play is kept, and sent when the room is back.";

export function offerWords({ side, kind }: OfferData, name = capital(side)): string {
  return kind === "draw" ? `${name} offers a draw` : `${name} asks to take a turn back`;
}

/** "2½". */
export function pointsText(points: number): string {
  return points % 1 ? `${Math.floor(points) || ""}½` : `${points}`;
}

export function pointsWords(points: number): string {
  return `${pointsText(points)} ${points > 0 && points <= 1 ? "point" : "points"}`;
}

export function pollWords({ voted, voters, secondsLeft }: Poll): string {
  return `${secondsLeft === null ? "" : `${secondsLeft} s · `}${voted} of ${voters} voted`;
}
