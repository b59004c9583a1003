"""An index of many games: what was played from a position, and which games have something."""

from .database import Database, opening_book
from .exploration import Exploration, Play
from .found import Found, FoundGame

__all__ = ["Database", "Exploration", "Found", "FoundGame", "Play", "opening_book"]
