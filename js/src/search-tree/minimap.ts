// The whole search in one strip: a row for each depth, and each node as wide as the work below it.
import { attrs, h } from "../dom";
import { pathTo, type Search, type SearchNode } from "./model";

const HEIGHT = 48;

/** A small picture of the whole search, in which a click selects a node. */
export class Minimap {
  readonly el = attrs(h("canvas", "overview"), {
    role: "img",
    "aria-label": "The whole tree, with a row for each depth",
  });
  /** By node: where it starts and how wide it is, as shares of the strip. */
  private readonly spans: [left: number, width: number][] = [[0, 1]];
  private readonly depths: number;
  private selected: SearchNode;

  constructor(
    private readonly search: Search,
    select: (node: SearchNode) => void,
  ) {
    this.selected = search.root;
    const work = (node: SearchNode) => (search.isMonteCarlo ? node.visits : node.size);
    let deepest = 1;
    for (const node of search.nodes) {
      let [left, width] = this.span(node);
      const all = node.children.reduce((sum, child) => sum + work(child), 0);
      const unit = width / (search.isMonteCarlo ? work(node) : all);
      for (const child of node.children) {
        this.spans[child.id] = [left, unit * work(child)];
        left += unit * work(child);
      }
      deepest = Math.max(deepest, node.depth);
    }
    this.depths = deepest;
    new ResizeObserver(() => this.paint()).observe(this.el);
    this.el.addEventListener("click", ({ offsetX, offsetY }) => {
      select(this.nodeAt(offsetX / this.el.clientWidth, 1 + (offsetY / HEIGHT) * this.depths));
    });
  }

  private span(node: SearchNode): [number, number] {
    return this.spans[node.id] ?? [0, 0];
  }

  private nodeAt(share: number, depth: number): SearchNode {
    let node = this.search.root;
    while (node.depth + 1 <= depth) {
      const under = this.search.childrenOf(node).find((child) => {
        const [left, width] = this.span(child);
        return left <= share && share < left + width;
      });
      if (!under) break;
      node = under;
    }
    return node;
  }

  update(selected: SearchNode): void {
    this.selected = selected;
    this.paint();
  }

  paint(): void {
    const { el, search } = this;
    const pen = el.getContext("2d");
    if (!pen || !el.clientWidth) return;
    const [full, row] = [el.clientWidth, HEIGHT / this.depths];
    [el.width, el.height] = [full * devicePixelRatio, HEIGHT * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(el);
    const fill = (nodes: SearchNode[], color: string, least = 0) => {
      pen.fillStyle = style.getPropertyValue(color);
      for (const node of nodes) {
        const [left, share] = this.span(node);
        const width = share * full;
        const drawn = Math.max(width > 3 ? width - 1 : width, least);
        pen.fillRect(left * full, (node.depth - 1) * row, drawn, row - Math.min(1.5, row / 5));
      }
    };
    const reached = search.nodes.filter((node) => search.isReached(node));
    const cut = reached.filter((node) => search.isCutOff(node));
    fill(reached, "--edge", 0.4);
    fill(cut, "--cut-area", 0.4);
    fill(pathTo(this.selected), "--accent", 2.5);
  }
}
