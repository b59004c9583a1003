// What a database's games played next, and how it scored.
import type { Controller } from "../controller";
import { attrs, capital, counted, h, type Part, percent, setText, show, whenChanged } from "../dom";
import { positionAt } from "../game/places";
import type { ExploredAction } from "../wire";
import { previews } from "./controls";

export function explorer(ui: Controller): Part {
  const [games, scorer, body] = [h("th"), attrs(h("th"), { colspan: 2 }), h("tbody")];
  const table = h(
    "table",
    "",
    h("thead", "", h("tr", "", h("th", "", "Next"), games, scorer)),
    body,
  );
  const none = h("div", "ew-empty", "No game in the explorer has this position");
  const el = attrs(h("div", "ew-explorer", attrs(table, { "aria-label": "Explorer" }), none), {
    tabindex: 0,
  });
  const whenNew = whenChanged();
  let hasExplorer = false;

  function actionRow({ action, games, dark, light, score, interval: [low, high] }: ExploredAction) {
    const choose = attrs(h("button", "", action), { type: "button" });
    const text = `Played in ${counted(games, "game")}: dark won ${dark}, and light ${light}`;
    const look = () =>
      ui.show({ from: positionAt(ui.store.place), turns: [action], text, isPlayable: true });
    previews(
      choose,
      look,
      () => ui.show(),
      () => ui.play(action),
    );
    const style = `--low:${percent(low)};--high:${percent(high)};--score:${percent(score)}`;
    const range = h("small", "", ` ${Math.round(100 * low)}–${percent(high)}`);
    const cells = [
      [choose],
      [games.toLocaleString("en")],
      [attrs(h("i"), { style })],
      [percent(score), range],
    ];
    return attrs(h("tr", "", ...cells.map((parts) => h("td", "", ...parts))), { title: text });
  }

  return {
    el,
    update() {
      const { explored } = ui.scene.insight;
      const { insight, place, state } = ui.store;
      // It keeps its place while the next position's figures are on their way.
      hasExplorer = Boolean(insight.explored ?? (hasExplorer && insight.busy?.explored));
      show(el, hasExplorer && !ui.setup && !state.puzzle && !ui.question.isOpen);
      if (!hasExplorer) return;
      whenNew(JSON.stringify(explored), () => {
        setText(games, explored ? counted(explored.games, "game") : "");
        setText(scorer, `${capital(positionAt(place).side)} scores`);
        scorer.title = "The share of the points, and its 95% interval";
        body.replaceChildren(...(explored?.actions.map(actionRow) ?? []));
        show(table, explored?.games !== 0);
        show(none, explored?.games === 0);
        el.scrollTop = 0;
      });
    },
  };
}
