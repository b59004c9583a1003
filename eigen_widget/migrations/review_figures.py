"""Recognises a review of 6f175d2, whose chances and losses came from separate searches."""

from collections.abc import Iterable
from typing import Any

#: What the picture of such a review says under its chart.
MEASURED_APART = (
    "This stored review measured its chances and its losses apart, so they may differ. "
    "Review the game again to make them agree."
)


def losses_match_chances(turns: Iterable[Any]) -> bool:
    """Whether the loss of each `TurnReview` is the fall in its chance, as in any later review."""
    return all(abs(max(turn.before - turn.after, 0) - turn.loss) < 1e-6 for turn in turns)
