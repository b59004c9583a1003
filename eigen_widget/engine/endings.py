"""Recognises the endings that can go on for ever."""

from ..rules import HOLES, Position
from .solving import solve


def is_drawn(position: Position) -> bool:
    """Whether every piece is full, at three against three, and neither side can force a win.

    Any other position gives False at once, without the engine.
    """
    pieces = position.pieces()
    if position.winner or len(pieces) != 6 or any(len(p.pegs) < len(HOLES) for p in pieces):
        return False
    solution = solve(position, 1, None)
    if solution.interrupted:
        raise KeyboardInterrupt
    return solution.is_drawn
