"""Goes through a game's main line, turn by turn, and weighs each against the best."""

import math
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from .. import engine
from .._progress import Progress
from ..engine import Line
from ..engine.limits import MOST_NODES, Limit
from ..record import Evaluation, GameLike, Node, as_game
from ..rules import Position, Side
from ..rules.errors import quoted
from .report import Review
from .weighing import DOUBT, Scales, StoppedError, chance_for, is_proven

DEFAULT_SECONDS = 0.5
#: Stored lines are cut to this many turns, and stored numbers to this many places.
_LINE_TURNS = 5
_PLACES = 3


def review(
    game: GameLike,
    seconds: float | None = None,
    nodes: int | None = None,
    *,
    stop: threading.Event | None = None,
    progress: bool = True,
    on_turn: Callable[[int, int], object] | None = None,
) -> Review:
    """Find what each turn of the main line gave away, with its move and with its pegs.

    The limit is for each turn: half a second if none is given. Turns that the game has stored for
    this engine and limit are not searched again. `on_turn(done, total)` is called after each.
    `stop` and Ctrl-C return the turns that are done. The game itself is not changed.
    """
    limit = Limit.of(DEFAULT_SECONDS if seconds is None and nodes is None else seconds, nodes)
    if on_turn is not None and not callable(on_turn):
        raise TypeError(f"on_turn is a function of (done, total), not {quoted(on_turn)}")
    played = as_game(game).copy()
    line = [played.root, *played.main_line()]
    walk, total = _Walk(line, limit, stop), len(line) - 1
    show = None if progress and not walk.is_stored else False
    with (
        suppress(KeyboardInterrupt, StoppedError, engine.CancelledError),
        Progress(total, "Reviewing turns", show=show) as bar,
    ):
        walk.begin()
        for ply in range(1, total + 1):
            walk.step(ply)
            bar.advance()
            if on_turn:
                on_turn(ply, total)
    return Review(played, tuple(walk.evaluations))


def _label(limit: Limit) -> str:
    parts = [f"{limit.seconds:g} s"] if limit.seconds < math.inf else []
    return ", ".join(parts + ([f"{limit.nodes} nodes"] if limit.nodes < MOST_NODES else []))


class _Walk:
    def __init__(self, line: list[Node], limit: Limit, stop: threading.Event | None) -> None:
        self._line, self._label, self._scales = line, _label(limit), Scales(limit, stop)
        self._surveyed: tuple[Position, Line] | None = None
        #: One for the start, and one for each turn that is done.
        self.evaluations: list[Evaluation] = []

    @property
    def is_stored(self) -> bool:
        return all(map(self._stored, self._line))

    def begin(self) -> None:
        root = self._line[0]
        self.evaluations.append(self._stored(root) or self._evaluation(root.position))

    def step(self, ply: int) -> None:
        parent, node = self._line[ply - 1 : ply + 1]
        if stored := self._stored(node):
            self.evaluations.append(stored)
            return
        before, after = parent.position, node.position
        weight = self._scales.weigh(before, self._survey(before), node.turn, self._survey(after))
        best, played = weight.best.score, weight.as_played
        loss, move_loss = (round(best - x, _PLACES) for x in (played, weight.with_best_pegs))
        previous, surveyed = self.evaluations[-1], self._evaluation(after)
        # A position is scored from the turn that led to it and from the turn that left it.
        self.evaluations[-1:] = [
            replace(
                previous,
                score=_blend(_for_dark(before.side, best), previous.score),
                best=weight.best.turns[:_LINE_TURNS],
            ),
            replace(
                surveyed,
                score=_blend(surveyed.score, _for_dark(before.side, played)),
                move_loss=move_loss,
                peg_loss=round(loss - move_loss, _PLACES),
            ),
        ]

    def _stored(self, node: Node) -> Evaluation | None:
        found = node.evaluation
        is_ours = found and (found.engine, found.limit) == (engine.VERSION, self._label)
        return found if is_ours else None

    def _survey(self, position: Position) -> Line:
        if self._surveyed is None or self._surveyed[0] != position:
            self._surveyed = position, self._scales.survey(position)
        return self._surveyed[1]

    def _evaluation(self, position: Position) -> Evaluation:
        line = self._survey(position)
        score = _blend(chance_for(Side.DARK, position, line))
        return Evaluation(score, engine.VERSION, self._label, line.turns[:_LINE_TURNS])


def _for_dark(side: Side, chance: float) -> float:
    return chance if side is Side.DARK else 1 - chance


def _blend(*chances: float) -> float:
    """The first that is proven, or else their mean."""
    mean = min(max(round(sum(chances) / len(chances), _PLACES), DOUBT), 1 - DOUBT)
    return next(filter(is_proven, chances), mean)
