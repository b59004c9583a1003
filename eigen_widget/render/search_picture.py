"""The picture of a recorded search: as much of the top of its tree as fits, from left to right."""

from collections import Counter, deque
from dataclasses import dataclass, field

from .._wording import counted
from ..analysis.search_nodes import SearchNode
from ..analysis.search_tree import SearchTree
from .layout import WIDTH, card, icon, legend
from .look import COLORS, LOOK, PENS
from .picture import Picture
from .search_words import rewards_are_shares, subtitle, title, turn_names, value_text
from .svg import element, number, placed, text, text_width

_MAX_ROWS = 30
_MAX_SIBLINGS = 10
_ROW, _PILL, _GAP, _FONT, _TOP = 25, 20, 34, 12.5, 40
#: Room for the count of what lies below a node that is not opened.
_TAIL = 46
_EDGE = "#a9afba"


@dataclass
class _Item:
    """A node that is shown, or with no node a remark in its place."""

    depth: int
    name: str
    node: SearchNode | None = None
    value: str = ""
    is_best: bool = False
    is_cut: bool = False
    children: list["_Item"] = field(default_factory=list)
    y: float = 0

    @property
    def width(self) -> float:
        return text_width(self.name, _FONT) + text_width(self.value, _FONT * 1.05) + 24


class _TreeDrawing:
    """The layout of one picture of a search tree."""

    def __init__(self, tree: SearchTree) -> None:
        self.tree = tree
        self.as_share = bool(tree.playouts) and rewards_are_shares(tree)
        self.below = [0] * len(tree)
        for node in reversed(tree.nodes):
            if node.parent:
                self.below[node.parent.number] += self.below[node.number] + 1
        self.root = self._item(tree.nodes[0], "Start", is_best=True)
        self.widths = [self.root.width]
        self._open_what_fits()
        self.rows = 0
        self._place(self.root)

    def _item(self, node: SearchNode, name: str, is_best: bool) -> _Item:
        visits = f"{node.visits:,} · " if self.tree.playouts else ""
        value = visits + value_text(node, self.as_share)
        return _Item(node.depth, name, node, value, is_best)

    def _open_what_fits(self) -> None:
        """The best line first, and then level by level."""
        rows, waiting = 1, deque([self.root])
        while waiting:
            item = waiting.popleft()
            room = _MAX_ROWS - rows + 1
            if not item.node or not item.node.children or room < 2:
                continue
            children = self._children(item.node, item.is_best, 5 if item.depth else _MAX_SIBLINGS)
            widths = [*self.widths, 0][: max(len(self.widths), item.depth + 2)]
            widths[item.depth + 1] = max(widths[item.depth + 1], 92, *(c.width for c in children))
            if len(children) > room or sum(widths) + _GAP * (len(widths) - 1) + _TAIL > WIDTH:
                continue
            item.children, self.widths, rows = children, widths, rows + len(children) - 1
            waiting.extend(child for child in children if not child.is_best)
            waiting.extendleft(child for child in children if child.is_best)

    def _children(self, node: SearchNode, is_best: bool, most: int) -> list[_Item]:
        best, last = node.best_child(self.tree.scoring), node.children[-1]
        kept = node.children
        if len(kept) > most + 1:
            wanted = (best, last if node.is_cutoff else None)
            ranked = sorted(kept, key=lambda child: (child not in wanted, -child.visits))
            kept = sorted(ranked[:most], key=lambda child: child.number)
        items = [
            self._item(child, name, is_best and child is best)
            for child, name in zip(kept, turn_names(kept), strict=True)
        ]
        if more := len(node.children) - len(kept):
            items.append(_Item(node.depth + 1, f"and {more:,} more"))
        if node.is_cutoff:
            words = f"{node.skipped:,} skipped" if node.skipped else "cut off"
            items.append(_Item(node.depth + 1, words, is_cut=True))
        return items

    def _place(self, item: _Item) -> None:
        for child in item.children:
            self._place(child)
        if item.children:
            item.y = (item.children[0].y + item.children[-1].y) / 2
        else:
            item.y = _TOP + _ROW * (self.rows + 0.5)
            self.rows += 1

    def _left(self, depth: int) -> float:
        return sum(self.widths[:depth]) + _GAP * depth

    def picture(self) -> Picture:
        counts = Counter(node.depth for node in self.tree.nodes)
        headers = [
            text(words, self._left(depth), y, 12.5, fill=COLORS[ink])
            for depth in range(1, len(self.widths))
            for words, y, ink in (
                (f"Depth {depth}", 12, "ink"),
                (counted(counts[depth], "position"), 28, "faint"),
            )
        ]
        body = "".join(headers) + self._branch(self.root)
        return Picture(body, WIDTH, _TOP + _ROW * self.rows, "\n".join(self._lines(self.root)))

    def _lines(self, item: _Item) -> list[str]:
        own = f"{'  ' * item.depth}{item.name}  {item.value}".rstrip()
        return [own, *(line for child in item.children for line in self._lines(child))]

    def _branch(self, item: _Item) -> str:
        left, width = self._left(item.depth), self.widths[item.depth]
        if item.node is None:
            color = PENS["red"] if item.is_cut else COLORS["faint"]
            mark = _cut_mark(left + 8, item.y) if item.is_cut else ""
            return mark + text(
                item.name, left + 4 + (16 if item.is_cut else 0), item.y + 4.5, _FONT, fill=color
            )
        parts = [
            _edge(left + width, item.y, child.y, child.is_best, dashed=child.node is None)
            for child in sorted(item.children, key=lambda child: child.is_best)
        ]
        mover = self.tree.position.side
        if item.node.parent and not item.node.parent.is_roots_move:
            mover = mover.opponent
        side = mover if item.node.parent else None
        parts.append(placed(_pill(item.name, item.value, width, side), left, item.y))
        if not item.children and (below := self.below[item.node.number]):
            x = left + width + 5
            if item.node.is_cutoff:
                parts.append(_cut_mark(x + 6, item.y))
                x += 15
            parts.append(text(f"+{below:,}", x, item.y + 4, 11, fill=COLORS["faint"]))
        return "".join(parts + [self._branch(child) for child in item.children])


