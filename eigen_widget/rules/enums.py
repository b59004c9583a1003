"""Sides, phases and endings, as enums that equal their notation."""

from enum import StrEnum

from .errors import quoted


class Side(StrEnum):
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
    MOVE = "move"
    PEG1 = "peg1"
    PEG2 = "peg2"
    OVER = "over"


class Ending(StrEnum):
    """The rule by which a game was won."""

    CAPTURE = "capture"
    FULL_PIECE = "full piece"
