// The game's turns, with comments and variations inline. Only rows that changed are rebuilt.
import type { Controller } from "../controller";
import {
  attrs,
  capital,
  chanceText,
  h,
  type Part,
  percent,
  setText,
  show,
  whenChanged,
} from "../dom";
import type { TreeNode } from "../game/tree";

export const JUDGED = { inaccuracy: "?!", mistake: "?", blunder: "??" };
/** Rows are grouped, so that a new row lays out its own group and no other. */
const GROUP = 40;

export function moveList(ui: Controller): Part {
  const groups = h("div");
  const result = h("div", "ew-result");
  const empty = h("div", "ew-empty", "No turns yet");
  const el = attrs(h("div", "ew-moves", groups, result, empty), {
    role: "group",
    "aria-label": "Moves",
    tabindex: 0,
  });
  const rows: { turn: TreeNode; stamp: number; el: HTMLElement }[] = [];
  const buttons = new WeakMap<TreeNode, HTMLElement>();
  const [whenEdited, whenMoved] = [whenChanged(), whenChanged()];
  let current: HTMLElement | undefined;

  function turnButton(turn: TreeNode): HTMLElement {
    const { glyph, evaluation } = turn.data.notes ?? {};
    const judgement = evaluation?.judgement;
    const sign = glyph || (judgement && JUDGED[judgement]);
    const actions = turn.actions.flatMap((action) => [
      " ",
      h(action[2] === ":" ? "span" : "b", "", action),
    ]);
    const made = h(
      "button",
      "ew-turn",
      h("small", "", turn.number),
      ...actions,
      sign && h("em", "", sign),
    );
    made.onclick = () => ui.go(turn.end);
    buttons.set(turn, made);
    return attrs(made, { type: "button", tabindex: -1, "data-judgement": judgement ?? null });
  }

  function comment(text: string | undefined): HTMLElement | undefined {
    return text ? h("span", "ew-comment", text) : undefined;
  }

  function verdict(turn: TreeNode): HTMLElement | undefined {
    const found = turn.data.notes?.evaluation;
    if (!found?.judgement) return undefined;
    const better = turn.parent?.data.notes?.evaluation?.best[0];
    const split = `the move lost ${percent(found.moveLoss)}, the pegs ${percent(found.pegLoss)}.`;
    const text = `${capital(found.judgement)}: ${split}${better ? ` Better was ${better}.` : ""}`;
    return attrs(h("span", "ew-comment ew-verdict", text), { "data-judgement": found.judgement });
  }

  function variation(first: TreeNode): HTMLElement {
    const line = h("div", "ew-variation");
    for (const item of first.written()) {
      if (typeof item === "string") line.append(item === "(" ? " (" : ") ");
      else {
        const { before, comment: after } = item.data.notes ?? {};
        line.append(comment(before) ?? "", turnButton(item), comment(after) ?? "", " ");
      }
    }
    return line;
  }

  function build(turn: TreeNode): HTMLElement {
    const { before, comment: after, evaluation } = turn.data.notes ?? {};
    if (!turn.parent) return h("div", "", comment(after));
    const main = turnButton(turn);
    if (evaluation) {
      const title = `Dark's chance to win (${evaluation.source})`;
      main.append(attrs(h("i", "", chanceText(evaluation.score)), { title }));
    }
    // A review that wrote its own comment has said it already.
    const said = after?.toLowerCase().includes(`${evaluation?.judgement}`);
    return h(
      "div",
      "",
      comment(before),
      main,
      !said && verdict(turn),
      comment(after),
      ...turn.variations.map(variation),
    );
  }

  function stampOf(turn: TreeNode): number {
    let stamp = Math.max(turn.stamp, turn.parent?.stamp ?? 0);
    for (const first of turn.variations) {
      for (const item of first.written()) {
        if (typeof item !== "string") stamp = Math.max(stamp, item.stamp);
      }
    }
    return stamp;
  }

  function rebuild(line: TreeNode[]): void {
    for (const row of rows.splice(line.length)) row.el.remove();
    line.forEach((turn, index) => {
      const [old, stamp] = [rows[index], stampOf(turn)];
      if (old?.turn === turn && old.stamp === stamp) return;
      const row = { turn, stamp, el: build(turn) };
      const group = groups.children[Math.floor(index / GROUP)] ?? groups.appendChild(h("div"));
      if (old) old.el.replaceWith(row.el);
      else group.append(row.el);
      rows[index] = row;
    });
  }

  /** Scrolls the list alone: scrollIntoView would move the notebook too. */
  function reveal(): void {
    const block = current?.parentElement ?? groups;
    const [target, frame] = [current ?? groups, el.getBoundingClientRect()];
    const top = target.getBoundingClientRect().top - frame.top;
    const whole = block.className ? target : block;
    const bottom = whole.getBoundingClientRect().bottom - frame.top;
    const margin = Math.min(28, frame.height / 6);
    if (!current) el.scrollTop = 0;
    else if (top < margin) el.scrollTop += top - margin;
    else if (bottom > frame.height - margin) {
      el.scrollTop += Math.min(bottom - frame.height + margin, top - margin);
    }
  }
  new ResizeObserver(reveal).observe(el);

  return {
    el,
    update() {
      const { tree, place, state } = ui.store;
      show(el, !ui.setup);
      whenEdited(tree.stamp, () => rebuild(tree.mainLine));
      setText(result, state.result === "*" ? "" : state.result);
      show(empty, !tree.root.next && !tree.root.data.notes?.comment);
      whenMoved(`${tree.stamp} ${place.turn.id} ${place.step}`, () => {
        if (current) attrs(current, { "aria-current": null, "data-step": null });
        current = buttons.get(place.turn);
        if (current) attrs(current, { "aria-current": true, "data-step": place.step });
        requestAnimationFrame(reveal);
      });
    },
  };
}
