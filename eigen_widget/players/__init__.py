"""Players, matches between them, and their ratings."""

from .match import MatchError, match, tournament
from .resolve import Player, PlayerError, PlayerLike, as_player, ask, player_name
from .results import Forfeit, MatchResult, Standing, TournamentResult
from .simple import BuiltinPlayer, greedy_player, random_player

__all__ = [
    "BuiltinPlayer",
    "Forfeit",
    "MatchError",
    "MatchResult",
    "Player",
    "PlayerError",
    "PlayerLike",
    "Standing",
    "TournamentResult",
    "as_player",
    "ask",
    "greedy_player",
    "match",
    "player_name",
    "random_player",
    "tournament",
]
