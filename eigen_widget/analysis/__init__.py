"""Answers about positions and games, to look at and to compute with."""

from .control import PegThreat, Threats, threats
from .racing import Race, Trade, race
from .story import Jump, PegStory, PieceStory, piece_story

__all__ = [
    "Jump",
    "PegStory",
    "PegThreat",
    "PieceStory",
    "Race",
    "Threats",
    "Trade",
    "piece_story",
    "race",
    "threats",
]
