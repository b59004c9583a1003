// The engine's lines, and the bar that shows the chance to win.
import { ChevronDown } from "lucide";
import { insight } from "../../../eigen_widget/shared.json";
import type { Controller } from "../controller/controller";
import { attrs, h, iconButton, type Part, setText, show, whenChanged } from "../dom";
import { chanceText, percent } from "../format";
import { isOver } from "../game/pieces";
import { positionAt, turnSoFar } from "../game/places";
import type { Line } from "../wire";
import { lineWords } from "../words";
import { elements, previews, updateAll } from "./controls";
import { reviewButton } from "./review";

export function engineLines(ui: Controller): Part {
  const heading = h("span");
  const review = reviewButton(ui);
  const rows = Array.from({ length: insight.lines }, (_, index) => lineRow(ui, index));
  const el = h("div", "ew-lines", h("div", "ew-heading", heading, review.el), ...elements(rows));
  review.el.classList.add("ew-plain");
  return {
    el,
    update() {
      const { state, place } = ui.store;
      show(el, state.analysis && !ui.setup);
      if (!state.analysis) return;
      const { lines, busy } = ui.scene.insight;
      const depth = lines && `Depth ${lines.depth}${busy?.lines ? "…" : ", finished"}`;
      const idle = `${busy?.lines ?? "Analysing"}…`;
      setText(heading, isOver(positionAt(place)) ? "The game is over" : (depth ?? idle));
      updateAll([review, ...rows]);
    },
  };
}

function lineRow(ui: Controller, index: number): Part {
  const [chip, turns] = [h("b"), h("div")];
  const unfold = iconButton(
    "Show the whole line",
    () => {
      attrs(unfold, { "aria-expanded": el.toggleAttribute("data-open") });
    },
    ChevronDown,
  );
  const el = h("div", "ew-line", turns, attrs(unfold, { "aria-expanded": false }));
  const whenNew = whenChanged();
  turns.append(chip);

  /** The buttons outlast the lines, so that one with the focus keeps it as the search deepens. */
  const buttons: HTMLElement[] = [];
  let line: Line | undefined;

  function turnButton(count: number): HTMLElement {
    const made = attrs(h("button", "", h("small"), h("span")), {
      type: "button",
      tabindex: count > 1 ? -1 : 0,
    });
    const shown = () => line?.turns.slice(0, count) ?? [];
    const from = () => positionAt(ui.store.place);
    const begin = () =>
      line &&
      ui.playback.showPreviews({
        from: from(),
        turns: shown(),
        note: lineWords(line, from().side),
        isAddable: true,
      });
    const add = () =>
      ui.store.can("line") && line && ui.command({ type: "line", actions: shown().join(" ") });
    previews(made, begin, () => ui.playback.showPreviews(), add);
    made.onkeydown = (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!by) return;
      event.preventDefault();
      if (by > 0 && !el.hasAttribute("data-open")) unfold.click();
      buttons[count - 1 + by]?.focus();
    };
    return turns.appendChild(made);
  }

  function fill(): void {
    const { place, tree } = ui.store;
    const { side } = positionAt(place);
    const first = turnSoFar(place)[0].ply + 1 + Number(tree.start.side === "light");
    const winner = line?.forced ? (line.forced > 0 ? "dark" : "light") : side;
    setText(attrs(chip, { class: `ew-${winner}` }), line ? lineWords(line, side) : "");
    chip.title = line && !line.forced ? `The chance that ${side} wins after this turn` : "";
    while (buttons.length < (line?.turns.length ?? 0)) buttons.push(turnButton(buttons.length + 1));
    buttons.forEach((each, at) => {
      const [turn, count] = [line?.turns[at], first + at];
      show(each, turn);
      setText(
        each.firstChild as Element,
        at ? `${Math.ceil(count / 2)}${count % 2 ? "." : "..."} ` : "",
      );
      setText(each.lastChild as Element, turn ?? "");
    });
    attrs(el, { "data-empty": line ? null : "" });
  }

  return {
    el,
    update() {
      // The lines hold still while one is previewed, so that a click adds what was seen.
      if (ui.playback.preview?.isAddable) return;
      line = ui.scene.insight.lines?.lines[index];
      whenNew(JSON.stringify([line, ui.store.place.turn.ply]), fill);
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
