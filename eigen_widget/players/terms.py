"""What the asker of a turn gives to a player, which reaches it through any wrapper."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from .logs import Log


class Terms(NamedTuple):
    rng: random.Random | None = None
    stop: threading.Event | None = None
    #: For a program in a process of its own: its clock, and where its printing goes.
    seconds: float | None = None
    log: Log | None = None


_CURRENT = ContextVar("terms", default=Terms())  # noqa: B039 (a tuple)


def current_terms() -> Terms:
    return _CURRENT.get()


@contextmanager
def under(terms: Terms) -> Iterator[None]:
    """Whatever `terms` leaves out stays as it is, for a player that asks another."""
    pairs = zip(terms, current_terms(), strict=True)
    token = _CURRENT.set(Terms._make(outer if given is None else given for given, outer in pairs))
    try:
        yield
    finally:
        _CURRENT.reset(token)
