"""Fits the map from the search's scores to chances, and prints it for `chances.CALIBRATION`."""

import argparse

import numpy as np

from benchmarks.strength import judged_game
from eigen_widget.engine.chances import calibration_terms, chance
from eigen_widget.engine.kernel.scores import SCORE_UNIT

#: Far from the seeds on which the benchmark checks the result.
FIRST_SEED = 10_000
NEWTON_STEPS = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6000)
    seeds = range(FIRST_SEED, FIRST_SEED + parser.parse_args().games)
    said, scored = np.array([pair for seed in seeds for pair in judged_game(seed)]).T
    # Undo the present map, and leave out the positions that were as good as decided.
    scores = range(-8 * SCORE_UNIT, 8 * SCORE_UNIT)
    chances = np.array([chance(score) for score in scores])
    contested = (said > chances[0]) & (said < chances[-1])
    terms = np.array([calibration_terms(scores[i]) for i in chances.searchsorted(said[contested])])
    weights = np.zeros(terms.shape[1])
    for _ in range(NEWTON_STEPS):
        expected = 1 / (1 + np.exp(-terms @ weights))
        curvature = terms.T * expected * (1 - expected) @ terms
        weights += np.linalg.solve(curvature, terms.T @ (scored[contested] - expected))
    print(weights.round(3).tolist())


if __name__ == "__main__":
    main()
