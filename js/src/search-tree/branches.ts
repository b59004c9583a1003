// The tree, from left to right. Only the rows in sight are in the page, so any size stays quick.
import { attrs, draw, h, svg } from "../dom";
import { pathTo, positionOf, type Search, type SearchNode } from "./model";
import { nameOf, skippedText, valueText } from "./words";

const [ROW, GAP, PAD, TAIL] = [28, 30, 8, 64];
const ROWS_AT_FIRST = 40;

/** An open node spans the rows of its children. With `isCut` it stands for the turns skipped. */
interface Slot {
  node: SearchNode;
  isCut: boolean;
  parent: Slot | undefined;
  depth: number;
  first: number;
  last: number;
}

/** The search as a tree of nodes that can be opened and closed. */
export class Branches {
  readonly el: HTMLElement;
  private readonly edges = svg("svg");
  private readonly pills = h("div");
  private readonly sheet = h("div", "sheet", this.edges, this.pills);
  /** Opened by the reader. The way to the selected node is open too. */
  private readonly opened = new Set<SearchNode>();
  private readonly names = new Map<SearchNode, string>();
  private readonly widths: number[] = [];
  private readonly lefts: number[] = [PAD];
  private slots: Slot[] = [];
  private shownOpen = new Set<SearchNode>();
  private bestLine = new Set<SearchNode>();
  private selected: SearchNode;

  constructor(
    private readonly search: Search,
    select: (node: SearchNode) => void,
  ) {
    this.selected = search.root;
    this.el = attrs(h("div", "branches", this.sheet), {
      role: "tree",
      tabindex: 0,
      "aria-label": "The search. The arrow keys move through it.",
    });
    this.measure();
    this.openAtFirst();
    this.el.addEventListener("scroll", () => this.paint());
    new ResizeObserver(() => this.paint()).observe(this.el);
    // Not on click: a repaint between the press and the release would lose that.
    this.el.addEventListener("mousedown", (event) => {
      const pill = (event.target as Element).closest<HTMLElement>("[data-node]");
      const node = pill && search.nodes[Number(pill.dataset.node)];
      if (!node || event.button !== 0) return;
      event.preventDefault();
      this.el.focus({ preventScroll: true });
      if (event.detail > 1) return;
      this.setOpen(node, node !== this.selected || !this.opened.has(node));
      select(node);
    });
  }

  /** A turn goes by its move alone, where that tells it from its siblings. */
  private measure(): void {
    const { search } = this;
    for (const family of [[search.root], ...search.nodes.map((node) => node.children)]) {
      const moves = family.map((node) => nameOf(node).split(" ")[0] as string);
      const areDistinct = new Set(moves).size === moves.length;
      for (const [index, node] of family.entries()) {
        const name = areDistinct ? (moves[index] as string) : nameOf(node);
        const width = 24 + 7.2 * (name.length + valueText(search, node).length);
        this.names.set(node, name);
        this.widths[node.depth] = Math.max(this.widths[node.depth] ?? 84, Math.ceil(width));
      }
    }
    for (const width of this.widths) this.lefts.push((this.lefts.at(-1) ?? 0) + width + GAP);
  }

  /** All of a small tree; otherwise the root's turns and the best line. */
  private openAtFirst(): void {
    const { nodes } = this.search;
    const rows = nodes.filter((node) => !node.children.length || node.skipped).length;
    const wanted = rows <= ROWS_AT_FIRST ? nodes : this.search.bestLine().slice(0, 3);
    for (const node of wanted) this.opened.add(node);
  }

  setOpen(node: SearchNode, isOpen: boolean): void {
    if (isOpen) for (const step of pathTo(node)) this.opened.add(step);
    else this.opened.delete(node);
  }

  /** Lay the tree out again, and bring the selected node into sight. */
  update(selected: SearchNode): void {
    const { search } = this;
    this.selected = selected;
    this.bestLine = new Set(search.bestLine());
    this.shownOpen = new Set([...this.opened, ...pathTo(selected).slice(0, -1)]);
    // The replay shows a cut-off as it happens.
    if (selected === search.current && search.step < search.last) this.shownOpen.add(selected);
    this.slots = [];
    let [rows, deepest] = [0, 0];
    const add = (node: SearchNode, parent: Slot | undefined, isCut = false) => {
      const depth = node.depth + Number(isCut);
      const slot = { node, isCut, parent, depth, first: rows, last: rows };
      this.slots.push(slot);
      deepest = Math.max(deepest, depth);
      if (!isCut && this.shownOpen.has(node)) {
        for (const child of search.childrenOf(node)) add(child, slot);
        if (search.isCutOff(node)) add(node, slot, true);
      }
      rows = Math.max(rows, slot.first + 1);
      slot.last = rows - 1;
    };
    add(search.root, undefined);
    this.sheet.style.height = `${rows * ROW + 2 * PAD}px`;
    this.sheet.style.width = `${(this.lefts[deepest + 1] ?? 0) - GAP + TAIL}px`;
    this.reveal(this.slots.find((slot) => slot.node === selected) as Slot);
    this.paint();
  }

