"""Reads the weights of the evaluation and the policy."""

from functools import cache
from pathlib import Path
from typing import Any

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


def aligned_zeros(dtype: Any, count: int) -> Any:
    """An array that starts on a line of the cache, so that no row or bucket straddles two."""
    line, size = 64, np.dtype(dtype).itemsize * count
    space = np.zeros(size + line, np.uint8)
    return space[-space.ctypes.data % line :][:size].view(dtype)


def aligned_copy(weights: Weights) -> Weights:
    copy = aligned_zeros(WEIGHTS, 1)
    copy[:] = weights
    return copy
