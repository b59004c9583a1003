"""How a session is set."""

from typing import Any

from msgspec import Struct

from .._shared import SHARED
from ..rules import Side
from .state import Layer

HUMAN = "human"


class Settings(Struct, frozen=True):
    #: Each is `HUMAN`, or anything that `players.as_player` takes.
    dark: Any = HUMAN
    light: Any = HUMAN
    #: Seconds between the computer's actions.
    pace: float = SHARED["computer"]["paceSeconds"]
    flipped: bool = False
    analysis: bool = False
    analysis_seconds: float = SHARED["insight"]["analysisSeconds"]
    layer: Layer | None = None
    #: The database of the explorer's layer, which is otherwise the opening book.
    explorer: Any = None
    #: Minutes and added seconds, such as "5+5".
    clock: str | None = None

    def player(self, side: Side) -> Any:
        return self.dark if side is Side.DARK else self.light

    def is_computer(self, side: Side) -> bool:
        return not is_human(self.player(side))

    @property
    def computers(self) -> int:
        return sum(map(self.is_computer, Side))


def is_human(player: object) -> bool:
    return isinstance(player, str) and player.lower() == HUMAN


def checked_player(player: Any) -> Any:
    if is_human(player):
        return HUMAN
    from ..players import as_player

    as_player(player)
    return player
