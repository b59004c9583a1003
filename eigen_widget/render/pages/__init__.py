"""Pages that play, with no Python and no network: as files, and inside a notebook's outputs."""

from .embedding import Embedded, embed
from .kinds import level_of, play_page, practice_page, puzzle_page, study_page, writeup_page
from .shell import Page

__all__ = [
    "Embedded",
    "Page",
    "embed",
    "level_of",
    "play_page",
    "practice_page",
    "puzzle_page",
    "study_page",
    "writeup_page",
]
