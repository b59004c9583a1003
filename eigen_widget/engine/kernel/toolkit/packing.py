"""Views of an order's arrays, and positions in the form that hosts have them."""

from typing import Any

import numpy as np

from ..driver.job_layout import MAX_PIECES, PACKED, Position
from ..geometry import CELL_MASK, CELL_OF, CELLS, HOLE_COUNT, STEP_OF
from ..jit import compiled, lowest_bit
from ..memory import array_at

packed_at, bytes_at = array_at(PACKED), array_at(np.dtype(np.int8))

_SQUARE_AT, _HOLE_AT = np.zeros((2, CELLS), np.int8)
_SQUARE_AT[list(CELL_OF)] = range(len(CELL_OF))
_HOLE_AT[list(STEP_OF)] = range(HOLE_COUNT)


@compiled
def pack(packed: Any, position: Position) -> None:
    """The reverse of `unpack`."""
    for side in range(2):
        cells = position.board.pieces[side]
        for index in range(MAX_PIECES):
            piece = -1
            if cells:
                cell = lowest_bit(cells)
                cells &= cells - 1
                piece, pegs = _SQUARE_AT[cell] << HOLE_COUNT, position.board.pegs[cell]
                while pegs:
                    piece |= 1 << _HOLE_AT[lowest_bit(pegs) - cell & CELL_MASK]
                    pegs &= pegs - 1
            packed.pieces[side * MAX_PIECES + index] = piece
    packed.side, packed.pegs_due = position.side, position.pegs_due
