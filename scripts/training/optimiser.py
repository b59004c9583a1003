"""Adam on a table of weights in which related features share what they learn."""

import numpy as np

from eigen_widget.engine.kernel.jit import jit
from eigen_widget.engine.kernel.layout import Groups
from eigen_widget.engine.weights import aligned_zeros

from .samples import Array

MAX_FACTORS = 8


def _zeros(shape: tuple[int, int]) -> Array:
    return aligned_zeros(np.float32, shape[0] * shape[1]).reshape(shape)


def _factors(groups: Groups) -> Array:
    """For each feature, the shared parameters that add to its own, then -1s.

    A feature shares one for each of its coordinates with those that have the same first
    coordinate. A rare feature thus starts from what its neighbours know.
    """
    factors, used = np.full((groups.size, MAX_FACTORS), -1, np.int64), groups.size
    for start, shape in groups.shapes.items():
        coordinates = np.indices(shape).reshape(len(shape), -1)
        rows = slice(start, start + coordinates.shape[1])
        for axis, size in enumerate(shape if len(shape) > 1 else ()):
            paired = axis > 0 and len(shape) > 2
            factors[rows, axis] = used + coordinates[axis] + paired * size * coordinates[0]
            used += size * (shape[0] if paired else 1)
    return factors


@jit(fastmath=True, error_model="numpy")
def _adam(
    values: Array, mean: Array, square: Array, slope: Array, rate: float, decay: float
) -> None:
    # The tiny terms keep idle moments from becoming denormal, which is slow.
    kept, pace, tiny = np.float32(1 - rate * decay), np.float32(rate), np.float32(1e-15)
    for i in range(len(values)):
        mean[i] += np.float32(0.1) * (slope[i] - mean[i]) + tiny
        square[i] += np.float32(0.005) * (slope[i] * slope[i] - square[i]) + tiny
        values[i] = kept * values[i] - pace * mean[i] / np.sqrt(square[i] + np.float32(1e-4))
        slope[i] = 0


@jit(fastmath=True, error_model="numpy", _nrt=False)
def _share(factors: Array, gradient: Array) -> None:
    for feature in range(len(factors)):
        for factor in factors[feature]:
            if factor >= 0:
                source, target = gradient[feature], gradient[factor]
                for unit in range(len(source)):
                    target[unit] += source[unit]


@jit(fastmath=True, error_model="numpy", _nrt=False)
def _combine(factors: Array, values: Array, weights: Array) -> None:
    for feature in range(len(factors)):
        source, target = values[feature], weights[feature]
        for unit in range(len(source)):
            target[unit] = source[unit]
        for factor in factors[feature]:
            if factor >= 0:
                source = values[factor]
                for unit in range(len(source)):
                    target[unit] += source[unit]


class Parameters:
    """One array of learned weights, with its gradient and Adam's moments."""

    def __init__(self, initial: Array, groups: Groups | None, decay: float) -> None:
        self._factors = np.full((len(initial), 1), -1) if groups is None else _factors(groups)
        shape = max(len(initial), self._factors.max() + 1), initial.shape[1]
        self._values, self._mean, self._square, self.gradient = (_zeros(shape) for _ in range(4))
        self.weights, self._decay = _zeros(initial.shape), decay
        self.weights[:] = self._values[: len(initial)] = initial
        self._move_to_shared()

    def _move_to_shared(self) -> None:
        """Give each shared parameter its features' mean, so that decay spares what they share."""
        own = self._values[: len(self.weights)]
        for column in self._factors.T:
            for factor in np.unique(column[column >= 0]):
                self._values[factor] = own[column == factor].mean(axis=0)
                own[column == factor] -= self._values[factor]

    def step(self, rate: float) -> None:
        _share(self._factors, self.gradient)
        values, mean, square = self._values.ravel(), self._mean.ravel(), self._square.ravel()
        _adam(values, mean, square, self.gradient.ravel(), rate, self._decay)
        _combine(self._factors, self._values, self.weights)
