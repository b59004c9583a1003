// Writes a game as an `.eigen` record, letter for letter as Python's `dumps` does.
import type { GameData } from "../game/data";
import { HOLES } from "../game/geometry";
import { count, other, parsePieces, replay, SIDES } from "../game/pieces";
import type { NodeData, Notes, Side } from "../wire";
import { escapeText, writeProse } from "./escapes";

export const FORMAT_VERSION = 1;
export const USUAL_START =
  "a1:N b1:N c1:N d1:N e1:N f1:N / a6:S b6:S c6:S d6:S e6:S f6:S / dark move";
export const COMMAND_OPENER = /\[(?=%(?:before|cal|csl|eval)(?![\p{L}\p{N}_]))/giu;
const DEEPEST_INDENT = 8;

export function tagLine(name: string, value: string): string {
  return `[${name} "${escapeText(value).replace(/[\\"]/g, "\\$&")}"]\n`;
}

function writeText(text: string): string {
  return writeProse(text).replace(COMMAND_OPENER, "&lbrack;");
}

function writeAfter({ comment, arrows, marks, commands }: Notes): string {
  const shapes = (name: string, list: (string | null)[][], joint: string) => {
    const words = list.map(([from, to, pen]) => {
      return `${pen?.[0]?.toUpperCase()}${from}${to ? joint + to : ""}`;
    });
    return words.length ? `[%${name} ${words.join()}]` : "";
  };
  const parts = [
    writeText(comment),
    shapes("cal", arrows, ""),
    shapes("csl", marks, ":"),
    commands,
  ];
  const inside = parts.filter(Boolean).join(" ");
  return inside && `{${inside}}`;
}

/** The side that has won on the board after these turns. */
function winnerAfter(start: string, turns: string[], first: Side): Side | undefined {
  if (start.endsWith("wins")) return first;
  const pieces = replay(parsePieces(start), turns.join(" ").split(" "));
  const mover = turns.length % 2 ? first : other(first);
  const hasFull = (side: Side) =>
    [...pieces.values()].some((piece) => piece.side === side && piece.pegs.length === HOLES.length);
  const isEnding = SIDES.every((side) => count(pieces, side) === 2);
  return [mover, other(mover)].find(
    (side) => count(pieces, other(side)) < 2 || (isEnding && hasFull(side)),
  );
}

export function writeRecord({ start, tags, nodes }: GameData): string {
  const node = (id: number) => nodes[id] as NodeData;
  const first = start.includes("light") ? "light" : "dark";
  const mainTurns: string[] = [];
  let end = node(0);
  let text = end.notes ? end.notes.glyph + writeAfter(end.notes) : "";
  // What is left to write, last first: a turn, its ply, its depth and whether it opens a variation.
  const stack: ([NodeData, number, number, boolean] | ")")[] = [[end, 0, 0, false]];
  for (let entry = stack.pop(); entry; entry = stack.pop()) {
    if (entry === ")") {
      text += entry;
      continue;
    }
    const [data, ply, depth, opens] = entry;
    const { parent, children, turn, notes } = data;
    if (children[0] !== undefined) stack.push([node(children[0]), ply + 1, depth, false]);
    if (parent === null) continue;
    if (!depth) {
      end = data;
      mainTurns.push(turn);
    }
    const half = ply + Number(first === "light");
    const after = notes && writeAfter(notes);
    text += `\n${"  ".repeat(Math.min(depth, DEEPEST_INDENT))}${opens ? "(" : depth ? " " : ""}`;
    if (notes?.before) text += `{[%before] ${writeText(notes.before)}} `;
    text += `${Math.ceil(half / 2)}${half % 2 ? "." : "..."} ${turn}${notes?.glyph ?? ""}`;
    if (after) text += ` ${after}`;
    if (opens) continue;
    for (const id of node(parent).children.slice(1).reverse()) {
      stack.push(")", [node(id), ply, depth + 1, true]);
    }
  }
  const winner = winnerAfter(start, mainTurns, first);
  const result = winner ? (winner === "dark" ? "1-0" : "0-1") : (end.declared?.result ?? "*");
  const header = Object.entries(tags);
  if (end.declared?.termination != null) header.push(["Termination", end.declared.termination]);
  header.push(["Result", result]);
  if (start !== USUAL_START) header.push(["Position", start]);
  header.push(["Format", `${FORMAT_VERSION}`]);
  return `${header.map((tag) => tagLine(...tag)).join("")}\n${`${text}\n${result}`.trimStart()}\n`;
}
