"""The rules and their notation. Standard library only."""

from .actions import PASS, Action, Move, Pass, Peg, Turn, parse_action, parse_actions
from .drawable import Drawable
from .enums import Ending, Phase, Side
from .errors import IllegalActionError, PositionError
from .geometry import HOLES, SQUARES
from .pieces import Piece
from .position import Playable, Position, PositionLike, as_actions, as_position

__all__ = [
    "HOLES",
    "PASS",
    "SQUARES",
    "Action",
    "Drawable",
    "Ending",
    "IllegalActionError",
    "Move",
    "Pass",
    "Peg",
    "Phase",
    "Piece",
    "Playable",
    "Position",
    "PositionError",
    "PositionLike",
    "Side",
    "Turn",
    "as_actions",
    "as_position",
    "parse_action",
    "parse_actions",
]
