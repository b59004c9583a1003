"""The board as a 64-bit word, and actions as small integers.

Rows are 8 bits apart, so a square's *cell* is `8 * rank + file`. The two spare rows and columns
make the word a torus on which every hole of a piece has a cell of its own, on the board or off it.
A piece's pegs are kept as the cells that they point at: its reach is `pegs & BOARD`, and a move
rotates the word.

An action is `origin << 6 | target`, for a move and for a peg alike. A pair of pegs is
`first | second << 12`, and 0 is a pass or no peg.
"""

from itertools import product

import numpy as np

from ...rules.geometry import OFFSETS, SIZE

CELLS = 64
BOARD_CELLS = 48
CELL_OF = tuple(8 * rank + file for rank in range(SIZE) for file in range(SIZE))
#: What each hole adds to a cell.
STEP_OF = tuple(8 * north + east for east, north in OFFSETS)
HOLE_COUNT = len(STEP_OF)

CELL_BITS = 6
CELL_MASK = CELLS - 1
ACTION_BITS = 2 * CELL_BITS
ACTION_MASK = (1 << ACTION_BITS) - 1
NO_ACTION = 0


def word(cells: "list[int] | tuple[int, ...]") -> int:
    """The signed word with these cells, taken round the torus."""
    bits = sum(1 << (cell % CELLS) for cell in cells)
    return bits - (bits >> 63 << 64)


BOARD = word(CELL_OF)
#: Every hole of a piece on each cell.
HOLES_AT = np.array([word([cell + step for step in STEP_OF]) for cell in range(CELLS)])
#: The squares that a piece on each cell reaches or could reach with one more peg.
ZONE = HOLES_AT & BOARD
#: The holes of a piece on cell 0 that point one and two ranks ahead, for each side.
ONE_AHEAD = np.array([word([8 * way + east for east in range(-2, 3)]) for way in (1, -1)])
TWO_AHEAD = np.array([word([16 * way + east for east in range(-2, 3)]) for way in (1, -1)])
#: The eight holes round the centre of a piece on cell 0.
INNER_RING = word([-9, -8, -7, -1, 1, 7, 8, 9])

# The weights see the board from the side's own end, folded at the middle file. They therefore
# judge a position, its mirror image and its twin with the colours swapped exactly alike.
PLACES = SIZE * SIZE // 2
DIRECTIONS = 25


def _folded() -> tuple[np.ndarray, np.ndarray]:
    places = np.zeros((2, CELLS), np.uint8)
    directions = np.zeros((2, BOARD_CELLS, CELLS), np.uint8)
    for side, forward in enumerate((1, -1)):
        for cell in CELL_OF:
            rank, file = divmod(cell, 8)
            inward = 1 if file < SIZE // 2 else -1
            places[side, cell] = 3 * (SIZE - 1 - rank if side else rank) + min(file, 5 - file)
            for (east, north), step in zip(OFFSETS, STEP_OF, strict=True):
                direction = 5 * (forward * north + 2) + inward * east + 2
                directions[side, cell, (cell + step) % CELLS] = direction
    return places, directions


#: PLACE[side, cell] is 3 × rank + distance from the edge; DIRECTION[side, origin, target] a hole.
PLACE, DIRECTION = _folded()


def _bearings() -> np.ndarray:
    bearings = np.zeros((2, BOARD_CELLS, BOARD_CELLS), np.int16)
    for side, origin, target in product(range(2), CELL_OF, CELL_OF):
        across, ahead = abs(target % 8 - origin % 8), (target // 8 - origin // 8) * (1 - 2 * side)
        distance = 8 * max(across, abs(ahead)) + across + abs(ahead)
        bearing = min(across, 3) * 7 + min(4, max(-2, ahead)) + 2
        bearings[side, origin, target] = distance << CELL_BITS | 2 * bearing
    return bearings


#: BEARING[side, origin, target] orders by distance, and its low six bits are twice the direction.
BEARING = _bearings()
