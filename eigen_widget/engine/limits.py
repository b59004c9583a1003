"""Checks the limits that callers give."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from ..rules.errors import quoted

DEFAULT_SECONDS = 1.0
MOST_NODES = 2**62
MOST_THREADS = 64


def check_count(name: str, value: object, most: int, least: int = 1) -> int:
    """A whole number in a range. A float such as `1e6` will do."""
    wanted = f"{name} must be a whole number"
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{wanted}, not {quoted(value)}")
    if not isinstance(value, Integral) and not float(value).is_integer():
        raise ValueError(f"{wanted}, not {quoted(value)}")
    count = int(value) if isinstance(value, Integral) else int(float(value))
    if not least <= count <= most:
        span = f"of at least {least}" if count < least else f"of at most {most:,}"
        raise ValueError(f"{wanted} {span}, not {quoted(value)}")
    return count


def check_seconds(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"seconds must be a number, not {quoted(value)}")
    if not 0 < float(value) < math.inf:
        raise ValueError(f"seconds must be more than 0 and finite, not {quoted(value)}")
    return float(value)


@dataclass(frozen=True)
class Limit:
    """When a search ends: at whichever of the two comes first."""

    seconds: float = math.inf
    nodes: int = MOST_NODES

    @staticmethod
    def of(seconds: object, nodes: object) -> "Limit":
        if seconds is None and nodes is None:
            return Limit(DEFAULT_SECONDS)
        return Limit(
            math.inf if seconds is None else check_seconds(seconds),
            MOST_NODES if nodes is None else check_count("nodes", nodes, MOST_NODES),
        )