def _pill(name: str, value: str, width: float, side: str | None) -> str:
    """In the colours of the side that played the turn."""
    colors = LOOK["piece"].get(side, {"tile": "#e9ebef", "edge": _EDGE, "peg": COLORS["ink"]})
    frame = {"y": -_PILL / 2, "width": width, "height": _PILL, "rx": 5}
    style = {"fill": colors["peg"], "text_anchor": "end", "font_weight": "bold"}
    return (
        element("rect", **frame, fill=colors["tile"], stroke=colors["edge"])
        + text(name, 7, 4.5, _FONT, fill=colors["peg"])
        + text(value, width - 7, 4.5, _FONT, **style)
    )


def _edge(x: float, y: float, to_y: float, is_best: bool, dashed: bool = False) -> str:
    half, fall = _GAP / 2, number(to_y - y)
    return element(
        "path",
        d=f"M{number(x)} {number(y)}c{half} 0 {half} {fall} {_GAP} {fall}",
        fill="none",
        stroke=PENS["blue"] if is_best else _EDGE,
        stroke_width=3 if is_best else 1.2,
        stroke_dasharray="3 3" if dashed else None,
    )


def _cut_mark(x: float, y: float) -> str:
    cross = element("path", d="M-4-4 4 4M4-4-4 4", stroke=PENS["red"], stroke_width=2.2)
    return placed(cross, x, y)


def draw_search(tree: SearchTree) -> Picture:
    drawing = _TreeDrawing(tree)
    keys = [
        (icon(placed(_pill("", "", 22, side), -11, 0), 24), f"a turn by {side}")
        for side in ("dark", "light")
    ]
    if any(child.is_best for child in drawing.root.children):
        line = icon(_edge(-_GAP / 2, 0, 0, is_best=True), _GAP)
        keys.append((line, "most visited" if tree.playouts else "best line"))
    if tree.cutoffs:
        keys.append((icon(_cut_mark(0, 0), 12), "cut-off"))
    keys.append((icon(text("+9", -8, 4, 11, fill=COLORS["faint"])), "positions below, not shown"))
    return card(
        title(tree), subtitle(tree), drawing.picture(), legend(*keys) if len(tree) > 1 else None
    )
