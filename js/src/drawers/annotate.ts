// Comments, glyphs, drawing, and the shape of the tree.
import { ArrowUp, ArrowUpToLine, CircleDot, MoveUpRight, Replace, Square, Trash2 } from "lucide";
import { look } from "../board/shapes";
import type { Controller, DrawingTool } from "../controller";
import { attrs, button, capital, enable, h, iconButton, type Part, press, row, show } from "../dom";
import type { Pen } from "../wire";
import { bindText } from "./text-field";

const GLYPHS = {
  "!!": "Brilliant",
  "!": "Good",
  "!?": "Interesting",
  "?!": "Dubious",
  "?": "Mistake",
  "??": "Blunder",
};

export function annotateDrawer(ui: Controller): Part {
  const notes = () => ui.store.place.turn.data.notes;
  const box = (label: string, rows: number) =>
    attrs(h("textarea"), { "aria-label": label, placeholder: label, rows });
  const [before, after] = [box("Comment before the turn", 1), box("Comment after the turn", 2)];
  const refreshers = [
    bindText(
      ui,
      before,
      () => notes()?.before ?? "",
      (text) => ({ type: "annotate", note: "comment_before", text }),
    ),
    bindText(
      ui,
      after,
      () => notes()?.comment ?? "",
      (text) => ({ type: "annotate", note: "comment", text }),
    ),
  ];

  const glyphs = Object.entries(GLYPHS).map(([glyph, name]) => {
    const toggle = () =>
      ui.command({ type: "annotate", note: "glyph", text: notes()?.glyph === glyph ? "" : glyph });
    return [
      glyph,
      attrs(button(glyph, toggle), { "aria-label": `${name} (${glyph})`, title: name }),
    ] as const;
  });

  const tool = (name: DrawingTool, label: string, shapes: typeof Square) => {
    const toggle = () => {
      ui.clear();
      ui.set({ tool: ui.tool === name ? undefined : name });
    };
    return [name, iconButton(label, toggle, shapes)] as const;
  };
  const tools = [
    tool("arrow", "Draw an arrow", MoveUpRight),
    tool("square", "Mark a square", Square),
    tool("hole", "Mark a hole", CircleDot),
  ];
  const pens = (Object.keys(look.pen) as Pen[]).map((pen) => {
    const el = iconButton(capital(pen), () => ui.set({ pen }), [
      ["circle", { cx: 12, cy: 12, r: 9, fill: look.pen[pen], stroke: "none" }],
    ]);
    return [pen, el] as const;
  });

  const promote = iconButton("Promote variation", () => ui.command({ type: "promote" }), ArrowUp);
  const main = iconButton("Make main line", () => ui.command({ type: "mainline" }), ArrowUpToLine);
  const correct = button("Correct", () => ui.command({ type: "correct" }), Replace);
  const remove = iconButton("Delete from here", () => ui.command({ type: "delete" }), Trash2);
  correct.title = "Put this turn in place of the one that was played, and keep the later turns";
  correct.classList.add("ew-plain");
  const controls = (list: (readonly [string, HTMLElement])[]) => list.map(([, el]) => el);

  return {
    el: h(
      "div",
      "ew-annotate",
      before,
      after,
      row(...controls(glyphs)),
      row(...controls(tools), ...controls(pens)),
      row(promote, main, correct, remove),
    ),
    update() {
      const { turn } = ui.store.place;
      for (const refresh of refreshers) refresh();
      show(before, turn.parent);
      for (const [glyph, el] of glyphs) {
        press(el, notes()?.glyph === glyph);
        enable(el, turn.parent);
      }
      for (const [name, el] of tools) press(el, ui.tool === name);
      for (const [pen, el] of pens) press(el, ui.pen === pen);
      for (const el of [promote, main]) enable(el, ui.store.tree.mainLine[turn.ply] !== turn);
      enable(correct, turn.parent && turn.parent.next !== turn);
      enable(remove, turn.parent);
    },
  };
}
