// What a database's games played next, and how it scored.
import type { Controller } from "../controller/controller";
import { attrs, h, type Part, setText, show, whenChanged } from "../dom";
import { capital, counted, percent } from "../format";
import { positionAt } from "../game/places";
import type { ExploredAction } from "../wire";
import { previews } from "./controls";

export function explorer(ui: Controller): Part {
  const [source, scorer, body] = [h("caption"), attrs(h("th"), { colspan: 2 }), h("tbody")];
  const head = h("thead", "", h("tr", "", h("th", "", "Next"), h("th", "", "Games"), scorer));
  const table = h("table", "", source, head, body);
  const none = h("div", "ew-empty", "No game goes on from this position");
  const el = attrs(h("div", "ew-explorer", attrs(table, { "aria-label": "Explorer" }), none), {
    tabindex: 0,
  });
  const whenNew = whenChanged();

  function actionRow({ action, games, dark, light, score, interval, twin }: ExploredAction) {
    const [low, high] = interval ?? [0, 0];
    const choose = attrs(h("button", "", action), { type: "button" });
    const text = `Played in ${counted(games, "game")}: dark won ${dark}, and light ${light}${twin ? `. With its mirror image, ${twin}` : ""}`;
    const look = () =>
      ui.playback.showPreviews({
        from: positionAt(ui.store.place),
        turns: [action],
        note: text,
        isPlayable: true,
      });
    previews(
      choose,
      look,
      () => ui.playback.showPreviews(),
      () => ui.play(action),
    );
    const style = `--low:${percent(low)};--high:${percent(high)};--score:${percent(score ?? 0)}`;
    const range = h("small", "", ` ${Math.round(100 * low)}–${percent(high)}`);
    const scored =
      score === null ? [[], ["no result"]] : [[attrs(h("i"), { style })], [percent(score), range]];
    const cells = [
      [choose, twin && h("small", "", `or ${twin}`)],
      [games.toLocaleString("en")],
      ...scored,
    ];
    return attrs(h("tr", "", ...cells.map((parts) => h("td", "", ...parts))), { title: text });
  }

  return {
    el,
    update() {
      const { explored } = ui.scene.insight;
      const { place, state } = ui.store;
      // It keeps its place while the next position's figures are on their way.
      const hasExplorer = state.layer === "explorer";
      show(el, hasExplorer && !ui.setup && !state.puzzle && !ui.quiz.isOpen);
      if (!hasExplorer) return;
      whenNew(JSON.stringify(explored), () => {
        setText(
          source,
          explored ? `${capital(explored.source)}: ${counted(explored.games, "game")}` : "Looking…",
        );
        setText(scorer, `${capital(positionAt(place).side)} scores`);
        scorer.title = "The share of the points, and its 95% interval";
        body.replaceChildren(...(explored?.actions.map(actionRow) ?? []));
        const isEmpty = explored && !explored.actions.length;
        show(head, !isEmpty);
        show(none, isEmpty);
        el.scrollTop = 0;
      });
    },
  };
}
