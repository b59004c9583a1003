"""Tunes the search's settings by SPSA, and prints them for `kernel/tuning.py`.

Each step nudges every setting at random, plays the nudge against its opposite, and moves towards
the winner.
"""

import argparse
from collections.abc import Iterator

import numpy as np

from eigen_widget.engine.kernel.layout import Weights
from eigen_widget.engine.kernel.tuning import TUNING
from eigen_widget.engine.weights import shipped_weights

from .duel import DuelPlayer, openings, play_pair

#: A nudge is this share of a setting's first value, and never less than MIN_NUDGE.
NUDGE, MIN_NUDGE = 0.35, 4
#: At first, a won pair of games moves the settings by this share of a nudge.
LEARNING_RATE = 0.035
REPORT_EVERY = 100


def tune(
    weights: Weights, first: dict[str, int], nodes: int, pairs: int
) -> Iterator[dict[str, int]]:
    rng = np.random.default_rng(nodes)
    values = np.array(list(first.values()), float)
    nudges = np.maximum(MIN_NUDGE, NUDGE * values)
    up, down = DuelPlayer(weights, first, nodes), DuelPlayer(weights, first, nodes)
    for pair, opening in zip(range(1, pairs + 1), openings(weights, nodes), strict=False):
        nudge = nudges * rng.choice([-1, 1], len(values))
        for player, settings in ((up, values + nudge), (down, values - nudge)):
            player.configure(dict(zip(first, np.maximum(0, settings.round()), strict=True)))
        rate = LEARNING_RATE * (1 - 0.7 * pair / pairs)
        values = np.maximum(0, values + rate * (play_pair(up, down, opening) - 1) * nudge)
        if pair % REPORT_EVERY == 0 or pair == pairs:
            yield {name: round(value) for name, value in zip(first, values, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.training.tune", description=__doc__)
    parser.add_argument("--nodes", type=int, default=8000, help="nodes for each turn")
    parser.add_argument("--pairs", type=int, default=3000, help="pairs of games")
    options = parser.parse_args()
    for settings in tune(shipped_weights(), TUNING, options.nodes, options.pairs):
        print(settings, flush=True)


if __name__ == "__main__":
    main()
