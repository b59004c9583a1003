"""What each empty hole would be worth with a peg in it."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from typing import Any

from .. import engine
from .._progress import Progress
from ..engine.limits import Limit
from ..engine.loading import require_ready
from ..rules import Peg, Position, PositionLike, Side, as_position
from ..rules.errors import quoted
from .result import Result, is_mid_turn

DEFAULT_SECONDS = 2.0
#: Only to move the progress bar, as the engine does not report on a comparison under way.
_NODES_A_SECOND = 1_500_000
_POLL_SECONDS = 0.02


@dataclass(frozen=True, repr=False)
class PegValues(Result):
    """A side's chance to win with each peg that it could add, keyed like "c2:NE"."""

    position: Position
    side: Side
    values: dict[str, float]
    #: Whether `stop` or Ctrl-C cut the search short, so that the values are from a lesser depth.
    interrupted: bool = False

    COLUMNS = ("peg", "square", "hole", "value")

    @property
    def is_due(self) -> bool:
        """Whether the side is placing a peg now. If not, each is valued as a gift."""
        return _is_placing(self.position, self.side)

    def best(self, count: int = 5) -> dict[str, float]:
        """The most valuable pegs, best first."""
        return dict(sorted(self.values.items(), key=lambda item: -item[1])[:count])

    def _records(self) -> list[tuple[Any, ...]]:
        return [(peg, *peg.split(":"), value) for peg, value in self.values.items()]

    def __repr__(self) -> str:
        best = ", ".join(f"{peg} {value:.0%}" for peg, value in self.best(3).items())
        return f"<PegValues for {self.side}: {best or 'no peg can be placed'}>"


def peg_values(
    position: PositionLike,
    seconds: float | None = None,
    nodes: int | None = None,
    *,
    side: Side | str | None = None,
    stop: threading.Event | None = None,
    progress: bool = True,
) -> PegValues:
    """Search every empty hole of a side's pieces to the same depth, for two seconds by default.

    For a side that is placing pegs, the peg is played. Otherwise it is simply added, and whoever
    was to act still is. `stop` and Ctrl-C keep the last depth that every hole reached.
    """
    position = as_position(position)
    limit = Limit.of(DEFAULT_SECONDS if seconds is None and nodes is None else seconds, nodes)
    owner = position.side if side is None else _as_side(side)
    pieces = () if position.winner else position.pieces(owner)
    pegs = [Peg(piece.square, hole) for piece in pieces for hole in piece.empty_holes]
    if not pegs:
        return PegValues(position, owner, {})
    try:
        require_ready(stop)
    except engine.CancelledError:
        return PegValues(position, owner, {}, interrupted=True)
    outcomes = [_with_peg(position, owner, peg) for peg in pegs]
    scores, interrupted = _compare(owner, outcomes, limit, stop, progress)
    return PegValues(position, owner, dict(zip(map(str, pegs), scores, strict=True)), interrupted)


def _as_side(name: object) -> Side:
    if not isinstance(name, str) or name.lower() not in tuple(Side):
        raise ValueError(f"side is 'dark' or 'light', not {quoted(name)}")
    return Side(name.lower())


def _is_placing(position: Position, side: Side) -> bool:
    return position.side is side and is_mid_turn(position)


def _with_peg(position: Position, side: Side, peg: Peg) -> Position:
    if _is_placing(position, side):
        return position.play(peg)
    dark, light = (
        " ".join(
            str(replace(p, pegs=(*p.pegs, peg.hole)) if p.square == peg.square else p)
            for p in position.pieces(owner)
        )
        for owner in Side
    )
    return Position.parse(f"{dark} / {light} / {position.side} {position.phase}")


def _compare(
    side: Side, outcomes: list[Position], limit: Limit, stop: threading.Event | None, progress: bool
) -> tuple[list[float], bool]:
    """Search on another thread, so that Ctrl-C here can end it and still collect its answer."""
    from ..engine.deepening import compare

    halt, started, shown = threading.Event(), time.monotonic(), 0
    expected = min(limit.seconds, limit.nodes / _NODES_A_SECOND)
    show = None if progress and expected >= 1 else False
    with ThreadPoolExecutor(1) as pool, Progress(100, "Valuing pegs", show=show) as bar:
        try:
            search = pool.submit(compare, side, outcomes, limit, halt)
            while not wait([search], _POLL_SECONDS).done and not (stop and stop.is_set()):
                reached = min(99, int(100 * (time.monotonic() - started) / expected))
                bar.advance(reached - shown)
                shown = reached
        except KeyboardInterrupt:
            pass
        finally:
            halt.set()
        interrupted = not search.done()
        return search.result(), interrupted
