"""A player that searches the policy's likely turns with an evaluation of your own."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.kernel.driver.job_layout import NO_TURN, OVER
from ..engine.limits import check_count
from ..engine.toolkit import DUE, SIDE, Rows, expand, position_of, rows_of, turn_of
from ..players.turn_context import current_context
from ..rules import PositionLike, Turn, as_position
from ..rules.errors import quoted
from .arrays import observations_of

MAX_DEPTH, MAX_WIDTH, MAX_BATCH = 12, 10_000, 1 << 16

#: Evaluations are cut off at this, so that a game that is won outweighs even an infinite one.
_SURE = 1e300
#: A batched search opens about this many turns at a time, which bounds its memory.
_TURNS_AT_ONCE = 1 << 14

Values = NDArray[np.float64]


@dataclass(frozen=True, repr=False)
class Search:
    """A player that looks `depth` turns ahead, trying `width` candidates in each position.

    `evaluate` takes a position, and returns a number that is higher the better the position is
    for the side to move. With `batched=True` it takes an array of up to `batch_size` observations,
    and returns a number for each. It is never asked about a game that is over.
    """

    evaluate: Callable[[Any], Any]
    depth: int = 2
    width: int = 12
    _: KW_ONLY
    batched: bool = False
    batch_size: int = 1024
    #: What matches and records call it. By default it is made from the other arguments.
    name: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.evaluate, type) or not callable(self.evaluate):
            raise TypeError(
                f"evaluate is a function from a position to a number, not {quoted(self.evaluate)}"
            )
        if not isinstance(self.name, str):
            raise TypeError(f"name is text, not {quoted(self.name)}")
        for name, most in (
            ("depth", MAX_DEPTH),
            ("width", MAX_WIDTH),
            ("batch_size", MAX_BATCH),
        ):
            object.__setattr__(self, name, check_count(name, getattr(self, name), most))
        if not self.name:
            judge = str(getattr(self.evaluate, "__name__", type(self.evaluate).__name__))
            name = f"Search ({judge.strip('<>')}, depth {self.depth}, width {self.width})"
            object.__setattr__(self, "name", name)

    def __call__(self, position: PositionLike) -> Turn:
        """The best turn found. Of equals, it is the one that the policy likes most."""
        position = as_position(position)
        if position.winner:
            raise ValueError(f"the game is over ({position.winner} has won): there is no turn")
        root = rows_of([position])
        codes, results = expand(root, self.width)
        children, side = results[codes != NO_TURN], int(root[0, SIDE])
        look = _TurnSearch(self)
        choose = look.choose_in_batches if self.batched else look.choose_one_by_one
        return turn_of(int(codes[0, choose(children, side)]))

    def __repr__(self) -> str:
        return f"<{self.name}>"


class _Stopped(Exception):  # noqa: N818
    """Raised inside a search when whoever asked for the turn wants it now."""


def _win(depth: int) -> float:
    """The worth of a win with `depth` turns still to search: the sooner, the more."""
    return _SURE * (2 + depth)


class _TurnSearch:
    """One turn's search. Every line that is judged is equally long, so any scale will do."""

    def __init__(self, search: Search) -> None:
        self._search, self._stop = search, current_context().stop

    def _check_stop(self) -> None:
        if self._stop is not None and self._stop.is_set():
            raise _Stopped

    def choose_one_by_one(self, children: Rows, side: int) -> int:
        chosen, best, depth = 0, -math.inf, self._search.depth - 1
        try:
            for index, child in enumerate(children.tolist()):
                if (value := self._worth(child, side, depth, best, math.inf)) > best:
                    chosen, best = index, value
                if best >= _win(depth):
                    break
        except _Stopped:
            pass
        return chosen

    def _worth(self, row: list[int], mover: int, depth: int, alpha: float, beta: float) -> float:
        """A position's worth to the side whose turn led to it, by alpha-beta."""
        if row[DUE] == OVER:
            return _win(depth) if row[SIDE] == mover else -_win(depth)
        self._check_stop()
        if not depth:
            return -self._judged(row)
        codes, results = expand(np.array([row], np.int64), self._search.width)
        best = -math.inf
        for child in results[codes != NO_TURN].tolist():
            best = max(best, self._worth(child, row[SIDE], depth - 1, max(best, -beta), -alpha))
            if best >= -alpha:
                break
        return -best

    def _judged(self, row: list[int]) -> float:
        position = position_of(row)
        try:
            answer = self._search.evaluate(position)
        except Exception as error:
            error.add_note(f"evaluate was given the position {position}")
            raise
        if answer.__class__ not in (int, float) or answer != answer:
            answer = _as_number(answer, row)
        return float(max(-_SURE, min(answer, _SURE)))

    def choose_in_batches(self, children: Rows, side: int) -> int:
        depth, movers = self._search.depth - 1, np.full(len(children), side)
        if children[0, DUE] == OVER and children[0, SIDE] == side:
            return 0
        try:
            return int(self._worths(children, movers, depth).argmax())
        except _Stopped:
            return 0

    def _worths(self, rows: Rows, movers: Rows, depth: int) -> Values:
        """`_worth` for many positions, with no line cut off."""
        worths = np.where(rows[:, SIDE] == movers, _win(depth), -_win(depth))
        going, width = np.flatnonzero(rows[:, DUE] != OVER), self._search.width
        size = max(1, _TURNS_AT_ONCE // width) if depth else self._search.batch_size
        for first in range(0, len(going), size):
            self._check_stop()
            places = going[first : first + size]
            if depth:
                codes, results = expand(rows[places], width)
                is_turn, values = codes != NO_TURN, np.full(codes.shape, -math.inf)
                sides = np.repeat(rows[places, SIDE], is_turn.sum(axis=1))
                values[is_turn] = self._worths(results[is_turn], sides, depth - 1)
                worths[places] = -values.max(axis=1)
            else:
                worths[places] = -self._judged_together(rows[places])
        return worths

    def _judged_together(self, rows: Rows) -> Values:
        observations, count = observations_of(rows), len(rows)
        try:
            answer = self._search.evaluate(observations)
        except Exception as error:
            error.add_note(f"evaluate was given observations of shape {observations.shape}")
            raise
        try:
            values = np.asarray(_detached(answer))
        except (TypeError, ValueError):
            values = None
        # Squeezing a batch of one leaves a bare number.
        if values is None or (values.shape or (1,)) not in ((count,), (count, 1)):
            found = (
                f"shape {values.shape}" if values is not None and values.ndim else quoted(answer)
            )
            raise ValueError(
                f"evaluate was given {count:,} observations, so it must return numbers of shape "
                f"({count},), not {found}. The first was of {position_of(rows[0].tolist())}"
            )
        values = values.reshape(count)
        if values.dtype.kind not in "biuf" or np.isnan(values).any():
            # One bad item in a list changes the type of the whole array, so look at the list.
            items = answer if isinstance(answer, list | tuple) else values.tolist()
            values = np.array(list(map(_as_number, items, rows.tolist())))
        clipped: Values = values.astype(np.float64).clip(-_SURE, _SURE)
        return clipped


def _detached(answer: Any) -> Any:
    """NumPy cannot read a PyTorch tensor that is on a GPU or has a gradient."""
    return answer.detach().tolist() if hasattr(answer, "detach") else answer


def _as_number(answer: Any, row: list[int]) -> float:
    try:
        item = np.asarray(_detached(answer)).item()
        number = None if isinstance(item, str | bytes) else float(item)
    except (TypeError, ValueError):
        number = None
    if number is None or math.isnan(number):
        raise (TypeError if number is None else ValueError)(
            f"evaluate returned {quoted(answer)}, which is not a number, for {position_of(row)}"
        )
    return number
