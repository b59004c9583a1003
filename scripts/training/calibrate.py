"""Fits the map from the search's scores to chances, and prints it for `chances.CALIBRATION`."""

import argparse
from collections.abc import Sequence

import numpy as np

from benchmarks.strength import judged_game, judged_position
from eigen_widget.engine.chances import calibration_inputs, chance
from eigen_widget.engine.kernel.protocol import SCORE_UNIT

from .samples import Array

#: Far from the seeds on which the benchmark checks the result.
FIRST_SEED = 10_000
NEWTON_STEPS = 20
#: The default limit counts for less: it has few positions, and weaker games that blur its leads.
SLOW_WEIGHT = 1 / 3


def fit(pairs: Sequence[tuple[float, float]], counts: Array) -> list[float]:
    """A logistic regression of points scored on chances said, with each pair counted so often."""
    said, scored = np.array(pairs).T
    # Undo the present map, and leave out the positions that were as good as decided.
    scores = range(-8 * SCORE_UNIT, 8 * SCORE_UNIT)
    chances = np.array([chance(score) for score in scores])
    contested = (said > chances[0]) & (said < chances[-1])
    inputs = np.array(
        [calibration_inputs(scores[i]) for i in chances.searchsorted(said[contested])]
    )
    weights, counted = np.zeros(inputs.shape[1]), inputs.T * counts[contested]
    for _ in range(NEWTON_STEPS):
        expected = 1 / (1 + np.exp(-inputs @ weights))
        curvature = counted * expected * (1 - expected) @ inputs
        weights += np.linalg.solve(curvature, counted @ (scored[contested] - expected))
    return list(weights.round(3).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.training.calibrate", description=__doc__
    )
    parser.add_argument("--games", type=int, default=400, help="at a small limit of nodes")
    parser.add_argument("--positions", type=int, default=200, help="at the default limit")
    options = parser.parse_args()
    quick = [pair for n in range(options.games) for pair in judged_game(FIRST_SEED + n)]
    print("At a small limit:", fit(quick, np.ones(len(quick))), flush=True)
    slow = [pair for n in range(options.positions) for pair in judged_position(FIRST_SEED + n)]
    print("At the default limit:", fit(slow, np.ones(len(slow))))
    counts = np.repeat([1, SLOW_WEIGHT * len(quick) / len(slow)], [len(quick), len(slow)])
    print("At both, which is the one to ship:", fit(quick + slow, counts))


if __name__ == "__main__":
    main()
