"""Reads the weights of the evaluation and the policy."""

from functools import cache
from pathlib import Path

import numpy as np

from .kernel.layout import WEIGHTS, Weights

WEIGHTS_FILE = Path(__file__).parent / "weights.npz"


def read_weights(path: Path) -> Weights:
    weights = np.zeros(1, WEIGHTS)
    with np.load(path, allow_pickle=False) as arrays:
        for name in arrays.files:
            weights[name][0] = arrays[name]
    return weights


@cache
def shipped_weights() -> Weights:
    return read_weights(WEIGHTS_FILE)
