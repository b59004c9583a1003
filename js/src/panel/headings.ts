// The bar at the head of the panel, for a set of tasks or for a study's chapters.
import { ChevronsLeft, ChevronsRight, Pencil, X } from "lucide";
import type { Controller } from "../controller/controller";
import { attrs, choice, h, iconButton, type Part, setText, show, whenChanged } from "../dom";
import { control, updateAll } from "./controls";

const isBare = true;

export function taskBar(ui: Controller): Part {
  const task = () => ui.store.state.puzzle ?? { index: 0, count: 0 };
  const previous = control(
    ui,
    "Previous puzzle",
    { type: "next", by: -1 },
    { icon: ChevronsLeft, isBare, enabled: () => task().index > 0 },
  );
  const next = control(
    ui,
    "Next puzzle",
    { type: "next", by: 1 },
    { icon: ChevronsRight, isBare, enabled: () => task().index + 1 < task().count },
  );
  const leave = control(
    ui,
    "Back to the game",
    { type: "practise", side: null },
    { icon: X, isBare },
  );
  const [title, progress] = [h("b"), h("small")];
  const el = h(
    "div",
    "ew-task",
    previous.el,
    h("span", "ew-gap", title, progress),
    next.el,
    leave.el,
  );
  return {
    el,
    update() {
      const { puzzle } = ui.store.state;
      show(el, puzzle);
      if (!puzzle) return;
      const { index, count, solved } = puzzle;
      updateAll([previous, next, leave]);
      setText(attrs(title, { title: puzzle.title }), puzzle.title);
      setText(progress, count > 1 ? `${index + 1} of ${count}, ${solved} solved` : "");
      if (count < 2) for (const each of [previous, next]) show(each.el, false);
    },
  };
}

export function chapterBar(ui: Controller): Part {
  const study = () => ui.store.state.study ?? { index: 0, chapters: [] };
  const by = (step: number) => () => ({ type: "chapter", index: study().index + step }) as const;
  const previous = control(ui, "Previous chapter", by(-1), {
    icon: ChevronsLeft,
    isBare,
    enabled: () => study().index > 0,
  });
  const next = control(ui, "Next chapter", by(1), {
    icon: ChevronsRight,
    isBare,
    enabled: () => study().index + 1 < study().chapters.length,
  });
  const list = choice([], (value) => ui.command({ type: "chapter", index: Number(value) }));
  const edit = iconButton(
    "Edit chapters",
    () => ui.drawers.open(ui.drawers.current === "Chapters" ? undefined : "Chapters"),
    Pencil,
  );
  const el = h(
    "div",
    "ew-task",
    previous.el,
    attrs(list, { "aria-label": "Chapter" }),
    next.el,
    edit,
  );
  const whenRenamed = whenChanged();
  return {
    el,
    update() {
      const { store } = ui;
      const isShown = store.state.study && !store.state.puzzle;
      show(el, isShown);
      if (!isShown) return;
      const titles = study().chapters.map(({ title }, index) => `${index + 1}. ${title}`);
      updateAll([previous, next]);
      whenRenamed(titles.join("\n"), () =>
        list.replaceChildren(...titles.map((title, index) => new Option(title, `${index}`))),
      );
      if (!store.waiting) list.value = `${study().index}`;
      list.title = store.state.study?.title ?? "";
      list.disabled = !store.can("chapter");
      show(
        attrs(edit, { "aria-expanded": ui.drawers.current === "Chapters" }),
        store.can("editchapter") && !ui.playback.presenting,
      );
    },
  };
}
