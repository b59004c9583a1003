"""The game tree, its annotations, and the `.eigen` format."""

from .annotations import GLYPHS, Arrow, Color, Evaluation, Mark, Notes
from .errors import FORMAT_VERSION, MOST_CHARACTERS, MOST_NESTING, MOST_TAGS, RecordError
from .game import Game
from .loading import load, load_all, loads
from .node import Correction, Node
from .sources import GameLike, as_game

__all__ = [
    "FORMAT_VERSION",
    "GLYPHS",
    "MOST_CHARACTERS",
    "MOST_NESTING",
    "MOST_TAGS",
    "Arrow",
    "Color",
    "Correction",
    "Evaluation",
    "Game",
    "GameLike",
    "Mark",
    "Node",
    "Notes",
    "RecordError",
    "as_game",
    "load",
    "load_all",
    "loads",
]
