"""Numbers for positions and actions, cheap enough to work out after every action of a game.

A position's key is the sum, over its pieces, of a number for the side and square times a number
for the pegs, modulo a prime. Two positions share a key about once in 10**18 pairs. A position and
its mirror image are filed under the lesser of their two keys.
"""

from functools import cache
from hashlib import blake2b
from typing import Any

from ...record import Tree
from ...rules import HOLES, PASS, SQUARES, Action, Move, Peg, Phase, Position, Side
from ...rules.geometry import (
    FULL,
    MIRRORED_HOLE,
    MIRRORED_SQUARE,
    SQUARE_INDEX,
    holes_in,
)
from ...rules.pieces import SHIFT

_PRIME = 2**61 - 1


def _number(*name: object) -> int:
    return int.from_bytes(blake2b(" ".join(map(str, name)).encode()).digest()) % _PRIME


_SQUARE = {side: [_number(side, square) for square in SQUARES] for side in Side}
_HOLE = [_number(hole) for hole in HOLES]
_STATE = {side: {phase: _number(side, phase) for phase in Phase} for side in Side}
_BARE_PIECE = _number("piece")

# An action's code: the moves, then the pegs, the pass, and the end of the game.
_FIRST_PEG = len(SQUARES) ** 2
_PASS = _FIRST_PEG + len(SQUARES) * len(HOLES)
END = _PASS + 1
_MIRRORED = [
    *(origin * len(SQUARES) + target for origin in MIRRORED_SQUARE for target in MIRRORED_SQUARE),
    *(_FIRST_PEG + s * len(HOLES) + hole for s in MIRRORED_SQUARE for hole in MIRRORED_HOLE),
    _PASS,
    END,
]


def mirrored_code(code: int) -> int:
    return _MIRRORED[code]


@cache
def action_of(code: int) -> Action:
    """A capture comes back as a plain move."""
    if code < _FIRST_PEG:
        origin, target = divmod(code, len(SQUARES))
        return Move(SQUARES[origin], SQUARES[target])
    square, hole = divmod(code - _FIRST_PEG, len(HOLES))
    return PASS if code == _PASS else Peg(SQUARES[square], HOLES[hole])


def keys_of(position: Position) -> tuple[int, int]:
    """A position's key, and its mirror image's."""
    key, mirror, _ = keyed_actions(Tree(position))
    return key, mirror


def _peg_facts(side: Side, square: int, hole: int) -> tuple[int, int, int, int, int]:
    """A peg's code, and what it adds to its piece's number and to the key, both ways round."""
    numbers, peg, twin = _SQUARE[side], _HOLE[hole], _HOLE[MIRRORED_HOLE[hole]]
    added = numbers[square] * peg % _PRIME, numbers[MIRRORED_SQUARE[square]] * twin % _PRIME
    return _FIRST_PEG + square * len(HOLES) + hole, peg, twin, *added


_PEGS = {
    side: {
        name: {hole: _peg_facts(side, square, number) for number, hole in enumerate(HOLES)}
        for square, name in enumerate(SQUARES)
    }
    for side in Side
}
_STATES_FROM = {
    side: {phase: list(_STATE[side].values())[place:] for place, phase in enumerate(Phase)}
    for side in Side
}


def keyed_actions(tree: Tree) -> list[int]:
    """For each position of the main line: its two keys, and the code of what was played there.

    The list is flat, as a tuple for each would keep the garbage collector busy.
    """
    position = tree.root.position
    keyed: list[int] = []
    # By square: the piece's number both ways round, and its owner's numbers for the squares.
    board: dict[str, list[Any]] = {}
    key = mirror = 0
    for side in Side:
        for packed in position.packed(side):
            square, holes = packed >> SHIFT, holes_in(packed & FULL)
            pegs = _BARE_PIECE + sum(_HOLE[hole] for hole in holes)
            turned = _BARE_PIECE + sum(_HOLE[MIRRORED_HOLE[hole]] for hole in holes)
            board[SQUARES[square]] = [pegs, turned, _SQUARE[side]]
            key += _SQUARE[side][square] * pegs
            mirror += _SQUARE[side][MIRRORED_SQUARE[square]] * turned
    for entry in tree.main[1:]:
        side = position.side
        facts, states = _PEGS[side], _STATES_FROM[side][position.phase]
        for action, state in zip(entry.turn.actions, states):  # noqa: B905 (a keyword is slow here)
            if type(action) is Peg:
                code, peg, twin, to_key, to_mirror = facts[action.square][action.hole]
                piece = board[action.square]
                piece[0] += peg
                piece[1] += twin
            elif type(action) is Move:
                origin, target = SQUARE_INDEX[action.origin], SQUARE_INDEX[action.target]
                code, taken = origin * len(SQUARES) + target, board.get(action.target)
                pegs, turned, numbers = board[action.target] = board.pop(action.origin)
                start, end = MIRRORED_SQUARE[origin], MIRRORED_SQUARE[target]
                to_key = (numbers[target] - numbers[origin]) * pegs
                to_mirror = (numbers[end] - numbers[start]) * turned
                if taken:
                    to_key -= taken[2][target] * taken[0]
                    to_mirror -= taken[2][end] * taken[1]
            else:
                code, to_key, to_mirror = _PASS, 0, 0
            keyed += (key + state) % _PRIME, (mirror + state) % _PRIME, code
            key += to_key
            mirror += to_mirror
        position = entry.position
    state = _STATE[position.side][position.phase]
    return [*keyed, (key + state) % _PRIME, (mirror + state) % _PRIME, END]
