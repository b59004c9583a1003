"""Players: the built-in ones, any function, and programs that run in processes of their own."""

from .failures import PlayerError
from .resolve import Player, PlayerLike, as_player, ask, player_name
from .simple import BuiltinPlayer, greedy_player, random_player

__all__ = [
    "BuiltinPlayer",
    "Player",
    "PlayerError",
    "PlayerLike",
    "as_player",
    "ask",
    "greedy_player",
    "player_name",
    "random_player",
]
