"""Adam on a table of weights in which related features share what they learn."""

import numpy as np

from eigen_widget.engine.kernel.jit import jit
from eigen_widget.engine.kernel.layout import Groups

from .samples import Array

MOST_FACTORS = 8


def _factors(groups: Groups) -> Array:
    """For each feature, the parameters that add up to its weight, then -1s.

    A feature has a parameter of its own, and shares one for each of its coordinates with those
    that have the same first coordinate. A rare feature thus starts from what its neighbours know.
    """
    factors = np.full((groups.size, MOST_FACTORS), -1, np.int64)
    factors[:, 0] = np.arange(groups.size)
    used = groups.size
    for start, shape in groups.shapes.items():
        coordinates = np.indices(shape).reshape(len(shape), -1)
        rows = slice(start, start + coordinates.shape[1])
        for axis, size in enumerate(shape if len(shape) > 1 else ()):
            paired = axis > 0 and len(shape) > 2
            factors[rows, axis + 1] = used + coordinates[axis] + paired * size * coordinates[0]
            used += size * (shape[0] if paired else 1)
    return factors


@jit(fastmath=True, nogil=True)
def _step(
    factors: Array, moments: Array, weights: Array, gradient: Array, rate: float, decay: float
) -> None:
    values, mean, square, shared = moments[0], moments[1], moments[2], moments[3]
    shared[:] = 0
    for feature in range(len(factors)):
        for factor in factors[feature]:
            if factor >= 0:
                for unit in range(weights.shape[1]):
                    shared[factor, unit] += gradient[feature, unit]
    flat, mean, square, shared = values.ravel(), mean.ravel(), square.ravel(), shared.ravel()
    one = np.float32(1)
    for i in range(len(flat)):
        mean[i] += np.float32(0.1) * (shared[i] - mean[i]) + np.float32(1e-20)
        square[i] += np.float32(0.005) * (shared[i] * shared[i] - square[i]) + np.float32(1e-20)
        flat[i] *= one - np.float32(rate * decay)
        flat[i] -= np.float32(rate) * mean[i] / (np.sqrt(square[i]) + np.float32(0.01))
    weights[:] = 0
    gradient[:] = 0
    for feature in range(len(factors)):
        for factor in factors[feature]:
            if factor >= 0:
                for unit in range(weights.shape[1]):
                    weights[feature, unit] += values[factor, unit]


class Table:
    """Weights, and the gradient that a batch adds up for them."""

    def __init__(self, initial: Array, groups: Groups | None, decay: float) -> None:
        self.weights = initial.astype(np.float32)
        self.gradient = np.zeros_like(self.weights)
        self._factors = (
            np.arange(len(initial))[:, None].copy() if groups is None else _factors(groups)
        )
        self._moments = np.zeros((4, self._factors.max() + 1, initial.shape[1]), np.float32)
        self._moments[0, : len(initial)] = initial
        self._decay = decay

    def step(self, rate: float) -> None:
        _step(self._factors, self._moments, self.weights, self.gradient, rate, self._decay)
