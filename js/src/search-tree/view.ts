// The whole view: a minimap, the tree, the selected position, and the replay's controls.
import { attrs, draw, h, setText, svg } from "../dom";
import { positionText } from "../game/pieces";
import { Branches } from "./branches";
import { Minimap } from "./minimap";
import { pathTo, positionOf, Search, type SearchNode, type TreeData, turnOf } from "./model";
import { BOARD_VIEW, boardMarkup } from "./position";
import { facts, nameOf, stepText } from "./words";

const SIGNS = {
  first: "M3 2v10M11 2 6 7l5 5",
  back: "M9 2 4 7l5 5",
  next: "M5 2l5 5-5 5",
  last: "M11 2v10M3 2l5 5-5 5",
  play: "M3 2v10l9-5z",
  pause: "M4 2v10M10 2v10",
};
/** A replay starts slowly enough to follow, and gathers speed so that any search ends in a minute. */
const [SLOWEST_MS, QUICKEST_MS, SLOW_STEPS, QUICK_TICKS] = [650, 60, 30, 500];

/** The interactive view of a recorded search. */
export class SearchView {
  readonly el: HTMLElement;
  private readonly search: Search;
  private readonly branches: Branches;
  private readonly minimap: Minimap;
  private readonly board = svg("svg", { class: "board", viewBox: BOARD_VIEW });
  private readonly line = h("p", "line");
  private readonly facts = h("p", "facts");
  private readonly progress = h("p");
  private readonly slider = h("input");
  private readonly playButton = h("button", "play");
  private selected: SearchNode;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(data: TreeData) {
    const search = new Search(data);
    this.search = search;
    this.selected = search.root;
    const select = (node: SearchNode) => {
      this.pause();
      this.select(node);
    };
    this.branches = new Branches(search, select);
    this.minimap = new Minimap(search, select);
    const said = attrs(h("div", "", this.line, this.facts), { "aria-live": "polite" });
    const red = search.nodes.some((node) => node.skipped) ? " Cut-offs are red." : "";
    const key = `The whole tree, with a row for each depth.${red} Click to go to a position.`;
    this.el = h(
      "div",
      "search",
      h("header", "", h("h2", "", data.title), h("p", "", data.subtitle)),
      h("figure", "", this.minimap.el, h("figcaption", "", h("small", "", key))),
      this.branches.el,
      h("div", "chosen", this.board, said),
      this.controls(),
    );
    this.el.addEventListener("keydown", (event) => this.press(event));
    this.pause();
  }

  private controls(): HTMLElement {
    const { search, slider, playButton } = this;
    const stepper = (label: string, sign: string, step: () => number) => {
      const button = attrs(h("button", "", icon(sign)), { "aria-label": label, title: label });
      button.addEventListener("click", () => this.stepTo(step()));
      return button;
    };
    attrs(slider, { type: "range", max: search.last, "aria-label": "The step of the search" });
    slider.addEventListener("input", () => this.stepTo(slider.valueAsNumber));
    playButton.addEventListener("click", () => this.toggle());
    return h(
      "div",
      "replay",
      playButton,
      stepper("First step", SIGNS.first, () => 0),
      stepper("Previous step", SIGNS.back, () => search.step - 1),
      stepper("Next step", SIGNS.next, () => search.step + 1),
      stepper("Last step", SIGNS.last, () => search.last),
      slider,
      this.progress,
    );
  }

  redraw(): void {
    const { search, selected } = this;
    const position = positionOf(selected);
    this.branches.update(selected);
    this.minimap.update(selected);
    draw(this.board, boardMarkup(position, turnOf(selected)));
    attrs(this.el, { "data-position": positionText(position) });
    const earlier = pathTo(selected).slice(1, -1).slice(-3);
    const moves = earlier.map((node) => nameOf(node).split(" ")[0]);
    const line = [...(selected.depth > 4 ? ["…"] : []), ...moves, nameOf(selected)];
    setText(this.line, line.join(", "));
    setText(this.facts, facts(search, selected).join(" "));
    setText(this.progress, stepText(search));
    attrs(this.slider, { "aria-valuetext": stepText(search) }).value = String(search.step);
  }

  private select(node: SearchNode): void {
    this.selected = node;
    this.redraw();
  }

  private stepTo(step: number): void {
    this.pause();
    this.search.goTo(step);
    this.select(this.search.current);
  }

  pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.showPlaying(false);
  }

  private showPlaying(isPlaying: boolean): void {
    const [sign, label] = isPlaying ? [SIGNS.pause, "Pause"] : [SIGNS.play, "Replay"];
    if (this.playButton.textContent !== label) this.playButton.replaceChildren(icon(sign), label);
    // A screen reader could not keep up.
    attrs(this.line.parentElement as Element, { "aria-live": isPlaying ? "off" : "polite" });
  }

  private toggle(): void {
    const { search } = this;
    const tick = (ticks: number, step: number) => {
      search.goTo(step);
      this.select(search.current);
      if (search.step === search.last) return this.pause();
      const delay = Math.max(SLOWEST_MS * 0.9 ** Math.max(ticks - SLOW_STEPS, 0), QUICKEST_MS);
      const stride = delay > QUICKEST_MS ? 1 : Math.ceil(search.last / QUICK_TICKS);
      this.timer = setTimeout(() => tick(ticks + 1, search.step + stride), delay);
    };
    const wasPlaying = this.timer !== undefined;
    this.pause();
    if (wasPlaying) return;
    this.showPlaying(true);
    tick(0, search.step === search.last ? 0 : search.step + 1);
  }

  /** No key may reach the notebook, where `d d` or Delete removes the cell. */
  private press(event: KeyboardEvent): void {
    const { key, target } = event;
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    const editsCells = key === "Enter" || key === "Backspace";
    if (key === "Tab" || /^F\d/.test(key) || (isChord && !editsCells)) return;
    event.stopPropagation();
    const ownKeys = target === this.slider ? /^(Arrow|Home|End)/ : /^(Enter| )$/;
    if (target !== this.branches.el && ownKeys.test(key) && !isChord) return;
    event.preventDefault();
    this.shortcuts()[key]?.();
  }

  private shortcuts(): Record<string, () => void> {
    const { search, selected } = this;
    const siblings = selected.parent ? search.childrenOf(selected.parent) : [];
    const go = (node: SearchNode | undefined) => {
      this.pause();
      if (node?.parent) this.branches.setOpen(node.parent, true);
      if (node) this.select(node);
    };
    return {
      ArrowUp: () => go(siblings[siblings.indexOf(selected) - 1]),
      ArrowDown: () => go(siblings[siblings.indexOf(selected) + 1]),
      ArrowRight: () => go(search.bestOf(selected) ?? search.childrenOf(selected)[0]),
      ArrowLeft: () => {
        if (selected.parent) this.branches.setOpen(selected, false);
        go(selected.parent);
      },
      PageUp: () => this.stepTo(search.step - 1),
      PageDown: () => this.stepTo(search.step + 1),
      Home: () => this.stepTo(0),
      End: () => this.stepTo(search.last),
      " ": () => this.toggle(),
    };
  }
}

function icon(path: string): SVGElement {
  const el = svg("svg", { viewBox: "0 0 14 14" });
  draw(el, `<path d="${path}"/>`);
  return el;
}
