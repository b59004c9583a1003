"""What each empty hole would be worth with a peg in it.

A hundred holes cannot each be searched as deeply as one analysis. So the analysis sets the level,
a shallow search of every hole gives the differences, and the leaders are searched again, deeper.
"""

import math
import threading
from dataclasses import dataclass, field, replace
from statistics import fmean, median
from typing import Any

from .. import engine
from .._progress import Progress
from .._wording import percent
from ..engine import Analysis
from ..engine.chances import DOUBT, chance
from ..engine.limits import MAX_NODES, Limit, check_stop
from ..engine.running import interrupts_raise
from ..engine.scoring import compare_scores
from ..rules import Move, Peg, Position, PositionLike, Side, Turn, as_position
from ..rules.errors import quoted
from .result import Result, is_mid_turn

DEFAULT_SECONDS = 2.0
#: For each round: how many of the best pegs it searches, and its share of the budget.
_ROUNDS = (None, 0.5), (16, 0.25), (6, 0.25)
#: A peg of the best turn matters if a typical peg in its place gives away this much.
_MATTERS = 0.1
#: The stated error is this minimum, plus this multiple of how far the best values moved in a deeper
#: search.
_LEAST_ERROR, _ERROR_A_MOVE = 0.03, 1.5
#: In an even position the search can be this far out even when its values are steady.
_ERROR_AT_EVEN = 0.08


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
    #: How far a value may be from a deep search of that peg alone.
    error: float | None = None
    #: Each peg's place, from 1. It tells apart pegs whose chances are all but 0, or all but 1.
    ranks: dict[str, int] | None = None

    COLUMNS = ("peg", "square", "hole", "value", "turn")

    def best(self, count: int = 5) -> dict[str, float]:
        """The most valuable pegs, best first."""
        ranks = self.ranks or {}
        order = sorted(self.values, key=lambda peg: (-self.values[peg], ranks.get(peg, 0)))
        return {peg: self.values[peg] for peg in order[:count]}

    def _records(self) -> list[tuple[Any, ...]]:
        turns = {peg: str(turn) for peg, turn in self.turns.items()}
        return [(peg, *peg.split(":"), v, turns.get(peg)) for peg, v in self.values.items()]

    def __repr__(self) -> str:
        best = ", ".join(f"{peg} {percent(value)}" for peg, value in self.best(3).items())
        rough = f", give or take {100 * self.error:.0f}" if self.error else ""
        return f"<PegValues for {self.side}: {best or 'no peg can be placed'}{rough}>"


def peg_values(
    position: PositionLike,
    seconds: float | None = None,
    nodes: int | None = None,
    *,
    side: Side | str | None = None,
    stop: threading.Event | None = None,
    progress: bool = True,
    analysis: Analysis | None = None,
) -> PegValues:
    """Value every empty hole of a side's pieces, for two seconds by default.

    The side to act plays its best turn with the peg in place of one that matters. The other side
    is simply given the peg. The values agree with `analysis`. If none is given, one is made with
    half the seconds, or with as many nodes again. `stop` and Ctrl-C keep what is done.
    """
    position = as_position(position)
    check_stop(stop)
    limit = Limit.of(DEFAULT_SECONDS if seconds is None and nodes is None else seconds, nodes)
    owner = position.side if side is None else _as_side(side)
    if analysis is not None and not isinstance(analysis, Analysis):
        raise TypeError(f"analysis is what ew.analyze returns, not {quoted(analysis)}")
    if analysis is not None and analysis.position != position:
        raise ValueError("the analysis is of another position")
    pieces = () if position.winner else position.pieces(owner)
    pegs = [Peg(piece.square, hole) for piece in pieces for hole in piece.empty_holes]
    if not pegs:
        return PegValues(position, owner, {})

    interrupted = False
    with Progress(1 + len(_ROUNDS), "Valuing pegs", show=None if progress else False) as bar:
        if analysis is None:
            limit = replace(limit, seconds=limit.seconds / 2)
            try:
                analysis = engine.analyze(position, *_arguments(limit), stop=stop)
            except engine.CancelledError:
                return PegValues(position, owner, {}, interrupted=True)
            interrupted = analysis.interrupted
        trials = _Trials(analysis, owner, pegs)
        try:
            for leaders, share in _ROUNDS:
                bar.advance()
                if not interrupted and not (stop and stop.is_set()):
                    part = Limit(limit.seconds * share, math.ceil(limit.nodes * share))
                    trials.search(leaders, part, stop)
            bar.advance()
        except KeyboardInterrupt:
            if interrupts_raise():
                raise
            interrupted = True
    return trials.result(interrupted or bool(stop and stop.is_set()))


def _arguments(limit: Limit) -> tuple[float | None, int | None]:
    return (
        limit.seconds if limit.seconds < math.inf else None,
        limit.nodes if limit.nodes < MAX_NODES else None,
    )


def _as_side(name: object) -> Side:
    if not isinstance(name, str) or name.lower() not in tuple(Side):
        raise ValueError(f"side is 'dark' or 'light', not {quoted(name)}")
    return Side(name.lower())


