"""The game tree, its annotations, and the `.eigen` format."""

from .annotations import GLYPHS, Arrow, Color, Evaluation, Mark, Notes
from .game import Game, GameLike, as_game
from .node import Correction, Node

__all__ = [
    "GLYPHS",
    "Arrow",
    "Color",
    "Correction",
    "Evaluation",
    "Game",
    "GameLike",
    "Mark",
    "Node",
    "Notes",
    "as_game",
]
