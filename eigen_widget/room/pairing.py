"""Chooses who plays whom: students who have not met, with scores alike, and colours in turn."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ..rules import Side

#: What counts against a pair: each earlier game, the square of the gap in points, and both being
#: due the same colour. Against leaving a student out, each second that it has waited counts 1.
_REPEAT, _GAP, _SAME_COLOUR = 10_000, 20, 3
#: Both being due it by two games or more.
_OVERDUE_COLOUR = 1000
_MAX_COUNTED_WAIT = 300
#: The search is exact for a small group, and keeps the best that it has found for a large one.
_MAX_STEPS = 600


@dataclass(frozen=True)
class Entrant:
    """A student who is waiting for a game."""

    number: int
    points: float
    #: The games that it has had against each other student, by number.
    met: Counter[int]
    sides: list[Side]
    waited: float

    @cached_property
    def claim_to_dark(self) -> float:
        """Above 0 for one who has had light more often, or as often but last."""
        balance = self.sides.count(Side.LIGHT) - self.sides.count(Side.DARK)
        return balance + {Side.LIGHT: 0.5, Side.DARK: -0.5}[self.sides[-1]] if self.sides else 0


def pair(entrants: list[Entrant]) -> list[tuple[Entrant, Entrant]]:
    """Dark and light for each game. Of an odd number, one is left out."""
    ranked = sorted(entrants, key=lambda entrant: (-entrant.points, -entrant.waited))
    # To be paired with None is to be left out. That is chosen first.
    seats = [None, *ranked] if len(ranked) % 2 else [*ranked]
    costs = [[_cost(first, second) for second in seats] for first in seats]
    best: list[tuple[int, int]] = []
    least, steps = math.inf, 0

    def search(left: list[int], pairs: list[tuple[int, int]], cost: float) -> None:
        nonlocal best, least, steps
        if not left:
            best, least = pairs, cost
            return
        first, *others = left
        for second in sorted(others, key=costs[first].__getitem__):
            if cost + costs[first][second] >= least or (best and steps >= _MAX_STEPS):
                return
            steps += 1
            rest = [other for other in others if other != second]
            search(rest, [*pairs, (first, second)], cost + costs[first][second])

    search(list(range(len(seats))), [], 0)
    games = ((seats[first], seats[second]) for first, second in best)
    return [_coloured(first, second) for first, second in games if first and second]


def _cost(first: Entrant | None, second: Entrant | None) -> float:
    if not (first and second):
        left_out = first or second
        return min(left_out.waited, _MAX_COUNTED_WAIT) if left_out else 0
    cost = _REPEAT * first.met[second.number] + _GAP * (first.points - second.points) ** 2
    claims = first.claim_to_dark, second.claim_to_dark
    if claims[0] * claims[1] <= 0:
        return cost
    return cost + (_OVERDUE_COLOUR if min(map(abs, claims)) > 2 else _SAME_COLOUR)


def _coloured(first: Entrant, second: Entrant) -> tuple[Entrant, Entrant]:
    is_dark = (first.claim_to_dark, first.waited) >= (second.claim_to_dark, second.waited)
    return (first, second) if is_dark else (second, first)
