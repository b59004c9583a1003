// What the view says about a node and about a step of the replay.
import { capital, percent } from "../format";
import { isOver } from "../game/pieces";
import { positionOf, type Search, type SearchNode, turnOf } from "./model";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function reward(search: Search, value: number): string {
  // Stepping back and forth leaves rounding errors in the sums.
  const clean = Number(value.toFixed(9));
  return search.data.shares ? percent(clean) : `${Number(clean.toPrecision(3))}`.replace("-", "−");
}

export function valueText(search: Search, node: SearchNode): string {
  if (!search.isMonteCarlo) return search.hasReturned(node) ? node.value : "?";
  return `${node.visits.toLocaleString("en")} · ${reward(search, node.rewards / node.visits)}`;
}

export function nameOf(node: SearchNode): string {
  return node.parent ? turnOf(node) || "…" : "Start";
}

export function skippedText(node: SearchNode): string {
  return node.skipped > 0 ? `${node.skipped.toLocaleString("en")} skipped` : "cut off";
}

export function facts(search: Search, node: SearchNode): string[] {
  const position = positionOf(node);
  const task = isOver(position) ? "has won" : position.phase === "move" ? "to move" : "to peg";
  const said = [`${capital(position.side)} ${task}, at depth ${node.depth}.`];
  if (search.isMonteCarlo) {
    const mean = reward(search, node.rewards / node.visits);
    const side = positionOf(search.root).side;
    return [...said, `${counted(node.visits, "visit")}, in which ${side} scored ${mean}.`];
  }
  if (node.window) said.push(`Called with ${node.window}.`);
  if (!search.hasReturned(node)) return [...said, "Still being searched."];
  const below = node.size > 1 ? `, from ${counted(node.size - 1, "position")} below` : "";
  if (node.value) said.push(`Its value is ${node.value}${below}.`);
  if (node.skipped > 0) said.push(`Cut off: ${counted(node.skipped, "turn")} not searched.`);
  if (node.skipped < 0) said.push("Cut off: no other turn here could matter.");
  return said;
}

export function stepText(search: Search): string {
  const { current, step, last, isMonteCarlo } = search;
  const [at, all] = [step + 1, last + 1].map((count) => count.toLocaleString("en"));
  const name = current.parent ? nameOf(current) : "the start";
  if (isMonteCarlo) {
    const scored = reward(search, search.data.playouts[step]?.[1] ?? 0);
    return `Playout ${at} of ${all}: from ${name}, it scored ${scored}`;
  }
  const value = current.value || "no value";
  const returned = `${name} returns ${value}${current.skipped ? ", cut off" : ""}`;
  return `Step ${at} of ${all}: ${search.hasReturned(current) ? returned : `search ${name}`}`;
}
