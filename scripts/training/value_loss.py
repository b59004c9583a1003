"""The network's forward and backward pass, in floating point."""

import math
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from eigen_widget.engine.kernel.attack_maps import compute_attack_maps
from eigen_widget.engine.kernel.evaluation import list_features
from eigen_widget.engine.kernel.jit import I64, int64, jit
from eigen_widget.engine.kernel.layout import (
    BOARD_FEATURES,
    FIRST_GATED,
    HIDDEN,
    MAX_PIECES,
    PIECE_FEATURES,
    State,
)
from eigen_widget.engine.kernel.protocol import SCORE_UNIT

from .samples import Array, load_position

#: What is learnt is this much the search's own score, and the rest the sample's label.
OWN_SCORE = 0.2


def _over_rows(width: int, count: int, emit: Callable[..., None]) -> Callable[..., None]:
    """Make a loop over rows of weights from LLVM vectors. Numba's own take three times as long."""
    kind = ir.VectorType(ir.FloatType(), width).as_pointer()

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        table, features, vector = (
            context.make_array(signature.args[i])(context, builder, values[i]).data
            for i in range(3)
        )
        rows = []
        for offset in range(count):
            feature = builder.load(builder.gep(features, [builder.add(values[3], I64(offset))]))
            start = builder.mul(builder.zext(feature, I64), I64(width))
            rows.append(builder.bitcast(builder.gep(table, [start]), kind))
        emit(builder, rows, builder.bitcast(vector, kind))
        return context.get_dummy_value()

    def typed(typing: Any, table: Any, features: Any, vector: Any, first: Any) -> Any:
        return types.none(table, features, vector, types.int64), generate

    return cast(Callable[..., None], intrinsic(typed))


def row_summer(width: int, count: int) -> Callable[[Array, Array, Array, int], None]:
    """`gather(table, features, total, first)` sums the rows of `count` features from `first` on."""

    def emit(builder: Any, rows: list[Any], vector: Any) -> None:
        total = builder.load(rows[0], align=4)
        for row in rows[1:]:
            total = builder.fadd(total, builder.load(row, align=4))
        builder.store(total, vector, align=4)

    return _over_rows(width, count, emit)


def row_updater(width: int, count: int) -> Callable[[Array, Array, Array, int], None]:
    """`scatter(table, features, change, first)` adds `change` to each of those rows."""

    def emit(builder: Any, rows: list[Any], vector: Any) -> None:
        change = builder.load(vector, align=4)
        for row in rows:
            builder.store(builder.fadd(builder.load(row, align=4), change), row, align=4)

    return _over_rows(width, count, emit)


_sum_board_rows, _sum_piece_rows = (
    row_summer(HIDDEN, BOARD_FEATURES),
    row_summer(HIDDEN, PIECE_FEATURES),
)
_update_board_rows, _update_piece_rows = (
    row_updater(HIDDEN, BOARD_FEATURES),
    row_updater(HIDDEN, PIECE_FEATURES),
)


@jit(fastmath=True, error_model="numpy")
def _chance(logit: float) -> float:
    return 1 / (1 + math.exp(-max(-20, min(20, logit))))


@jit(fastmath=True, error_model="numpy")
def value_loss(
    states: State, batch: Array, rows: Array, output: Array, d_rows: Array, d_output: Array
) -> float:
    """Add up the gradient of the cross-entropy, and return the squared error."""
    state, total = states[0], 0.0
    sums, d_sums, share = np.zeros((3, HIDDEN), np.float32)
    gates = np.zeros((2 * MAX_PIECES, HIDDEN), np.float32)
    zero, one, active = np.float32(0), np.float32(1), state.features
    for sample in batch:
        load_position(state, sample)
        compute_attack_maps(state)
        pending = int64(sample.pegs_due > 0)
        count = list_features(state, sample.side ^ pending, pending)
        pieces = (count - BOARD_FEATURES) // PIECE_FEATURES
        _sum_board_rows(rows, active, sums, 0)
        for piece in range(pieces):
            _sum_piece_rows(rows, active, share, BOARD_FEATURES + piece * PIECE_FEATURES)
            for unit in range(HIDDEN):
                gates[piece, unit] = one if (unit < FIRST_GATED) | (share[unit] > zero) else zero
                sums[unit] += share[unit] * gates[piece, unit]
        logit = sums[0]
        for unit in range(HIDDEN):
            level = min(one, max(zero, sums[unit]))
            logit += level * level * output[pending, unit]
        target = sample.target + OWN_SCORE * (_chance(sample.score / SCORE_UNIT) - sample.target)
        error = np.float32(_chance(logit) - (1 - target if pending else target))
        total += float(error * error)

        for unit in range(HIDDEN):
            level = min(one, max(zero, sums[unit]))
            d_output[pending, unit] += error * level * level
            d_sums[unit] = (level + level) * error * output[pending, unit] if level < one else zero
        d_sums[0] += error
        _update_board_rows(d_rows, active, d_sums, 0)
        for piece in range(pieces):
            for unit in range(HIDDEN):
                share[unit] = d_sums[unit] * gates[piece, unit]
            _update_piece_rows(d_rows, active, share, BOARD_FEATURES + piece * PIECE_FEATURES)
    return total
