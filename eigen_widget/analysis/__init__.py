"""Answers about positions and games, to look at and to compute with."""

from .control import PegThreat, Threats, threats
from .findings import TurnReview
from .judging import Verdict, hint, judge
from .pegs import PegValues, peg_values
from .problems import Grade, Problem, Theme, puzzles
from .racing import Race, Trade, race
from .report import Review
from .reviewing import review
from .story import Jump, PegStory, PieceStory, piece_story
from .summary import Summary, summarize

__all__ = [
    "Grade",
    "Jump",
    "PegStory",
    "PegThreat",
    "PegValues",
    "PieceStory",
    "Problem",
    "Race",
    "Review",
    "Summary",
    "Theme",
    "Threats",
    "Trade",
    "TurnReview",
    "Verdict",
    "hint",
    "judge",
    "peg_values",
    "piece_story",
    "puzzles",
    "race",
    "review",
    "summarize",
    "threats",
]
