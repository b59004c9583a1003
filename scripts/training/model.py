"""Fits the network to the samples' labels, and the policy to their actions."""

from collections.abc import Callable, Sequence

import numpy as np

from eigen_widget.engine.kernel import layout as at
from eigen_widget.engine.kernel.geometry import ACTION_BITS
from eigen_widget.engine.kernel.layout import HIDDEN, Weights

from .optimiser import Table
from .policy_loss import policy_loss
from .prior import prior_policy
from .samples import Array
from .states import new_state
from .value_loss import value_loss

VALUE_BATCH, POLICY_BATCH = 8192, 1024
#: The rate rises over this many batches, as large first steps switch hidden units off for good.
WARM_UP = 50
#: The network fits its samples too closely unless its weights decay this fast.
ROWS_DECAY, POLICY_DECAY = 0.6, 0.02
#: The policy learns nothing from positions more lopsided than this, where any action will do.
LOPSIDED = 900
#: A sample of pegs takes thirty times as long as one of a move, so fewer are drawn.
PEGS_SHARE = 0.15


def untrained_weights(rng: np.random.Generator) -> Weights:
    rows = rng.normal(0, 0.02, (at.VALUE.size, HIDDEN))
    rows[: 2 * at.MATERIALS, 1 : at.FIRST_GATED] += 0.3
    return _quantised(rows, np.resize([0.6, -0.6], (2, HIDDEN)), prior_policy())


def _quantised(rows: Array, output: Array, policy: Array) -> Weights:
    weights = np.zeros(1, at.WEIGHTS)
    weights["rows"] = np.round(rows * at.ACTIVE)
    weights["output"] = np.round(output * at.OUTPUT_SCALE)
    weights["policy"] = np.round(policy * at.POLICY_UNIT)
    return weights


class Model:
    """The network and the policy in floating point, as they learn."""

    def __init__(self, weights: Weights, rng: np.random.Generator) -> None:
        self._rng, self._states = rng, new_state()
        self.rows = Table(weights["rows"][0] / at.ACTIVE, at.VALUE, ROWS_DECAY)
        self.output = Table(weights["output"][0] / at.OUTPUT_SCALE, None, 0.0)
        self.policy = Table(weights["policy"].T / at.POLICY_UNIT, at.POLICY, POLICY_DECAY)

    def value_error(self, batch: Array) -> float:
        """Add up the batch's gradient, and return its mean squared error."""
        rows, output = self.rows, self.output
        arrays = rows.weights, output.weights, rows.gradient, output.gradient
        return value_loss(self._states, batch, *arrays) / len(batch)

    def fit_value(self, samples: Array, draws: int, rate: float) -> float:
        """Returns the mean squared error."""

        def loss() -> float:
            return self.value_error(self._draw(samples, VALUE_BATCH))

        return _descend(loss, draws // VALUE_BATCH, [(self.rows, rate), (self.output, 10 * rate)])

    def fit_policy(self, samples: Array, draws: int, rate: float) -> float:
        """Returns the mean log-loss of a move or a peg."""
        is_useful = (np.abs(samples["score"]) < LOPSIDED) & (samples["action"] > 0)
        moves = np.flatnonzero(is_useful & (samples["pegs_due"] == 0))
        pairs = np.flatnonzero(is_useful & (samples["action"] >> ACTION_BITS > 0))
        judge, policy, share = self.quantised(), self.policy, int(PEGS_SHARE * POLICY_BATCH)

        def loss() -> float:
            drawn = [self._draw(moves, POLICY_BATCH - share), self._draw(pairs, share)]
            batch = samples.take(np.concatenate(drawn))
            total = policy_loss(self._states, judge, batch, policy.weights, policy.gradient)
            return total / POLICY_BATCH

        return _descend(loss, draws // POLICY_BATCH, [(policy, rate)])

    def _draw(self, pool: Array, count: int) -> Array:
        return pool.take(self._rng.integers(len(pool), size=count))

    def quantised(self) -> Weights:
        return _quantised(self.rows.weights, self.output.weights, self.policy.weights[:, 0])


def _descend(
    loss: Callable[[], float], batches: int, rates: Sequence[tuple[Table, float]]
) -> float:
    total, batches = 0.0, max(1, batches)
    for number in range(batches):
        total += loss()
        for table, rate in rates:
            table.step(rate * min(1 - number / batches, (number + 1) / WARM_UP))
    return total / batches
