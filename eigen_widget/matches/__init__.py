"""Matches and tournaments between players, their ratings, and their files."""

from .contests import MatchError, match, tournament
from .results import Forfeit, MatchResult, Standing, TournamentResult

__all__ = [
    "Forfeit",
    "MatchError",
    "MatchResult",
    "Standing",
    "TournamentResult",
    "match",
    "tournament",
]
