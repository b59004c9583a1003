// Whose turn it is, and what to do next.
import { FACE_VIEW, face } from "../board/shapes";
import type { Controller } from "../controller";
import { attrs, button, capital, draw, h, type Part, setText, show, svg } from "../dom";
import { isOver, other } from "../game/pieces";
import type { PuzzleData, Side } from "../wire";

interface Prompt {
  title: string;
  text: string;
  side?: Side;
  action?: [label: string, act: () => void];
}

const SETUP_HELP = {
  select: "Click a piece, then its holes or a new square",
  dark: "Click an empty square to add a dark piece",
  light: "Click an empty square to add a light piece",
  remove: "Click a piece to remove it",
};

const TOOL_HELP = {
  arrow: "Click where the arrow starts, then where it ends",
  square: "Click a square to mark it",
  hole: "Click a piece, then the hole to mark",
};

function puzzlePrompt(ui: Controller, puzzle: PuzzleData): Prompt | undefined {
  const ask = (by: number) => () => ui.command({ type: "next", by });
  if (puzzle.status === "wrong" || puzzle.status === "unknown") {
    const title = puzzle.status === "wrong" ? "Not that way" : "Not proven";
    return { title, text: puzzle.message, action: ["Retry", ask(0)] };
  }
  if (puzzle.status === "checking")
    return { title: `${ui.store.state.thinking ?? "Checking"}…`, text: puzzle.message };
  if (puzzle.status !== "solved") return undefined;
  const action: Prompt["action"] = puzzle.index + 1 < puzzle.count ? ["Next", ask(1)] : undefined;
  return { title: "Solved", text: capital(puzzle.message), action };
}

function playPrompt(ui: Controller, title: string): Prompt {
  const { selected, confirming, scene } = ui;
  if (ui.mustPass) {
    const action: Prompt["action"] = ["Continue", () => ui.pass()];
    return { title: "You have no playable moves", text: "Press Enter to continue", action };
  }
  if (confirming) {
    const instead = () => {
      ui.select(confirming);
      ui.redraw();
    };
    const text = `Click ${confirming} again to confirm`;
    return { title: "Capture your own piece?", text, action: ["Select it", instead] };
  }
  if (scene.phase !== "move") {
    const which = scene.phase === "peg1" ? "first" : "second";
    const own = scene.pieces.get(ui.enlarged ?? "")?.side === scene.side;
    return { title, text: `Choose ${own ? "a hole" : "a piece"} for the ${which} peg` };
  }
  if (!selected) return { title, text: "Choose a piece to move" };
  const stuck = `${selected} cannot move: choose another piece`;
  return { title, text: ui.legalSquares.length ? `Choose a square for ${selected}` : stuck };
}

function promptFor(ui: Controller): Prompt {
  const { scene, store, setup } = ui;
  const { state } = store;
  const name = capital(scene.side);
  if (store.link === "gone")
    return { title: "The kernel is gone", text: "Save the record, then run the cell again" };
  if (store.link === "silent")
    return { title: "Waiting for Python", text: "The kernel is busy or gone" };
  if (setup) return { title: "Set up a position", text: setup.refusal || SETUP_HELP[setup.tool] };
  if (ui.tool)
    return {
      title: "Drawing",
      text: TOOL_HELP[ui.tool],
      action: ["Done", () => ui.set({ tool: undefined, sketch: undefined, enlarged: undefined })],
    };
  const puzzle = state.puzzle && puzzlePrompt(ui, state.puzzle);
  if (puzzle) return puzzle;
  if (isOver(scene)) {
    const captured = `${capital(other(scene.side))} is down to one piece`;
    const text = scene.phase === "capture" ? captured : "A full piece at two against two";
    return { title: `${name} wins`, text };
  }
  if (ui.declared) {
    const [title = "", ...reason] = ui.declared.split(": ");
    const side = state.result === "1-0" ? "dark" : state.result === "0-1" ? "light" : undefined;
    const action: Prompt["action"] = ["Play on", () => ui.command({ type: "playon" })];
    return {
      title,
      text: capital(reason.join(": ")),
      side,
      action: store.editable ? action : undefined,
    };
  }
  const title = `${name}'s turn`;
  const pause = (on: boolean) => () => ui.command({ type: "pause", on });
  if (ui.isLive && state.thinking) {
    const watched = state.players[other(scene.side)].choice !== "human";
    return {
      title,
      text: `${state.thinking}…`,
      action: watched ? ["Pause", pause(true)] : undefined,
    };
  }
  if (ui.isLive && state.paused && !ui.selected && !ui.enlarged) {
    return { title, text: "The computer is paused", action: ["Resume", pause(false)] };
  }
  if (ui.canAct) return playPrompt(ui, state.puzzle ? state.puzzle.goal : title);
  const { turn, step } = store.place;
  const last = turn.parent
    ? `After ${turn.number} ${turn.actions.slice(0, step).join(" ")}`
    : "The start";
  return { title, text: last };
}

export function prompt(ui: Controller): Part {
  const piece = svg("svg", { viewBox: FACE_VIEW });
  const [title, text, last] = [h("strong"), h("span"), h("span", "ew-unseen")];
  let act = () => {};
  const action = button("", () => act());
  action.classList.add("ew-primary");
  const status = attrs(h("div", "ew-words", last, title, " ", text), { role: "status" });
  const el = h("div", "ew-prompt", piece, status, action);
  return {
    el,
    update() {
      const now = promptFor(ui);
      const side = now.side ?? ui.scene.side;
      const { turn, step } = ui.store.place;
      draw(piece, face({ side, pegs: [side === "dark" ? "N" : "S"] }, ui.store.flipped));
      attrs(el, {
        "data-side": side,
        "data-busy": ui.isLive && ui.store.state.thinking ? "" : null,
      });
      const passed = turn.parent && step === turn.actions.length && ui.scene.phase === "move";
      setText(last, passed && ui.store.editable ? `After ${turn.data.turn}: ` : "");
      setText(title, now.title);
      setText(text, now.text);
      show(action, now.action);
      setText(action, now.action?.[0] ?? "");
      act = now.action?.[1] ?? act;
    },
  };
}
