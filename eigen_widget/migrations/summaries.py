"""Opens a pickled `Summary` of 6f175d2 or 397e479, which has no score and no count of repeats."""

from typing import Any

from ..matches.ratings import grouped_interval


def restore_summary(summary: Any, state: dict[str, Any]) -> None:
    """`Summary.__setstate__`. The games are gone, so every one of them counts as different."""
    vars(summary).update(state)
    if "distinct" not in state:
        games = state["results"]
        points = [1.0] * games["dark"] + [0.0] * games["light"] + [0.5] * games["draw"]
        score = sum(points) / len(points) if points else None
        interval = grouped_interval(score or 0, list(enumerate(points)))
        vars(summary).update(distinct=sum(games.values()), score=score, interval=interval)
