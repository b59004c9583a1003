"""Answers about positions and games, to look at and to compute with."""

from .._moved import keep_paths
from .attacks import PegThreat, Threats, threats
from .pegs import PegValues, peg_values
from .problems import Grade, Problem, Theme, puzzles
from .puzzle_answers import Verdict, hint, judge
from .racing import Race, Trade, race
from .reasons import Explanation
from .reviews import Review, TurnReview, explain, review
from .story import Jump, PegStory, PieceStory, piece_story
from .summary import Summary, summarize

__all__ = [
    "Explanation",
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
    "explain",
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

keep_paths(
    __name__,
    {
        old: (f"{__name__}.{new}",)
        for old, new in {
            "commentary": "reviews.notes",
            "control": "attacks",
            "findings": "reviews.turn_review",
            "judging": "puzzle_answers",
            "report": "reviews.game_review",
            "reviewing": "reviews.driver",
            "weighing": "reviews.comparison",
        }.items()
    },
)