  private reveal({ first, last, depth }: Slot): void {
    const { el } = this;
    const within = (at: number, low: number, high: number) => Math.min(Math.max(at, low), high);
    const { step, last: end, current } = this.search;
    const row = this.selected === current && step < end ? last : first;
    el.scrollTop = within(el.scrollTop, (row + 1) * ROW + 2 * PAD - el.clientHeight, last * ROW);
    const right = this.lefts[depth + 1 + Number(last > first)] ?? this.lefts.at(-1) ?? 0;
    el.scrollLeft = within(el.scrollLeft, right - el.clientWidth, (this.lefts[depth] ?? 0) - GAP);
  }

  private paint(): void {
    const { scrollTop, clientHeight } = this.el;
    const [top, bottom] = [scrollTop / ROW, (scrollTop + clientHeight) / ROW];
    // A parent stays in sight for as long as any of its children is.
    const y = (slot: Slot) => PAD + ROW * (Math.min(Math.max(slot.first, top), slot.last) + 0.5);
    const edge = (slot: Slot, parent: Slot) => {
      const x = this.lefts[slot.depth] ?? 0;
      const kind = slot.isCut ? "cut" : this.bestLine.has(slot.node) ? "best" : "plain";
      const from = Math.max(y(parent), scrollTop - ROW);
      const to = Math.min(y(slot), scrollTop + clientHeight + ROW);
      return `<path class="${kind}" d="M${x - GAP} ${from}h${GAP / 2}V${to}h${GAP / 2}"/>`;
    };
    const [plain, best, pills] = [[] as string[], [] as string[], [] as HTMLElement[]];
    const trailing = new Set<Slot>();
    for (const slot of this.slots) {
      const { parent } = slot;
      if (slot.last < top - 1) continue;
      const isBest = !slot.isCut && this.bestLine.has(slot.node);
      if (slot.first <= bottom) pills.push(this.pill(slot, y(slot)));
      else if (!parent || parent.first > bottom || (trailing.has(parent) && !isBest)) continue;
      else trailing.add(parent);
      if (parent) (isBest ? best : plain).push(edge(slot, parent));
    }
    draw(this.edges, [...plain, ...best].join(""));
    this.pills.replaceChildren(...pills);
    const isSeen = pills.some((pill) => pill.id === "selected");
    attrs(this.el, { "aria-activedescendant": isSeen ? "selected" : null });
  }

  private pill({ node, isCut, depth }: Slot, y: number): HTMLElement {
    const el = isCut
      ? attrs(h("div", "remark", `✕ ${skippedText(node)}`), { "aria-hidden": true })
      : this.nodePill(node);
    el.style.cssText = `left:${this.lefts[depth]}px;top:${y}px;width:${this.widths[depth]}px`;
    return el;
  }

  private nodePill(node: SearchNode): HTMLElement {
    const { search } = this;
    const hasChildren = node.children.some((child) => search.isReached(child));
    const isOpen = this.shownOpen.has(node);
    const isWhole =
      search.step === search.last || (!search.isMonteCarlo && search.hasReturned(node));
    const more = `+${isWhole ? (node.size - 1).toLocaleString("en") : ""}`;
    const tail = h("small", "", search.isCutOff(node) && h("i", "", "✕ "), more);
    const el = h(
      "div",
      `pill ${node.parent ? positionOf(node.parent).side : "root"}`,
      h("span", "", this.names.get(node)),
      h("b", "", valueText(search, node)),
      hasChildren && !isOpen && tail,
    );
    return attrs(el, {
      id: node === this.selected ? "selected" : null,
      role: "treeitem",
      title: nameOf(node),
      "data-node": node.id,
      "aria-level": node.depth + 1,
      "aria-selected": node === this.selected,
      "aria-expanded": hasChildren ? isOpen : null,
    });
  }
}
