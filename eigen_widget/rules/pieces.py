"""Pieces: the public value, and the packed form that positions hold.

A packed piece is `square << 24 | pegs`, so that a sorted tuple of them is in written order.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TypeAlias

from .actions import Move, Peg
from .enums import Side
from .geometry import (
    FULL,
    HOLE_INDEX,
    HOLES,
    MIRRORED_HOLE,
    MIRRORED_SQUARE,
    SQUARE_INDEX,
    SQUARES,
    TARGETS,
    holes_in,
)

Packed: TypeAlias = tuple[int, ...]
SHIFT = len(HOLES)
MAX_PIECES = 6


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece on its square, with the names of the holes that hold pegs."""

    side: Side
    square: str
    pegs: tuple[str, ...]

    @property
    def empty_holes(self) -> tuple[str, ...]:
        return tuple(hole for hole in HOLES if hole not in self.pegs)

    @property
    def is_full(self) -> bool:
        return len(self.pegs) == len(HOLES)

    @property
    def reach(self) -> tuple[str, ...]:
        """The squares that its pegs lead to."""
        targets = (TARGETS[SQUARE_INDEX[self.square]][HOLE_INDEX[hole]] for hole in self.pegs)
        return tuple(SQUARES[target] for target in targets if target is not None)

    def __str__(self) -> str:
        return f"{self.square}:{'*' if self.is_full else '+'.join(self.pegs) or '-'}"


def unpack(side: Side, piece: int) -> Piece:
    return Piece(side, SQUARES[piece >> SHIFT], tuple(HOLES[h] for h in holes_in(piece & FULL)))


def find(pieces: Packed, square: int) -> int:
    """The place in the tuple of the piece on a square, or -1."""
    for place, piece in enumerate(pieces):
        if piece >> SHIFT == square:
            return place
    return -1


def any_full(pieces: Packed) -> bool:
    return any(piece & FULL == FULL for piece in pieces)


def has_room(pieces: Packed) -> bool:
    return any(piece & FULL != FULL for piece in pieces)


def mirrored(pieces: Packed) -> Packed:
    return tuple(sorted(map(_mirrored_piece, pieces)))


@lru_cache(maxsize=4096)
def _mirrored_piece(piece: int) -> int:
    pegs = sum(1 << MIRRORED_HOLE[hole] for hole in holes_in(piece & FULL))
    return MIRRORED_SQUARE[piece >> SHIFT] << SHIFT | pegs


@cache
def _every_peg(square: int) -> tuple[Peg, ...]:
    return tuple(Peg(SQUARES[square], hole) for hole in HOLES)


@cache
def _every_jump(square: int) -> tuple[tuple[int, tuple[int, Move, Move]], ...]:
    origin = SQUARES[square]
    jumps = sorted((to, hole) for hole, to in enumerate(TARGETS[square]) if to is not None)
    return tuple(
        (1 << hole, (to, Move(origin, SQUARES[to]), Move(origin, SQUARES[to], True)))
        for to, hole in jumps
    )


# Most pieces are the same from one position to the next, so these two functions are cached.
@lru_cache(maxsize=4096)
def open_pegs(piece: int) -> list[Peg]:
    return [peg for hole, peg in enumerate(_every_peg(piece >> SHIFT)) if not piece >> hole & 1]


@lru_cache(maxsize=4096)
def jumps(piece: int) -> list[tuple[int, Move, Move]]:
    """For each square in reach: its number, the quiet move there, and the capture."""
    return [jump for bit, jump in _every_jump(piece >> SHIFT) if piece & bit]
