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

from .duel import play_pair
from .samples import start_sample
from .states import new_state, new_table

#: A nudge is this share of a setting's first value, and never less than LEAST_NUDGE.
NUDGE, LEAST_NUDGE = 0.35, 4
#: A won pair of games moves the settings by this share of a nudge.
LEARNING_RATE = 0.04
REPORT_EVERY = 100


def tune(
    weights: Weights, first: dict[str, int], nodes: int, pairs: int
) -> Iterator[dict[str, int]]:
    rng = np.random.default_rng(nodes)
    values = np.array(list(first.values()), float)
    nudges = np.maximum(LEAST_NUDGE, NUDGE * values)
    states, judges = new_state().repeat(2), weights.repeat(2)
    table, start = new_table(nodes), start_sample()
    for pair in range(1, pairs + 1):
        nudge = nudges * rng.choice([-1, 1], len(values))
        for player, settings in enumerate((values + nudge, values - nudge)):
            states["tuning"][player] = tuple(np.maximum(0, settings.round()))
        points = play_pair(
            states, judges, table, start, np.array([nodes] * 2), int(rng.integers(2**31))
        )
        values = np.maximum(0, values + LEARNING_RATE * (points - 1) * nudge)
        if pair % REPORT_EVERY == 0 or pair == pairs:
            yield {name: round(value) for name, value in zip(first, values, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=8000, help="nodes for each turn")
    parser.add_argument("--pairs", type=int, default=3000, help="pairs of games")
    options = parser.parse_args()
    for settings in tune(shipped_weights(), TUNING, options.nodes, options.pairs):
        print(settings, flush=True)


if __name__ == "__main__":
    main()
