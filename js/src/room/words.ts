// What guests are told of a room.
import { capital } from "../dom";
import type { OfferData, Parting, Poll } from "../wire";

export const PARTINGS: Record<Parting, string> = {
  removed: "This link no longer lets you in. Ask your host for a new one.",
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

export function pollWords({ voted, voters, secondsLeft }: Poll): string {
  return `${secondsLeft === null ? "" : `${secondsLeft} s · `}${voted} of ${voters} voted`;
}
