"""Search, exact solving and perft. The kernel and NumPy are loaded on first use, not on import."""

from .best_lines import analyze
from .loading import CancelledError, is_ready, prepare
from .results import VERSION, Analysis, Defence, Line, Solution, Status
from .scoring import score_actions, score_turns
from .solving import defend, perft, solve

__all__ = [
    "VERSION",
    "Analysis",
    "CancelledError",
    "Defence",
    "Line",
    "Solution",
    "Status",
    "analyze",
    "defend",
    "is_ready",
    "perft",
    "prepare",
    "score_actions",
    "score_turns",
    "solve",
]
