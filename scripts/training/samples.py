"""Labelled positions, as self-play writes them and the fitting reads them."""

from typing import Any, TypeAlias

import numpy as np

from eigen_widget.engine.kernel.geometry import CELL_OF
from eigen_widget.engine.kernel.jit import compiled, lowest_bit
from eigen_widget.engine.kernel.layout import State
from eigen_widget.rules import Position

from .states import new_state, set_up

SAMPLE = np.dtype(
    [
        ("pieces", np.int64, 2),
        ("pegs", np.int64, 12),
        ("side", np.int8),
        ("pegs_due", np.int8),
        # The search's score and choice, and the chance to win that the network should learn.
        ("score", np.int16),
        ("action", np.int32),
        ("target", np.float32),
    ],
    align=True,
)
Array: TypeAlias = Any


@compiled
def save_position(state: State, sample: Array) -> None:
    sample.pieces[0], sample.pieces[1] = state.pieces[0], state.pieces[1]
    pieces, index = state.pieces[0] | state.pieces[1], 0
    while pieces:
        sample.pegs[index] = state.pegs[lowest_bit(pieces)]
        pieces, index = pieces & pieces - 1, index + 1


@compiled
def load_position(state: State, sample: Array) -> None:
    state.pieces[0], state.pieces[1] = sample.pieces[0], sample.pieces[1]
    pieces, index = state.pieces[0] | state.pieces[1], 0
    while pieces:
        state.pegs[lowest_bit(pieces)] = sample.pegs[index]
        pieces, index = pieces & pieces - 1, index + 1


def start_sample() -> Array:
    states, start = new_state(), np.zeros(1, SAMPLE)
    set_up(states, Position())
    start["pieces"] = states["pieces"]
    start["pegs"] = states["pegs"][0, [*CELL_OF[:6], *CELL_OF[-6:]]]
    return start
