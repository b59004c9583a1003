"""Search, exact solving and perft. Numba and NumPy are loaded on first use, not on import."""

from .loading import CancelledError, is_ready, prepare
from .results import VERSION, Analysis, Defence, Line, Solution, Status
from .searching import analyze, score_actions, score_turns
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
