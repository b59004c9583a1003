"""What a player is given for a turn. It is a context variable, so it passes through any wrapper."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

#: The characters that are kept from the start, and again from the end.
KEPT_CHARACTERS = 10_000


class Log:
    """What a program printed. Only the start and the end of a long output are kept."""

    def __init__(self) -> None:
        self._start, self._end, self._dropped = "", "", 0

    def write(self, text: str) -> None:
        room = KEPT_CHARACTERS - len(self._start)
        self._start += text[:room]
        end = self._end + text[room:]
        self._end, self._dropped = (
            end[-KEPT_CHARACTERS:],
            self._dropped + max(0, len(end) - KEPT_CHARACTERS),
        )

    def __str__(self) -> str:
        gap = f"\n[... {self._dropped:,} characters left out ...]\n" if self._dropped else ""
        return self._start + gap + self._end


class TurnContext(NamedTuple):
    """What a player is given for one turn, besides the position."""

    rng: random.Random | None = None
    stop: threading.Event | None = None
    #: The last two are for a program in a process of its own: its time, and where its output goes.
    seconds: float | None = None
    log: Log | None = None


_CURRENT = ContextVar("turn_context", default=TurnContext())  # noqa: B039 (a tuple)


def current_context() -> TurnContext:
    return _CURRENT.get()


@contextmanager
def in_context(context: TurnContext) -> Iterator[None]:
    """Whatever `context` leaves out stays as it is, for a player that asks another."""
    pairs = zip(context, current_context(), strict=True)
    token = _CURRENT.set(
        TurnContext._make(outer if given is None else given for given, outer in pairs)
    )
    try:
        yield
    finally:
        _CURRENT.reset(token)
