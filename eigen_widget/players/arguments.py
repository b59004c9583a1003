"""Checks the arguments that matches and environments share."""

from numbers import Integral

from ..rules.errors import quoted

#: The turns, of both sides together, after which a game counts as unfinished.
MAX_TURNS = 200


def whole_number(name: str, value: object, least: int | None = None) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise TypeError(f"{name} is a whole number, not {quoted(value)}")
    if least is not None and int(value) < least:
        raise ValueError(f"{name} is at least {least}, not {value}")
    return int(value)
