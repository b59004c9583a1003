"""Games as learners see them: planes of zeros and ones, and actions by number.

Light's seat turns the board half a circle, which reverses the numbers of squares and of holes.
"""

from typing import Any

import numpy as np

from ..board import PEGS_A_TURN
from ..driver.job_layout import MAX_PIECES, OVER, PACKED, PEG, Position
from ..driver.job_memory import words_at
from ..driver.turns import play, unpack
from ..geometry import BOARD, CELL_BITS, CELL_MASK, CELL_OF, CELLS, HOLE_COUNT, NO_ACTION, STEP_OF
from ..jit import compiled, inlined, lowest_bit
from ..memory import array_at
from .request_layout import (
    ACTION_COUNT,
    FIRST_PEG,
    PASS_NUMBER,
    PHASE_PLANE,
    PLANES,
    SIDE_PLANES,
    SQUARE_COUNT,
    TO_ACT_PLANE,
    ToolRequest,
)

packed_at, bytes_at = array_at(PACKED), array_at(np.dtype(np.int8))

_SQUARE_AT, _HOLE_AT = np.zeros((2, CELLS), np.int8)
_SQUARE_AT[list(CELL_OF)] = range(len(CELL_OF))
_HOLE_AT[list(STEP_OF)] = range(HOLE_COUNT)

_FULL = (1 << HOLE_COUNT) - 1
_CELLS, _STEPS = np.array(CELL_OF, np.int8), np.array(STEP_OF, np.int8)
#: The holes of a piece on each square that point at the board.
_INWARD = np.array(
    [
        sum((BOARD >> (cell + step & CELL_MASK) & 1) << hole for hole, step in enumerate(STEP_OF))
        for cell in CELL_OF
    ],
    np.int32,
)


@compiled
def pack(packed: Any, position: Position) -> None:
    """Write a position in the form that hosts have it. This is the reverse of `unpack`."""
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


@inlined
def _seen(side: int, number: int, count: int) -> int:
    """The number of a square, a hole or an action, as seen from this side's seat."""
    return count - 1 - number if side else number


@compiled
def observe(request: ToolRequest) -> None:
    positions, viewers = (
        packed_at(request.positions, request.count),
        words_at(request.numbers, request.count),
    )
    size = SQUARE_COUNT * PLANES
    for index in range(request.count):
        position, viewer = positions[index], viewers[index]
        planes = bytes_at(request.planes + index * size, size)
        for place in range(2 * MAX_PIECES):
            piece = position.pieces[place]
            if piece >= 0:
                start = _seen(viewer, piece >> HOLE_COUNT, SQUARE_COUNT) * PLANES
                start += (place // MAX_PIECES ^ viewer) * SIDE_PLANES
                planes[start + HOLE_COUNT] = 1
                pegs = piece & _FULL
                while pegs:
                    planes[start + _seen(viewer, lowest_bit(pegs), HOLE_COUNT)] = 1
                    pegs &= pegs - 1
        due = position.pegs_due
        if due != OVER:
            phase, acts = (
                PHASE_PLANE + (PEGS_A_TURN + 1 - due if due else 0),
                position.side == viewer,
            )
            for square in range(SQUARE_COUNT):
                planes[square * PLANES + phase] = 1
                planes[square * PLANES + TO_ACT_PLANE] = acts


@compiled
def _list_legal(request: ToolRequest, position: Any) -> int:
    """Write the numbers of the legal actions to `request.legal`, and count them."""
    side, due, count = position.side, position.pegs_due, 0
    if due == OVER:
        return 0
    for place in range(MAX_PIECES):
        piece = position.pieces[side * MAX_PIECES + place]
        if piece >= 0:
            square = piece >> HOLE_COUNT
            holes = ~piece & _FULL if due else piece & _INWARD[square]
            while holes:
                number = _seen(side, square * HOLE_COUNT + lowest_bit(holes), FIRST_PEG)
                request.legal[count] = number + (FIRST_PEG if due else 0)
                holes &= holes - 1
                count += 1
    if count == 0:
        request.legal[0] = PASS_NUMBER
    return max(count, 1)


@compiled
def mask(request: ToolRequest) -> None:
    positions = packed_at(request.positions, request.count)
    for index in range(request.count):
        marks = bytes_at(request.planes + index * ACTION_COUNT, ACTION_COUNT)
        for place in range(_list_legal(request, positions[index])):
            marks[request.legal[place]] = 1


@compiled
def sample(request: ToolRequest) -> None:
    positions, numbers = (
        packed_at(request.positions, request.count),
        words_at(request.numbers, request.count),
    )
    for index in range(request.count):
        numbers[index] = request.legal[
            numbers[index] % max(1, _list_legal(request, positions[index]))
        ]


@inlined
def _action(side: int, number: int) -> int:
    if number == PASS_NUMBER:
        return NO_ACTION
    place = _seen(side, number % FIRST_PEG, FIRST_PEG)
    origin = _CELLS[place // HOLE_COUNT]
    action = origin << CELL_BITS | origin + _STEPS[place % HOLE_COUNT] & CELL_MASK
    return int(action | PEG if number >= FIRST_PEG else action)


@compiled
def play_numbers(request: ToolRequest) -> int:
    positions, numbers = (
        packed_at(request.positions, request.count),
        words_at(request.numbers, request.count),
    )
    results = packed_at(request.results, request.count)
    for index in range(request.count):
        position, number, is_legal = positions[index], numbers[index], False
        for place in range(_list_legal(request, position)):
            is_legal |= request.legal[place] == number
        if not is_legal:
            return index
        unpack(request.root, position)
        play(request.root, _action(position.side, number))
        pack(results[index], request.root)
    return int(request.count)