class _Trials:
    """A table of the position that each peg leads to, with its value from the searches so far."""

    def __init__(self, analysis: Analysis, side: Side, pegs: list[Peg]) -> None:
        self._position, self._side, self._pegs = analysis.position, side, pegs
        position, best = analysis.position, analysis.lines[0].turns[0]
        self._acts = side is position.side
        #: The analysis has valued this position, and the others are measured from it.
        self._anchor = position.play(best) if self._acts else position
        self._level = analysis.score if self._acts else 1 - analysis.score
        #: A column for each peg of the best turn that is kept: every peg's turn, and its position.
        self._columns: list[dict[Peg, tuple[Turn | None, Position]]] = []
        if self._acts:
            taken = best.move.target if isinstance(best.move, Move) else None
            partners: list[Peg | None] = [*best.pegs]
            for kept in partners or [None]:
                turns = {p: _turn_with(position, best, p, kept) for p in pegs if p.square != taken}
                self._columns.append({p: (t, position.play(t)) for p, t in turns.items()})
        else:
            self._columns.append({peg: (None, _with_gift(position, peg)) for peg in pegs})
        #: Each position's raw scores, latest first. They still differ where chances no longer do.
        self._scores: dict[Position, tuple[int, ...]] = {}
        self._values: dict[Position, float] = {}
        self._moves: list[float] = []
        self.search(None, Limit(nodes=1), None)

    def search(self, leaders: int | None, limit: Limit, stop: threading.Event | None) -> None:
        if leaders is None:
            tried = [after for column in self._columns for _, after in column.values()]
        else:
            tried = [after for _, after in self._chosen().values()]
            tried = sorted(dict.fromkeys(tried), key=self._merit, reverse=True)[:leaders]
        tried = list(dict.fromkeys([self._anchor, *tried]))
        scores = compare_scores(self._side, tried, limit, stop)
        surplus = _log_odds(chance(scores[0])) - _log_odds(self._level)
        if self._acts:
            # A search that misses the best turn's point does not underrate the other turns.
            surplus = max(surplus, 0)
        if self._level in (0, 1) and not (self._acts and self._level == 0):
            surplus = 0
        for after, score in zip(tried, scores, strict=True):
            value = 1 / (1 + math.exp(surplus - _log_odds(chance(score))))
            value = min(max(value, DOUBT), 1 - DOUBT)
            if leaders and after != self._anchor:
                self._moves.append(abs(value - self._values[after]))
            self._values[after] = value
            self._scores[after] = (score, *self._scores.get(after, ()))

    def _value(self, after: Position) -> float:
        if after.winner:
            return float(after.winner is self._side)
        level = max(self._level, DOUBT)
        if after == self._anchor:
            return level
        # The analysis has looked deeper, and found nothing better than its own turn.
        return min(self._values[after], level) if self._acts else self._values[after]

    def _merit(self, after: Position) -> tuple[float, bool, float, tuple[int, ...]]:
        is_best = after == self._anchor
        return round(self._value(after), 4), is_best, self._scores[after][0], self._scores[after]

    def _chosen(self) -> dict[Peg, tuple[Turn | None, Position]]:
        """A partner that does all the work would make every peg look good, so it is left out."""
        columns = sorted(filter(None, self._columns), key=self._typical)
        needed = [c for c in columns if self._typical(c)[0] < self._level - _MATTERS] or columns[:1]
        return {
            peg: max((column[peg] for column in needed), key=lambda tried: self._merit(tried[1]))
            for peg in (columns[0] if columns else ())
        }

    def _typical(self, column: dict[Peg, tuple[Turn | None, Position]]) -> tuple[float, float]:
        positions = [after for _, after in column.values()]
        return median(map(self._value, positions)), median(self._scores[p][0] for p in positions)

    def result(self, interrupted: bool) -> PegValues:
        chosen = self._chosen()
        # A peg in a piece that the best move captures is as good as the worst.
        worst = min((after for _, after in chosen.values()), key=self._merit, default=self._anchor)
        outcomes = {str(peg): chosen.get(peg, (None, worst))[1] for peg in self._pegs}
        merits = sorted(set(map(self._merit, outcomes.values())), reverse=True)
        return PegValues(
            self._position,
            self._side,
            {peg: self._value(after) for peg, after in outcomes.items()},
            {str(peg): turn for peg, (turn, _) in chosen.items() if turn},
            interrupted,
            self._error(),
            {peg: 1 + merits.index(self._merit(after)) for peg, after in outcomes.items()},
        )

    def _error(self) -> float:
        if self._anchor.winner and len(self._values) == 1:
            return 0.0
        openness = max(4 * v * (1 - v) for v in map(self._value, self._values))
        error = _LEAST_ERROR + _ERROR_AT_EVEN * openness + _ERROR_A_MOVE * fmean(self._moves or [0])
        overruled = max(self._values[after] - self._value(after) for after in self._values)
        return math.ceil(100 * min(max(error, overruled), 1)) / 100


def _log_odds(share: float) -> float:
    share = min(max(share, DOUBT), 1 - DOUBT)
    return math.log(share / (1 - share))


def _turn_with(position: Position, best: Turn, peg: Peg, kept: Peg | None) -> Turn:
    """The best turn's move, a peg, and one of that turn's own. The peg travels with its piece."""
    move = best.move
    opening = (move,) if move else ()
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
