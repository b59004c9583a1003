"""Fits the network to the samples' labels, and the policy to their actions."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from eigen_widget.engine.kernel import layout as at
from eigen_widget.engine.kernel import policy as features
from eigen_widget.engine.kernel.features import list_features
from eigen_widget.engine.kernel.geometry import (
    ACTION_BITS,
    ACTION_MASK,
    BOARD,
    CELL_BITS,
    HOLES_AT,
)
from eigen_widget.engine.kernel.jit import int64, jit, lowest_bit
from eigen_widget.engine.kernel.layout import (
    BOARD_FEATURES,
    HIDDEN,
    MOST_ACTIONS,
    PIECE_FEATURES,
    State,
    Weights,
)
from eigen_widget.engine.kernel.survey import survey

from .optimiser import Table
from .prior import prior_policy
from .samples import Array, load_position
from .states import new_state

BATCH = 2048
#: The rate rises over this many batches, as large first steps switch hidden units off for good.
WARM_UP = 120
#: The policy learns nothing from positions more lopsided than this, where any action will do.
LOPSIDED = 1200
MOST_POLICY_FEATURES = 12
#: A feature that fills unused places. A softmax ignores it, as it belongs to no legal action.
UNUSED = at.POLICY.size


@jit(fastmath=True, inline="always")
def _gather(rows: Array, active: Array, first: int, count: int, total: Array) -> None:
    for unit in range(HIDDEN):
        total[unit] = 0
    for index in range(first, first + count):
        feature = active[index]
        for unit in range(HIDDEN):
            total[unit] += rows[feature, unit]


@jit(fastmath=True, inline="always")
def _scatter(rows: Array, active: Array, first: int, count: int, change: Array) -> None:
    for index in range(first, first + count):
        feature = active[index]
        for unit in range(HIDDEN):
            rows[feature, unit] += change[unit]


@jit(fastmath=True, nogil=True)
def _value_batch(
    states: State, batch: Array, rows: Array, output: Array, d_rows: Array, d_output: Array
) -> float:
    """Add up the gradient of the cross-entropy, and return the squared error."""
    state, total = states[0], 0.0
    sums, d_sums = np.zeros(HIDDEN, np.float32), np.zeros(HIDDEN, np.float32)
    share, gates = np.zeros(HIDDEN, np.float32), np.zeros((at.MOST_FEATURES, HIDDEN), np.float32)
    zero, one, active = np.float32(0), np.float32(1), state.features
    for sample in batch:
        load_position(state, sample)
        survey(state)
        pending = int64(sample.pegs_due > 0)
        count = list_features(state, sample.side ^ pending, pending)
        _gather(rows, active, 0, BOARD_FEATURES, sums)
        for first in range(BOARD_FEATURES, count, PIECE_FEATURES):
            _gather(rows, active, first, PIECE_FEATURES, share)
            for unit in range(HIDDEN):
                gates[first, unit] = (unit < at.FIRST_GATED) | (share[unit] > zero)
                sums[unit] += share[unit] * gates[first, unit]
        logit = sums[0]
        for unit in range(HIDDEN):
            level = min(one, max(zero, sums[unit]))
            logit += level * level * output[pending, unit]
        target = 1 - sample.target if pending else sample.target
        error = np.float32(1 / (1 + math.exp(-logit)) - target)
        total += float(error * error)

        for unit in range(HIDDEN):
            level = min(one, max(zero, sums[unit]))
            d_output[pending, unit] += error * level * level
            d_sums[unit] = (level + level) * error * output[pending, unit] if level < one else zero
        d_sums[0] += error
        _scatter(d_rows, active, 0, BOARD_FEATURES, d_sums)
        for first in range(BOARD_FEATURES, count, PIECE_FEATURES):
            for unit in range(HIDDEN):
                share[unit] = d_sums[unit] * gates[first, unit]
            _scatter(d_rows, active, first, PIECE_FEATURES, share)
    return total


@jit()
def _list_actions(state: State, side: int, pegs_due: int, actions: Array, listed: Array) -> int:
    """The legal actions, each with the features that the kernel adds up for it."""
    count, pieces = 0, state.pieces[side]
    while pieces:
        origin = lowest_bit(pieces)
        pieces &= pieces - 1
        pegs = state.pegs[origin]
        holder = features.holder_features(state, side, origin)
        aims = at.P_AIM + features.piece_state(state, side, origin) * at.CELL_STATES
        targets = HOLES_AT[origin] & ~pegs if pegs_due else pegs & BOARD
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            actions[count], row = origin << CELL_BITS | target, listed[count]
            row[:] = UNUSED
            if pegs_due:
                on_board = BOARD >> target & 1
                aim = features.cell_state(state, side, target) if on_board else features.OFF_BOARD
                row[0], row[1], row[2], row[3] = holder
                row[4], row[5] = at.P_CELL + aim, aims + aim
                row[6] = features.hole_feature(side, origin, target)
                if (state.pieces[0] | state.pieces[1]) >> target & 1:
                    row[7] = features.occupant_feature(state, side, target)
            else:
                for place, feature in enumerate(
                    features.move_features(state, side, origin, target)
                ):
                    row[place] = feature
            count += 1
    return count


@jit(fastmath=True, nogil=True)
def _policy_batch(states: State, batch: Array, policy: Array, gradient: Array) -> float:
    """Add up the gradient of the chosen actions' log-likelihood. Each peg is given the other."""
    state, total = states[0], 0.0
    actions, odds = np.zeros(MOST_ACTIONS, np.int64), np.zeros(MOST_ACTIONS)
    listed = np.zeros((MOST_ACTIONS, MOST_POLICY_FEATURES), np.int64)
    for sample in batch:
        load_position(state, sample)
        survey(state)
        side = int64(sample.side)
        count = _list_actions(state, side, int64(sample.pegs_due), actions, listed)
        chosen, partner = sample.action & ACTION_MASK, sample.action >> ACTION_BITS
        for _ in range((chosen > 0) + (partner > 0)):
            for index in range(count):
                if partner:
                    listed[index, -1] = features.pair_feature(state, side, partner, actions[index])
                logit = 0.0
                for feature in listed[index]:
                    logit += policy[feature, 0] if feature != UNUSED else 0
                odds[index] = math.exp(logit) if actions[index] != partner else 0
            whole = odds[:count].sum()
            for index in range(count):
                error = odds[index] / whole
                if actions[index] == chosen:
                    total -= math.log(error)
                    error -= 1
                for feature in listed[index]:
                    if feature != UNUSED:
                        gradient[feature, 0] += error
            chosen, partner = partner, chosen
    return total


