"""What Ctrl-C does to a search: end it alone, or end the larger work that it is part of."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_raising = ContextVar("raising", default=False)


@contextmanager
def raising_interrupts() -> Iterator[None]:
    """Within this, a search raises Ctrl-C and does not return what it has with `interrupted`.

    A match needs that of its players, which would otherwise play a turn that was cut short.
    """
    token = _raising.set(True)
    try:
        yield
    finally:
        _raising.reset(token)


def interrupts_raise() -> bool:
    return _raising.get()
