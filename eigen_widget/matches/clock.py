"""Holds every kind of player to a time for each turn."""

import threading
import time

from ..engine.loading import require_ready
from ..players.program import Program
from ..players.resolve import Player
from ..players.simple import BuiltinPlayer, RandomPlayer

#: The part of its time that the engine searches for. The rest is for stopping and answering.
_SEARCHING_SHARE = 0.9


def under_a_clock(player: Player, name: str, seconds: float) -> Player:
    """Our own players can be hurried. Any other gets a process, which can be ended."""
    if isinstance(player, Program) or _is_ours(player):
        return player
    return Program.of_function(name, player, seconds)


def hurry(player: Player, seconds: float | None) -> threading.Event | None:
    """What tells the engine that its time is nearly up, from now."""
    if seconds is None or not _is_ours(player) or isinstance(player, RandomPlayer):
        return None
    require_ready(None)
    return _Deadline(_SEARCHING_SHARE * seconds)


def _is_ours(player: Player) -> bool:
    return isinstance(player, BuiltinPlayer) and type(player).__module__.startswith("eigen_widget.")


class _Deadline(threading.Event):
    """An event that is set once a time has passed. It needs no thread, but must be polled."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._end = time.monotonic() + seconds

    def is_set(self) -> bool:
        return time.monotonic() >= self._end
