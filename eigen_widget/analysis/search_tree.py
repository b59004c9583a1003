"""A record of somebody's own search: minimax, alpha-beta or Monte Carlo."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from numbers import Real
from os import PathLike
from typing import Any, Self

from ..record.saving import save_export
from ..rules import Playable, Position, PositionLike, Side, as_position
from ..rules.errors import quoted
from .result import Result
from .search_nodes import Scoring, SearchNode, judge, turn_between
from .watching import Call, calls_of

MAX_NODES = 50_000
MAX_PLAYOUTS = 100_000
_LONGEST_PATH = 1_000


class SearchTree(Result):
    """A record of a search from a position, which shows as a tree that can be replayed.

    Use `watching` round a recursive search, or `visit` at the end of each Monte Carlo playout.
    """

    COLUMNS = (
        *("node", "parent", "depth", "turn", "value", "alpha", "beta"),
        *("cutoff", "skipped", "visits", "position"),
    )

    def __init__(self, position: PositionLike) -> None:
        self.position = as_position(position)
        self._clear()

    def _clear(self) -> None:
        #: The nodes, in the order of their first visits. The first is the root.
        self.nodes = [SearchNode(0, None, self.position)]
        #: The last node and the reward of each playout, in order.
        self.playouts: list[tuple[int, float]] = []
        #: Whose view the values take, and whether that is clear. It is not if nearly all are 0.
        self.scoring, self.is_scoring_clear = Scoring.UNKNOWN, False
        #: Whether the search went on past the limits of the record.
        self.truncated = False
        self._open: list[SearchNode | None] = []
        self._known: dict[tuple[int, Position], SearchNode] = {}

    @contextmanager
    def watching(
        self,
        *functions: Callable[..., object],
        turns: Callable[[Position], Iterable[Playable]] | None = None,
    ) -> Iterator[Self]:
        """Record each call of these functions in a `with` block, in place of any earlier search.

        A call's position, result, `alpha` and `beta` make a node. Give as `turns` the function that
        lists the turns to search, and the tree also counts those that each cut-off skipped.
        """
        if turns is not None and not callable(turns):
            raise TypeError(f"turns is a function from a position to turns, not {quoted(turns)}")
        watch = calls_of(functions, self._enter, self._leave)
        self._clear()
        try:
            with watch:
                yield self
        finally:
            self.scoring, self.is_scoring_clear = judge(self.nodes)
        if len(self.nodes) == 1 and not self.nodes[0].visits:
            names = " or ".join(getattr(f, "__name__", "the function") for f in functions)
            raise ValueError(
                f"nothing was recorded: call {names} inside the with block, and if it has a cache, "
                "clear that first"
            )
        if turns is not None:
            self._count_skipped(turns)

    def _enter(self, call: Call) -> None:
        parent = self._open[-1] if self._open else self.nodes[0]
        if parent is not None and not self._open:
            if call.position == self.position:
                # Of several searches from the root, as in iterative deepening, the last is kept.
                self._clear()
                parent = self.nodes[0]
            elif turn_between(self.position, call.position) is None:
                raise ValueError(
                    f"the tree starts at {self.position}, but the search starts at {call.position}"
                )
        if parent is None or call.position == parent.position:
            node = parent
        else:
            node = self._grow(parent, call.position)
        if node is not None and not node.visits:
            node.visits, node.alpha, node.beta = 1, call.alpha, call.beta
        self._open.append(node)

    def _leave(self, value: float | None) -> None:
        if node := self._open.pop():
            node.value = value

    def _grow(self, parent: SearchNode, position: Position) -> SearchNode | None:
        if len(self.nodes) >= MAX_NODES:
            self.truncated = parent.is_partial = True
            return None
        self.nodes.append(SearchNode(len(self.nodes), parent, position))
        return self.nodes[-1]

    def _count_skipped(self, turns: Callable[[Position], Iterable[Playable]]) -> None:
        for node in self.nodes:
            if node.children and not node.is_partial:
                searched = len({child.position for child in node.children})
                offered = {node.position.play(turn) for turn in turns(node.position)}
                node.skipped = max(len(offered) - searched, 0)
                node.is_cutoff = node.skipped > 0

    def visit(self, path: Any, result: Side | str | float | None) -> None:
        """Record one Monte Carlo playout: the way down the tree, and how it ended.

        `path` is a turn, a list of turns or positions, or a leaf with a `position` and a `parent`.
        `result` is the winner, None if there is none, or the reward for the side at the root.
        """
        reward = self._reward(result)
        if len(self.playouts) >= MAX_PLAYOUTS or self.truncated:
            self.truncated = True
            return
        positions = self._positions(path)
        if not self.playouts:
            self._clear()
        line = [self.nodes[0]]
        for position in positions:
            key = line[-1].number, position
            node = self._known.get(key) or self._grow(line[-1], position)
            if node is None:
                break
            line.append(self._known.setdefault(key, node))
        for node in line:
            node.visits += 1
            node.value = (node.value or 0) + (reward - (node.value or 0)) / node.visits
        self.playouts.append((line[-1].number, reward))
        self.scoring, self.is_scoring_clear = Scoring.PLAYOUTS, True

    def _reward(self, result: object) -> float:
        if result is None:
            return 0.5
        if isinstance(result, str) and result.lower() in tuple(Side):
            return float(result.lower() == self.position.side)
        if hasattr(result, "__float__") and math.isfinite(reward := float(result)):
            return reward
        raise ValueError(
            f'a playout\'s result is "dark", "light", None or a finite number, not {quoted(result)}'
        )

    def _positions(self, path: Any) -> list[Position]:
        """The positions after the root. Checked in full first, so a bad path changes nothing."""
        if hasattr(path, "parent") and hasattr(path, "position"):
            steps = [path]
            while steps[-1].parent is not None and len(steps) <= _LONGEST_PATH:
                steps.append(steps[-1].parent)
            steps.reverse()
        elif isinstance(path, list | tuple):
            steps = list(path)
        elif isinstance(path, Real) or path is None:
            raise TypeError(
                f"a path is a turn, or a list of turns or positions, not {quoted(path)}"
            )
        else:
            steps = [path]
        if len(steps) > _LONGEST_PATH:
            raise ValueError(f"a path is at most {_LONGEST_PATH:,} steps long")
        line = [self.position]
        for step in steps:
            given = getattr(step, "position", step)
            after = given if isinstance(given, Position) else line[-1].play(given)
            if after != line[-1]:
                line.append(after)
        if line[1:] and (0, line[1]) not in self._known and not turn_between(*line[:2]):
            raise ValueError(f"a path starts at the tree's position, and this one at {line[1]}")
        return line[1:]

    @property
    def cutoffs(self) -> int:
        """The number of nodes whose value closed the window; with `turns`, that skipped any."""
        return sum(node.is_cutoff for node in self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)

    def _records(self) -> list[tuple[Any, ...]]:
        return [
            (
                *(node.number, node.parent and node.parent.number, node.depth, node.turn),
                *(node.value, node.alpha, node.beta, node.is_cutoff, node.skipped, node.visits),
                str(node.position),
            )
            for node in self.nodes
        ]

    def save_html(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write the interactive tree as one file that needs no Python and no network."""
        save_export(path, self._html_file(), ".html", overwrite=overwrite)

    def __repr__(self) -> str:
        return f"<SearchTree of {len(self):,} positions>"
