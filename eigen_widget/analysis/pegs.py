"""What each empty hole would be worth with a peg in it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from functools import partial
from operator import itemgetter
from statistics import median
from typing import Any, TypeAlias

from .. import engine
from .._progress import Progress
from ..engine.limits import Limit
from ..engine.loading import require_ready
from ..rules import Move, Peg, Phase, Position, PositionLike, Side, Turn, as_position
from ..rules.errors import quoted
from .result import Result, is_mid_turn
from .weighing import share_of

DEFAULT_SECONDS = 2.0
#: Only to move the progress bar, as the engine does not report on a comparison under way.
_NODES_A_SECOND = 1_500_000
_POLL_SECONDS = 0.02
#: The share of the limit that goes to finding the best turn.
_SURVEY = 0.25
#: A peg of the best turn matters if a typical peg in its place gives away this much.
_MATTERS = 0.1

_Found: TypeAlias = tuple[dict[str, float], dict[str, Turn]]


@dataclass(frozen=True, repr=False)
class PegValues(Result):
    """A side's chance to win with each peg that it could add, keyed like "c2:NE"."""

    position: Position
    side: Side
    values: dict[str, float]
    #: For the side to act, the turn that each value is of.
    turns: dict[str, Turn] = field(default_factory=dict)
    #: Whether `stop` or Ctrl-C cut the search short, so that the values are from a lesser depth.
    interrupted: bool = False

    COLUMNS = ("peg", "square", "hole", "value", "turn")

    def best(self, count: int = 5) -> dict[str, float]:
        """The most valuable pegs, best first."""
        return dict(sorted(self.values.items(), key=lambda item: -item[1])[:count])

    def _records(self) -> list[tuple[Any, ...]]:
        turns = {peg: str(turn) for peg, turn in self.turns.items()}
        return [(peg, *peg.split(":"), v, turns.get(peg)) for peg, v in self.values.items()]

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

    The side to act plays its best turn with the peg in place of one that matters. The other
    side is simply given the peg. `stop` and Ctrl-C keep the last depth that all reached.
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
    search = partial(_search, position, owner, pegs, limit)
    (values, turns), interrupted = _watched(search, limit, stop, progress)
    return PegValues(position, owner, values, turns, interrupted)


def _as_side(name: object) -> Side:
    if not isinstance(name, str) or name.lower() not in tuple(Side):
        raise ValueError(f"side is 'dark' or 'light', not {quoted(name)}")
    return Side(name.lower())


def _search(
    position: Position, side: Side, pegs: list[Peg], limit: Limit, halt: threading.Event
) -> _Found:
    from ..engine.deepening import compare

    if side is not position.side:
        scores = compare(side, [_with_gift(position, peg) for peg in pegs], limit, halt)
        return dict(zip(map(str, pegs), scores, strict=True)), {}
    best = Turn(())
    if position.phase is not Phase.PEG2:
        best = engine.analyze(position, *share_of(limit, _SURVEY), stop=halt).lines[0].turns[0]
        limit = Limit.of(*share_of(limit, 1 - _SURVEY))
    partners: list[Peg | None] = [*best.pegs] or [None]
    turns = [_turn_with(position, best, peg, kept) for kept in partners for peg in pegs]
    scores = compare(side, [position.play(turn) for turn in turns], limit, halt)
    tried = list(zip(scores, turns, strict=True))
    columns = [tried[first : first + len(pegs)] for first in range(0, len(tried), len(pegs))]
    # A partner that does all the work would make every peg look good, so it is left out.
    columns.sort(key=_typical)
    needed = [column for column in columns if _typical(column) < max(scores) - _MATTERS]
    chosen = {
        str(peg): max(tries, key=itemgetter(0))
        for peg, *tries in zip(pegs, *(needed or columns[:1]), strict=True)
    }
    return {k: score for k, (score, _) in chosen.items()}, {k: t for k, (_, t) in chosen.items()}


def _typical(column: list[tuple[float, Turn]]) -> float:
    return median(score for score, _ in column)


def _turn_with(position: Position, best: Turn, peg: Peg, kept: Peg | None) -> Turn:
    """The best turn's move, a peg, and one of that turn's own. The peg travels with its piece."""
    move = best.move
    opening = (move,) if move else ()
    if isinstance(move, Move) and peg.square == move.target:
        # The best move captures this piece, so there is no such turn.
        return best
    if isinstance(move, Move) and peg.square == move.origin:
        peg = Peg(move.target, peg.hole)
    if peg in best.pegs or not is_mid_turn(position.play(opening)):
        return best
    if kept is None or not is_mid_turn(position.play((*opening, peg))):
        return Turn((*opening, peg))
    return Turn((*opening, peg, kept))


def _with_gift(position: Position, peg: Peg) -> Position:
    dark, light = (
        " ".join(
            str(replace(p, pegs=(*p.pegs, peg.hole)) if p.square == peg.square else p)
            for p in position.pieces(owner)
        )
        for owner in Side
    )
    return Position.parse(f"{dark} / {light} / {position.side} {position.phase}")


def _watched(
    work: Callable[[threading.Event], _Found],
    limit: Limit,
    stop: threading.Event | None,
    progress: bool,
) -> tuple[_Found, bool]:
    """Work on another thread, so that Ctrl-C here can end it and still collect its answer."""
    halt, started, shown = threading.Event(), time.monotonic(), 0
    expected = min(limit.seconds, limit.nodes / _NODES_A_SECOND)
    show = None if progress and expected >= 1 else False
    with ThreadPoolExecutor(1) as pool, Progress(100, "Valuing pegs", show=show) as bar:
        job = pool.submit(work, halt)
        try:
            while not wait([job], _POLL_SECONDS).done and not (stop and stop.is_set()):
                reached = min(99, int(100 * (time.monotonic() - started) / expected))
                bar.advance(reached - shown)
                shown = reached
        except KeyboardInterrupt:
            pass
        finally:
            interrupted = not job.done()
            halt.set()
        return job.result(), interrupted
