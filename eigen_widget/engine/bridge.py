"""Carries positions, actions and weights between the rules' values and the kernel's arrays."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from ..rules import HOLES, PASS, SQUARES, Action, Move, Peg, Phase, Position, Side, Turn
from ..rules.geometry import FULL, HOLE_INDEX, SQUARE_INDEX, holes_in
from ..rules.pieces import SHIFT
from .kernel.geometry import (
    ACTION_BITS,
    ACTION_MASK,
    CELL_BITS,
    CELL_MASK,
    CELL_OF,
    CELLS,
    NO_ACTION,
    STEP_OF,
    word,
)
from .kernel.layout import STATE, WEIGHTS, State, Table, Weights
from .kernel.tuning import TUNING
from .limits import MOST_NODES

WEIGHTS_FILE = Path(__file__).parent / "weights.npz"
#: A table has 2**22 words at most, which is 32 MiB.
MOST_TABLE_BITS = 22
LEAST_TABLE_BITS = 10

_SQUARE_AT = dict(zip(CELL_OF, SQUARES, strict=True))
_HOLE_AT = {step % CELLS: hole for step, hole in zip(STEP_OF, HOLES, strict=True)}
_PEGS_DUE = {Phase.MOVE: 0, Phase.PEG1: 2, Phase.PEG2: 1}


def read_weights(path: Path) -> Weights:
    weights = np.zeros(1, WEIGHTS)
    with np.load(path, allow_pickle=False) as arrays:
        for name in arrays.files:
            weights[name][0] = arrays[name]
    return weights


@cache
def shipped_weights() -> Weights:
    return read_weights(WEIGHTS_FILE)


def new_state() -> State:
    states = np.zeros(1, STATE)
    states["node_limit"] = MOST_NODES
    states["tuning"] = tuple(TUNING.values())
    return states


def new_table(nodes: float) -> Table:
    """An empty table that suits a search of so many nodes."""
    bits = int(min(nodes, MOST_NODES)).bit_length() + 1
    return np.zeros(1 << max(LEAST_TABLE_BITS, min(MOST_TABLE_BITS, bits)), np.int64)


def side_number(side: Side) -> int:
    return int(side is Side.LIGHT)


@lru_cache(maxsize=4096)
def _peg_word(piece: int) -> int:
    return word([CELL_OF[piece >> SHIFT] + STEP_OF[hole] for hole in holes_in(piece & FULL)])


def set_up(states: State, position: Position) -> tuple[int, int]:
    """Put an undecided position in a state. Returns the side to act and the pegs due."""
    pieces, pegs = states["pieces"][0], states["pegs"][0]
    for number, side in enumerate(Side):
        occupied = 0
        for piece in position._packed(side):
            cell = CELL_OF[piece >> SHIFT]
            pegs[cell] = _peg_word(piece)
            occupied |= 1 << cell
        pieces[number] = occupied
    return side_number(position.side), _PEGS_DUE[position.phase]


def first_ply(turn: Turn) -> int:
    """The kernel's name for a turn's move, or for its pegs if the move is already made."""
    if turn.move:
        return _encode(turn.move)
    return sum(_encode(peg) << ACTION_BITS * place for place, peg in enumerate(turn.pegs))


def _encode(action: Action) -> int:
    if isinstance(action, Move):
        origin, target = (CELL_OF[SQUARE_INDEX[name]] for name in (action.origin, action.target))
        return origin << CELL_BITS | target
    if isinstance(action, Peg):
        origin = CELL_OF[SQUARE_INDEX[action.square]]
        return origin << CELL_BITS | (origin + STEP_OF[HOLE_INDEX[action.hole]]) % CELLS
    return NO_ACTION


def play_ply(position: Position, code: int) -> tuple[list[Action], Position]:
    """Play one of the kernel's plies: a move, or pegs as far as the game lasts."""
    if position.phase is Phase.MOVE:
        origin, target = _SQUARE_AT[code >> CELL_BITS], _SQUARE_AT[code & CELL_MASK]
        move, position = position._step(PASS if code == NO_ACTION else Move(origin, target))
        return [move], position
    pegs: list[Action] = []
    while code != NO_ACTION and not position.winner:
        cell = (code & ACTION_MASK) >> CELL_BITS
        pegs.append(Peg(_SQUARE_AT[cell], _HOLE_AT[((code & CELL_MASK) - cell) % CELLS]))
        position = position.play(pegs[-1])
        code >>= ACTION_BITS
    return pegs, position


def in_turn_of(position: Position, side: Side) -> bool:
    return position.side is side and not position.winner


def whole_turns(position: Position, plies: Iterable[int]) -> list[Turn]:
    """The turns in a line of the kernel's, which has a ply for pegs even where none fit."""
    turns: list[Turn] = []
    actions: list[Action] = []
    skip = False
    for code in plies:
        if skip or position.winner:
            skip = False
            continue
        side, moves = position.side, position.phase is Phase.MOVE
        played, position = play_ply(position, code)
        actions += played
        if not in_turn_of(position, side):
            turns.append(Turn(actions))
            actions, skip = [], moves
    return turns
