"""Deals with matches of 6f175d2 and 397e479, which stored less about their games."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .._wording import counted
from ..matches.ratings import played


def warn_of_games_without_digests(path: Path, count: int) -> None:
    """Games with no `PlayerDigests` tag are trusted, as nothing shows that a player has changed."""
    warnings.warn(
        f"{path} has {counted(count, 'game')} whose players are known only by name. "
        "If you have changed one since, give another path.",
        stacklevel=6,
    )


def games_without_fingerprints(matches: Iterable[Any]) -> int:
    """How many games are in pickled results that cannot tell repeats. All count as different."""
    return sum(played(match.outcomes) for match in matches if not match.fingerprints)
