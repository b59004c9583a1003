"""Checks the arguments that players, matches and environments share."""

import math
from numbers import Integral, Real

from ..rules.errors import quoted

#: The turns, of both sides together, after which a game counts as unfinished.
MAX_TURNS = 200


def whole_number(name: str, value: object, least: int | None = None) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise TypeError(f"{name} is a whole number, not {quoted(value)}")
    if least is not None and int(value) < least:
        raise ValueError(f"{name} is at least {least}, not {value}")
    return int(value)


def positive_number(name: str, value: object) -> float:
    complaint = f"{name} is a finite number above 0, not {quoted(value)}"
    if not isinstance(value, Real) or isinstance(value, bool):
        raise TypeError(complaint)
    if not 0 < float(value) < math.inf:
        raise ValueError(complaint)
    return float(value)
