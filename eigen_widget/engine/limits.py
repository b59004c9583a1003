"""Checks the limits that callers give."""

import math
import sys
from dataclasses import dataclass
from numbers import Integral, Real

from ..rules.errors import quoted
from .kernel.protocol import NO_LIMIT

DEFAULT_SECONDS = 1.0
MAX_NODES = NO_LIMIT
MAX_THREADS = 64


def check_count(name: str, value: object, most: int, least: int = 1) -> int:
    """A whole number in a range. A float such as `1e6` will do."""
    is_open = most == MAX_NODES and not (isinstance(value, Integral) and int(value) > most)
    span = f"of at least {least}" if is_open else f"from {least} to {most:,}"
    complaint = f"{name} must be a whole number {span}, not {quoted(value)}"
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(complaint)
    if not (value <= most and not value < least and value % 1 == 0):
        raise ValueError(complaint)
    return int(value) if isinstance(value, Integral) else int(float(value))


def check_seconds(value: object) -> float:
    complaint = f"seconds must be a finite number above 0, not {quoted(value)}"
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(complaint)
    if value <= 0 or not value <= sys.float_info.max:
        raise ValueError(complaint)
    return float(value)


def check_stop(stop: object) -> None:
    """Anything with an event's `is_set` will do, such as an event of `multiprocessing`."""
    if stop is not None and (isinstance(stop, type) or not callable(getattr(stop, "is_set", None))):
        raise TypeError(
            f"stop must be a threading.Event, which you set to end the work, not {quoted(stop)}"
        )


@dataclass(frozen=True)
class Limit:
    """The time and the nodes that a search may use. It ends at whichever comes first."""

    seconds: float = math.inf
    nodes: int = MAX_NODES

    @staticmethod
    def of(seconds: object, nodes: object) -> "Limit":
        if seconds is None and nodes is None:
            return Limit(DEFAULT_SECONDS)
        return Limit(
            math.inf if seconds is None else check_seconds(seconds),
            MAX_NODES if nodes is None else check_count("nodes", nodes, MAX_NODES),
        )
