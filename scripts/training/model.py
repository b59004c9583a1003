"""Fits the network to the samples' labels, and the policy to their actions."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from eigen_widget.engine.kernel import layout as at
from eigen_widget.engine.kernel.geometry import ACTION_BITS, DIRECTIONS, PLACES
from eigen_widget.engine.kernel.layout import HIDDEN, Weights

from .optimiser import Parameters
from .policy_loss import policy_loss
from .samples import Array, new_state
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


def prior_policy() -> Any:
    """The hand-written policy of a first round: logits that say "attack, defend and capture"."""
    policy = np.zeros(at.POLICY.size, np.float32)

    def group(start: int) -> Any:
        shape = at.POLICY.shapes[start]
        return policy[start : start + int(np.prod(shape))].reshape(shape)

    occupant, ours, theirs, near, _ = np.indices((3, 3, 3, 4, 3)).reshape(5, -1)
    empty, own, enemy = (occupant == kind for kind in range(3))
    group(at.P_CELL)[:-1] = (
        0.6
        + enemy * (3.0 - 0.5 * ours)
        + own * np.where(theirs > ours, 4.5, 0.8 * (near > ours))
        + empty * (0.5 * (ours == 0) * (1 + (theirs > 0)))
    )
    north = np.arange(DIRECTIONS) // 5 - 2
    group(at.P_HOLE)[: PLACES // 2] = 0.25 * north
    group(at.P_RACE)[1] = np.array([3.0, 0.8, 0.3])[:, None]
    group(at.P_PAIR)[3] = -1.0
    group(at.M_CELL)[:, :-1] = (
        enemy * (4.0 - 1.5 * (theirs > 0)) - 5.0 * own - empty * (theirs > 0) * (3.0 - (ours > 1))
    )
    group(at.M_PIECE)[at.PIECE_STATES // 2 :] = 1.5
    return policy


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
        self.rows = Parameters(weights["rows"][0] / at.ACTIVE, at.VALUE, ROWS_DECAY)
        self.output = Parameters(weights["output"][0] / at.OUTPUT_SCALE, None, 0.0)
        self.policy = Parameters(weights["policy"].T / at.POLICY_UNIT, at.POLICY, POLICY_DECAY)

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
    loss: Callable[[], float], batches: int, rates: Sequence[tuple[Parameters, float]]
) -> float:
    total, batches = 0.0, max(1, batches)
    for number in range(batches):
        total += loss()
        for table, rate in rates:
            table.step(rate * min(1 - number / batches, (number + 1) / WARM_UP))
    return total / batches
