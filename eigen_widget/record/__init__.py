"""The game tree, its annotations, and the `.eigen` format."""

from .annotations import GLYPHS, Arrow, Color, Evaluation, Mark, Notes, Reason, ReviewMark
from .chapters import Chapter
from .editing import split_turns
from .errors import FORMAT_VERSION, MAX_CHARACTERS, MAX_NESTING, MAX_TAGS, RecordError
from .game import Correction, Game, GameStep, Node, Place
from .loading import load, load_all, loads
from .sources import GameLike, as_game, place_named
from .study import Study
from .tree import Outcome, Tree

__all__ = [
    "FORMAT_VERSION",
    "GLYPHS",
    "MAX_CHARACTERS",
    "MAX_NESTING",
    "MAX_TAGS",
    "Arrow",
    "Chapter",
    "Color",
    "Correction",
    "Evaluation",
    "Game",
    "GameLike",
    "GameStep",
    "Mark",
    "Node",
    "Notes",
    "Outcome",
    "Place",
    "Reason",
    "RecordError",
    "ReviewMark",
    "Study",
    "Tree",
    "as_game",
    "load",
    "load_all",
    "loads",
    "place_named",
    "split_turns",
]