class Model:
    """The network and the policy in floating point, as they learn."""

    def __init__(self, rng: np.random.Generator, decay: float = 0.3) -> None:
        self._rng, self._states = rng, new_state()
        rows = rng.normal(0, 0.02, (at.VALUE.size, HIDDEN))
        rows[: 2 * at.MATERIALS, 1 : at.FIRST_GATED] += 0.3
        self.rows = Table(rows, at.VALUE, decay)
        self.output = Table(np.resize([0.6, -0.6], (2, HIDDEN)), None, 0.0)
        self.policy = Table(prior_policy()[:, None], at.POLICY, 0.005)

    def value_error(self, batch: Array) -> float:
        rows, output = self.rows, self.output
        return _value_batch(
            self._states, batch, rows.weights, output.weights, rows.gradient, output.gradient
        )

    def fit_value(self, samples: Array, draws: int, rate: float) -> float:
        """Returns the mean squared error."""
        return self._fit(
            samples, draws, self.value_error, [(self.rows, rate), (self.output, 10 * rate)]
        )

    def fit_policy(self, samples: Array, draws: int, rate: float) -> float:
        """Returns the mean log-loss of a move or a pair of pegs."""

        def loss(batch: Array) -> float:
            return _policy_batch(self._states, batch, self.policy.weights, self.policy.gradient)

        contested = samples[np.abs(samples["score"]) < LOPSIDED]
        return self._fit(contested, draws, loss, [(self.policy, rate)])

    def _fit(
        self,
        samples: Array,
        draws: int,
        loss: Callable[[Array], float],
        rates: Sequence[tuple[Table, float]],
    ) -> float:
        batches, total = draws // BATCH, 0.0
        for number in range(batches):
            total += loss(samples.take(self._rng.integers(len(samples), size=BATCH)))
            for table, rate in rates:
                table.step(rate * min(1 - number / batches, (number + 1) / WARM_UP))
        return total / (batches * BATCH)

    def quantised(self) -> Weights:
        weights = np.zeros(1, at.WEIGHTS)
        weights["rows"] = np.round(self.rows.weights * at.ACTIVE)
        weights["output"] = np.round(self.output.weights * at.OUTPUT_SCALE)
        weights["policy"] = np.round(self.policy.weights[:, 0] * at.POLICY_UNIT)
        return weights
