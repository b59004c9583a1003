"""Sides, phases and endings, as enums that equal their notation."""

from enum import StrEnum

from .errors import quoted


class Side(StrEnum):
    """One of the two players. Dark moves first."""

    DARK = "dark"
    LIGHT = "light"

    @classmethod
    def _missing_(cls, value: object) -> "Side":
        for side in cls:
            if isinstance(value, str) and value.lower() == side:
                return side
        raise ValueError(f'{quoted(value)} is not a side: use "dark" or "light"')

    @property
    def opponent(self) -> "Side":
        return Side.LIGHT if self is Side.DARK else Side.DARK


class Phase(StrEnum):
    """The part of a turn that comes next: the move, the first peg or the second, or nothing."""

    MOVE = "move"
    PEG1 = "peg1"
    PEG2 = "peg2"
    OVER = "over"


class Ending(StrEnum):
    """The rule by which a game was won."""

    CAPTURE = "capture"
    FULL_PIECE = "full piece"
