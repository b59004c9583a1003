"""Endings of up to three against three with every piece full. `scripts/full_endings.py` has all."""

import numpy as np

from .board import has_room
from .geometry import CELL_BITS
from .jit import compiled, count_bits, int64, lowest_bit
from .layout import State
from .long_endings import LONG_ENDINGS

#: No such ending takes more turns than this to win.
LONGEST_FULL_WIN = 5
#: At three against three, every longer win or loss for the mover is in `LONG_ENDINGS`.
SHORT_WIN, SHORT_LOSS = 3, 2
_LONG = np.array([int(key, 16) for key in LONG_ENDINGS.split()], np.int64)


@compiled
def is_full_ending(state: State) -> bool:
    is_small = count_bits(state.pieces[0]) <= 3 and count_bits(state.pieces[1]) <= 3
    return is_small and not has_room(state, 0) and not has_room(state, 1)


@compiled
def _with_cells(key: int, pieces: int, symmetry: int) -> int:
    """A key with the cells of some pieces added to it, in one of the board's eight images."""
    image = 0
    while pieces:
        rank, file = lowest_bit(pieces) >> 3, lowest_bit(pieces) & 7
        pieces &= pieces - 1
        rank, file = 5 - rank if symmetry & 1 else rank, 5 - file if symmetry & 2 else file
        image |= 1 << (8 * file + rank if symmetry & 4 else 8 * rank + file)
    while image:
        key = key << CELL_BITS | lowest_bit(image)
        image &= image - 1
    return key


@compiled
def is_long_ending(state: State, mover: int) -> bool:
    for symmetry in range(8):
        key = _with_cells(int64(0), state.pieces[mover], symmetry)
        key = _with_cells(key, state.pieces[mover ^ 1], symmetry)
        for index in range(len(_LONG)):
            if _LONG[index] == key:
                return True
    return False
