// The engine's lines, and the bar that shows the chance to win.
import { ChartLine } from "lucide";
import type { Controller } from "../controller";
import {
  attrs,
  button,
  capital,
  chanceText,
  h,
  type Part,
  percent,
  setText,
  show,
  whenChanged,
} from "../dom";
import { isOver } from "../game/pieces";
import type { Line } from "../wire";

const LINES = 3;

export function reviewButton(ui: Controller): Part {
  const toggle = () => ui.command({ type: "review", on: !ui.store.state.reviewing });
  const el = button("", toggle, ChartLine);
  return {
    el,
    update: () =>
      setText(el.lastChild as Element, ui.store.state.reviewing ? "Stop review" : "Review game"),
  };
}

export function engineLines(ui: Controller): Part {
  const heading = h("span");
  const review = reviewButton(ui);
  const rows = Array.from({ length: LINES }, (_, index) => lineRow(ui, index));
  const el = h("div", "ew-lines", h("div", "ew-row", heading, review.el), ...rows.map((r) => r.el));
  return {
    el,
    update() {
      show(el, ui.store.state.analysis && !ui.setup);
      if (!ui.store.state.analysis) return;
      const { lines, busy } = ui.scene.insight;
      const depth = lines && `Depth ${lines.depth}${busy?.lines ? "…" : ", finished"}`;
      setText(
        heading,
        isOver(ui.scene)
          ? "The game is over"
          : (depth ?? `${busy?.lines ?? "Waiting for Python"}…`),
      );
      review.update();
      for (const each of rows) each.update();
    },
  };
}

function lineRow(ui: Controller, index: number): Part {
  const el = attrs(h("button", "ew-line"), { type: "button" });
  const whenNew = whenChanged();
  let line: Line | undefined;
  let isPointed = false;
  const turnsTo = (event: Event) =>
    line?.turns.slice(0, Number((event.target as HTMLElement).dataset.turns ?? 1));
  const leave = () => {
    isPointed = false;
    ui.set({ preview: undefined });
  };

  el.onpointerover = el.onfocus = (event: Event) => {
    isPointed = true;
    ui.set({ preview: turnsTo(event) });
  };
  el.onpointerleave = el.onblur = leave;
  el.onclick = (event) => {
    const turns = turnsTo(event);
    if (turns) ui.command({ type: "line", actions: turns.join(" ") });
  };

  return {
    el,
    update() {
      // A line holds still while it is previewed, so that a click adds what was seen.
      if (!(isPointed && ui.preview)) line = ui.scene.insight.lines?.lines[index];
      attrs(el, {
        "data-empty": line ? null : "",
        "aria-label": line ? null : "No line yet",
        title: line?.turns.join(",  ") ?? null,
      });
      whenNew(JSON.stringify(line), () => {
        if (!line) return el.replaceChildren();
        const { score, forced } = line;
        const leader = (forced ?? score - 0.5) >= 0 ? "dark" : "light";
        const chance = chanceText(leader === "dark" ? score : 1 - score);
        const title = `${capital(leader)}${forced ? ` wins in ${Math.abs(forced)}` : `'s chance to win: ${chance}`}`;
        const chip = attrs(h("b", `ew-${leader}`, forced ? `#${Math.abs(forced)}` : chance), {
          title,
        });
        const turns = line.turns.map((turn, i) =>
          attrs(h("span", "", turn), { "data-turns": i + 1 }),
        );
        el.replaceChildren(chip, ...turns);
      });
    },
  };
}

export function evaluationBar(ui: Controller): Part {
  const dark = h("div", "ew-dark");
  const el = attrs(h("div", "ew-bar ew-light", dark), { role: "img" });
  return {
    el,
    update() {
      const { place, state, flipped } = ui.store;
      const stored =
        place.step === place.turn.actions.length ? place.turn.data.notes?.evaluation : null;
      const won = isOver(ui.scene) ? Number(ui.scene.side === "dark") : undefined;
      const score = won ?? ui.scene.insight.lines?.lines[0]?.score ?? stored?.score;
      const label =
        score === undefined ? "No evaluation yet" : `Dark's chance to win: ${chanceText(score)}`;
      show(
        el,
        (state.analysis || ui.store.tree.root.data.notes?.evaluation || stored) && !ui.setup,
      );
      attrs(el, {
        "aria-label": label,
        title: label,
        "data-flipped": flipped ? "" : null,
        "data-unknown": score === undefined ? "" : null,
      });
      dark.style.height = percent(score ?? 0.5);
    },
  };
}
