// A lobby's standings on the host's panel, which can fill a projector's screen.
import { attrs, h, setText, show, whenChanged } from "../dom";
import type { Score } from "../wire";
import { action } from "./host-guests";
import { pointsText } from "./words";

const HEADINGS = ["", "Name", "Points", "Won", "Drawn", "Lost"];
const MIN_ROWS = 8;

function table(scores: Score[]): HTMLElement {
  const rows = scores.map(({ rank, name, points, wins, draws, losses }) => {
    const cells = [`${rank}`, h("bdi", "", name), pointsText(points), wins, draws, losses];
    return h(
      "tr",
      "",
      ...cells.map((cell) => h("td", "", typeof cell === "number" ? `${cell}` : cell)),
    );
  });
  const head = h("tr", "", ...HEADINGS.map((heading) => h("th", "", heading)));
  return h("table", "", h("thead", "", head), h("tbody", "", ...rows));
}

export function standings() {
  const tables = h("div");
  const enlarge = (on: boolean) => {
    el.toggleAttribute("data-large", on);
    setText(present, on ? "Close" : "Present");
  };
  // Where full screen is not allowed, as in VS Code, the standings are enlarged where they are.
  const present = action("Present", () => {
    const on = !el.hasAttribute("data-large");
    enlarge(on);
    if (on && document.fullscreenEnabled) el.requestFullscreen().catch(() => {});
    else if (el.matches(":fullscreen")) document.exitFullscreen();
  });
  const heading = h("div", "ew-heading", h("strong", "", "Standings"), h("small"), present);
  const el = attrs(h("section", "ew-standings", heading, tables), { "aria-label": "Standings" });
  el.onfullscreenchange = () => enlarge(el.matches(":fullscreen"));
  const whenScored = whenChanged();
  return {
    el,
    update(scores: Score[] = []): void {
      show(
        el,
        scores.some(({ points, losses }) => points || losses),
      );
      whenScored(JSON.stringify(scores), () => {
        // So many tables side by side as fill a wide screen best.
        const columns = Math.max(Math.round(Math.sqrt(scores.length / MIN_ROWS)), 1);
        const rows = Math.max(Math.ceil(scores.length / columns), 1);
        const parts = Array.from({ length: columns }, (_, at) =>
          scores.slice(at * rows, (at + 1) * rows),
        );
        tables.replaceChildren(...parts.map(table));
        el.style.cssText = `--columns:${columns};--rows:${Math.max(rows, MIN_ROWS)}`;
      });
    },
  };
}
