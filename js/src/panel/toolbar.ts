// The buttons under the board.
import {
  ArrowUpDown,
  BookOpen,
  ChevronsLeft,
  ChevronsRight,
  Lightbulb,
  Maximize,
  Redo2,
  RotateCcw,
  SquarePlus,
  Undo2,
} from "lucide";
import type { Controller } from "../controller";
import { attrs, button, enable, h, iconButton, type Part, press, setText, show } from "../dom";
import { saveButton } from "../drawers/more";

export function toolbar(ui: Controller): Part {
  const { store } = ui;
  const undo = iconButton("Undo", () => ui.command({ type: "undo" }), Undo2);
  const redo = iconButton("Redo", () => ui.command({ type: "redo" }), Redo2);
  const fresh = iconButton("New game", () => ui.command({ type: "new" }), SquarePlus);
  const retry = iconButton("Start again", () => ui.command({ type: "next", by: 0 }), RotateCcw);
  const flip = iconButton("Flip", () => store.flip(), ArrowUpDown);
  const present = iconButton("Present", () => ui.set({ presenting: !ui.presenting }), Maximize);
  const hint = button("Hint", () => ui.command({ type: "hint" }), Lightbulb);
  const rules = button("Rules", () => ui.set({ showsRules: true }), BookOpen);
  const analysis = button("Analysis", () =>
    ui.command({ type: "analysis", on: !store.state.analysis }),
  );
  const save = saveButton(ui);
  attrs(analysis, { role: "switch" }).prepend(h("i", "ew-switch"));
  for (const each of [hint, rules, analysis, save]) each.classList.add("ew-plain");
  const el = h(
    "div",
    "ew-toolbar",
    undo,
    redo,
    fresh,
    retry,
    flip,
    present,
    h("span", "ew-gap"),
    hint,
    analysis,
    save,
    rules,
  );
  return {
    el,
    update() {
      const { state, editable } = store;
      for (const each of [undo, redo, fresh, analysis]) show(each, editable && !state.puzzle);
      show(retry, state.puzzle);
      show(hint, editable);
      show(save, !editable);
      enable(undo, state.canUndo && !ui.setup);
      enable(redo, state.canRedo && !ui.setup);
      enable(fresh, !ui.setup);
      enable(hint, ui.canAct && !ui.setup);
      press(present, ui.presenting);
      attrs(analysis, { "aria-checked": state.analysis });
    },
  };
}

/** The puzzle's name, between the buttons that go to the others of its set. */
export function puzzleBar(ui: Controller): Part {
  const previous = iconButton(
    "Previous puzzle",
    () => ui.command({ type: "next", by: -1 }),
    ChevronsLeft,
  );
  const next = iconButton("Next puzzle", () => ui.command({ type: "next", by: 1 }), ChevronsRight);
  const title = h("span", "ew-gap");
  const el = h("div", "ew-puzzle", previous, title, next);
  return {
    el,
    update() {
      const { puzzle } = ui.store.state;
      show(el, puzzle);
      if (!puzzle) return;
      setText(title, puzzle.title);
      for (const each of [previous, next]) show(each, puzzle.count > 1);
      enable(previous, puzzle.index > 0);
      enable(next, puzzle.index + 1 < puzzle.count);
    },
  };
}
