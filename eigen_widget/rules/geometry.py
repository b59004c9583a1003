"""Squares and holes: their names, their numbers, and where a hole leads.

Squares are numbered 0 to 35 in the order a1, b1, … f6, and holes 0 to 23 row by row from the
north-west. A piece's pegs are a mask with one bit for each hole.
"""

from .errors import quoted

SIZE = 6
SQUARES = tuple(file + rank for rank in "123456" for file in "abcdef")

#: Each hole's steps (east, north).
OFFSETS = tuple((e, n) for n in (2, 1, 0, -1, -2) for e in (-2, -1, 0, 1, 2) if e or n)
HOLES = tuple("N" * n + "S" * -n + "E" * e + "W" * -e for e, n in OFFSETS)
FULL = (1 << len(HOLES)) - 1

SQUARE_INDEX = {name: index for index, name in enumerate(SQUARES)}
HOLE_INDEX = {name: index for index, name in enumerate(HOLES)}

#: Where each square and hole goes when the files are reversed.
MIRRORED_SQUARE = tuple(s - s % SIZE + SIZE - 1 - s % SIZE for s in range(len(SQUARES)))
MIRRORED_HOLE = tuple(OFFSETS.index((-east, north)) for east, north in OFFSETS)


def _target(square: int, east: int, north: int) -> int | None:
    file, rank = square % SIZE + east, square // SIZE + north
    return rank * SIZE + file if 0 <= file < SIZE and 0 <= rank < SIZE else None


#: TARGETS[square][hole] is the square reached, or None off the board.
TARGETS = tuple(tuple(_target(s, e, n) for e, n in OFFSETS) for s in range(len(SQUARES)))


def hole_between(origin: int, target: int) -> int | None:
    """The hole that leads from one square to another, if they are near enough."""
    return TARGETS[origin].index(target) if target in TARGETS[origin] else None


def holes_in(mask: int) -> list[int]:
    return [hole for hole in range(len(HOLES)) if mask >> hole & 1]


def square_index(name: str) -> int:
    index = SQUARE_INDEX.get(name.lower()) if isinstance(name, str) else None
    if index is None:
        raise ValueError(f"{quoted(name)} is not a square: they run from a1 to f6")
    return index


def hole_index(name: str) -> int:
    index = HOLE_INDEX.get(name.upper()) if isinstance(name, str) else None
    if index is None:
        raise ValueError(
            f"{quoted(name)} is not a hole: write up to two steps N or S, "
            "then up to two steps E or W, as in NNE"
        )
    return index
