"""The picture of each kind of result. `display.py` loads this when it first meets one."""

from collections.abc import Callable
from typing import Any

from ... import analysis, engine, matches
from ...analysis.practice import Exercise
from ..picture import Picture
from . import collections
from .engine_lines import draw_analysis, draw_problem, draw_solution
from .games import draw_match, draw_summary, draw_tournament
from .pegs import draw_peg_values
from .race import draw_race
from .reasons import draw_exercise, draw_explanation
from .review import draw_review, draw_turn_review
from .story import draw_story
from .threats import draw_threats

PAINTERS: dict[type, Callable[[Any], Picture]] = {
    **collections.PAINTERS,
    Exercise: draw_exercise,
    analysis.Explanation: draw_explanation,
    analysis.PegValues: draw_peg_values,
    analysis.PieceStory: draw_story,
    analysis.Problem: draw_problem,
    analysis.Race: draw_race,
    analysis.Review: draw_review,
    analysis.Summary: draw_summary,
    analysis.Threats: draw_threats,
    analysis.TurnReview: draw_turn_review,
    engine.Analysis: draw_analysis,
    engine.Solution: draw_solution,
    matches.MatchResult: draw_match,
    matches.TournamentResult: draw_tournament,
}
