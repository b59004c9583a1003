"""Players: the built-in ones, any function, and programs that run in processes of their own."""

from importlib import import_module
from typing import Any

from .._moved import keep_paths
from .resolve import Player, PlayerError, PlayerLike, as_player, ask, player_name
from .simple import BuiltinPlayer, greedy_player, random_player

_NOW_IN_MATCHES = (
    "Forfeit",
    "MatchError",
    "MatchResult",
    "Standing",
    "TournamentResult",
    "match",
    "tournament",
)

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
__all__ += _NOW_IN_MATCHES

keep_paths(
    __name__,
    {
        "dispatch": ("eigen_widget.matches.dispatch",),
        "encoding": ("eigen_widget.learning.encoding",),
        "ledger": ("eigen_widget.matches.scoreboard",),
        "match": ("eigen_widget.matches.contests",),
        "pettingzoo_env": ("eigen_widget.learning.pettingzoo_env",),
        "plan": ("eigen_widget.matches.plan",),
        "ratings": ("eigen_widget.matches.ratings", "eigen_widget.matches.bradley_terry"),
        "results": ("eigen_widget.matches.results",),
        "storage": ("eigen_widget.matches.stores", "eigen_widget.matches.match_file"),
    },
)
# Here `match` is the function, and not its former module.
del globals()["match"]


def __getattr__(name: str) -> Any:
    if name not in _NOW_IN_MATCHES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("eigen_widget.matches"), name)
