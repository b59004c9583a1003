"""Scores that can be compared with each other, because all are from one depth."""

import threading
from collections.abc import Sequence

from ..rules import Position, Side
from .chances import chance
from .limits import Limit
from .loading import require_ready


def compare_scores(
    side: Side, positions: Sequence[Position], limit: Limit, stop: threading.Event | None
) -> list[int]:
    """One side's score in each position, at the deepest depth that all of them reached."""
    require_ready(stop)
    from .deepening import deepest_scores

    return deepest_scores(side, positions, limit, stop)


def score_positions(
    side: Side, positions: Sequence[Position], limit: Limit, stop: threading.Event | None
) -> list[float]:
    """The same as chances to win."""
    scores = zip(positions, compare_scores(side, positions, limit, stop), strict=True)
    return [float(p.winner is side) if p.winner else chance(score) for p, score in scores]
