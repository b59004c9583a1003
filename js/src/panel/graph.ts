// The chance to win through a reviewed game. Clicking it goes to that turn.
import { look } from "../board/shapes";
import type { Controller } from "../controller";
import { attrs, chanceText, draw, h, type Part, show, svg, whenChanged } from "../dom";
import type { TreeNode } from "../game/tree";
import { JUDGED } from "./move-list";

export function graph(ui: Controller): Part {
  const area = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  const [points, now] = [h("div"), h("div", "ew-now")];
  const plot = h("div", "ew-plot", area, now, points);
  const el = h("div", "ew-graph", plot, h("small", "", "Dark's chance to win, turn by turn"));
  const whenEdited = whenChanged();
  let scored: TreeNode[] = [];

  const across = (ply: number) => (100 * ply) / Math.max(ui.store.tree.mainLine.length - 1, 1);
  const scoreOf = (turn: TreeNode) => turn.data.notes?.evaluation?.score ?? 0.5;

  function turnUnder(event: MouseEvent): TreeNode | undefined {
    const { left, width } = plot.getBoundingClientRect();
    const line = ui.store.tree.mainLine;
    return line[
      Math.round(Math.min(Math.max((event.clientX - left) / width, 0), 1) * (line.length - 1))
    ];
  }

  attrs(plot, { role: "img", "aria-label": "Graph of dark's chance to win" });
  plot.onclick = (event) => ui.go(turnUnder(event)?.end);
  plot.onpointermove = (event) => {
    const turn = turnUnder(event);
    const known = turn?.parent && turn.data.notes?.evaluation;
    plot.title = known ? `${turn.number} ${turn.data.turn}: ${chanceText(known.score)}` : "";
  };

  function rebuild(): void {
    scored = ui.store.tree.mainLine.filter((turn) => turn.data.notes?.evaluation);
    if (scored.length < 2) return;
    const path = scored.map((turn) => `${across(turn.ply)} ${100 - 100 * scoreOf(turn)}`).join("L");
    const [from, to] = [scored[0], scored.at(-1)].map((turn) => across(turn?.ply ?? 0));
    const thin = 'fill="none" vector-effect="non-scaling-stroke"';
    draw(
      area,
      `<path d="M${from} 0L${path}L${to} 0z" fill="${look.piece.light.tile}"/>` +
        `<path d="M${from} 100L${path}L${to} 100z" fill="${look.piece.dark.tile}"/>` +
        `<path d="M0 50H100" stroke="#8a8f99" stroke-dasharray="3 4" ${thin}/>`,
    );
    points.replaceChildren(
      ...scored.flatMap((turn) => {
        const judgement = turn.data.notes?.evaluation?.judgement;
        const style = `left:${across(turn.ply)}%;bottom:${Math.min(Math.max(100 * scoreOf(turn), 12), 88)}%`;
        return judgement
          ? attrs(h("b", "", JUDGED[judgement]), { "data-judgement": judgement, style })
          : [];
      }),
    );
  }

  return {
    el,
    update() {
      const { tree, place } = ui.store;
      whenEdited(tree.stamp, rebuild);
      show(el, scored.length > 1);
      if (scored.length < 2) return;
      show(now, tree.mainLine[place.turn.ply] === place.turn);
      now.style.left = `${across(place.turn.ply)}%`;
    },
  };
}
