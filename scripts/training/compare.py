"""Decides whether other weights or settings beat the shipped ones.

It plays pairs of games until Wald's sequential probability ratio test (SPRT) reaches a verdict.
"""

import argparse
import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from eigen_widget.engine.kernel.tuning import TUNING
from eigen_widget.engine.weights import read_weights, shipped_weights
from eigen_widget.matches.ratings import ELO_PER_LOGIT, Z, elo

from .duel import DuelPlayer, openings, play_pair

#: The chance of either wrong verdict.
RISK = 0.05
BOUND = math.log((1 - RISK) / RISK)
#: The variance is estimated, so the first few pairs decide nothing.
MIN_PAIRS = 30


@dataclass(frozen=True)
class SprtResult:
    """The verdict of a sequential test, and the share of the points that led to it."""

    #: None if the pairs ran out first.
    is_better: bool | None
    pairs: int
    share: float
    error: float

    def __str__(self) -> str:
        word = {True: "Better", False: "Not better", None: "Undecided"}[self.is_better]
        shares = (self.share + sign * Z * self.error for sign in (0, -1, 1))
        gain, low, high = (elo(min(1, max(0, share))) for share in shares)
        return f"{word} after {2 * self.pairs:,} games: {gain:+.0f} Elo ({low:+.0f} to {high:+.0f})"


def sequential_test(points: Iterable[float], gain: float) -> SprtResult:
    """Read the points of pairs of games until they show either no gain, or one of so many Elo."""
    hoped = 1 / (1 + math.exp(-gain / ELO_PER_LOGIT))
    pairs, total, squares, mean, variance = 0, 0.0, 0.0, 0.5, 0.25
    for pairs, pair in enumerate(points, 1):
        total, squares = total + pair / 2, squares + (pair / 2) ** 2
        mean = total / pairs
        variance = max(1e-4, squares / pairs - mean**2)
        evidence = pairs * (hoped - 0.5) * (2 * mean - 0.5 - hoped) / (2 * variance)
        if pairs >= MIN_PAIRS and abs(evidence) >= BOUND:
            return SprtResult(evidence > 0, pairs, mean, math.sqrt(variance / pairs))
    return SprtResult(None, pairs, mean, math.sqrt(variance / max(1, pairs)))


def _setting(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    if name not in TUNING or not value.removeprefix("-").isdecimal():
        raise argparse.ArgumentTypeError(f"{text} is not NAME=NUMBER, with a name from tuning.py")
    return name, int(value)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.training.compare", description=__doc__)
    parser.add_argument("settings", nargs="*", type=_setting, metavar="NAME=NUMBER")
    parser.add_argument("--weights", type=Path, help="a file of weights")
    parser.add_argument("--gain", type=float, default=20, help="the Elo that is hoped for")
    parser.add_argument("--nodes", type=int, default=6000, help="nodes for each turn")
    parser.add_argument("--pairs", type=int, default=5000, help="the most pairs of games")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    weights = read_weights(options.weights) if options.weights else shipped_weights()
    new = DuelPlayer(weights, dict(options.settings), options.nodes)
    old = DuelPlayer(shipped_weights(), {}, options.nodes)
    starts = islice(openings(shipped_weights(), options.seed), options.pairs)
    print(sequential_test((play_pair(new, old, start) for start in starts), options.gain))


if __name__ == "__main__":
    main()
