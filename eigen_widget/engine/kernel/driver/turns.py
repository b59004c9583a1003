"""Positions and whole turns, as the rules count them. The search itself knows only plies."""

from typing import Any

import numpy as np

from ..board import NOBODY, PEGS_A_TURN, has_room, make_move, toggle_pegs, winner
from ..geometry import (
    ACTION_BITS,
    ACTION_MASK,
    BOARD,
    CELL_BITS,
    CELL_MASK,
    CELL_OF,
    HOLE_COUNT,
    NO_ACTION,
    STEP_OF,
)
from ..jit import compiled, inlined, lowest_bit
from ..memory import copy
from .job_layout import (
    CAPTURE,
    MAX_PIECES,
    MOVE,
    NO_TURN,
    OVER,
    PASS,
    PEG,
    TURN_BITS,
    Job,
    Line,
    Position,
)

_CELLS, _STEPS = np.array(CELL_OF, np.int8), np.array(STEP_OF, np.int8)
_ONE_ACTION = (1 << TURN_BITS) - 1


@compiled
def unpack(position: Position, packed: Any) -> None:
    board = position.board
    board.pieces[0] = board.pieces[1] = 0
    for index in range(2 * MAX_PIECES):
        piece = packed.pieces[index]
        if piece >= 0:
            cell = _CELLS[piece >> HOLE_COUNT]
            board.pieces[index // MAX_PIECES] |= 1 << cell
            board.pegs[cell] = 0
            for hole in range(HOLE_COUNT):
                board.pegs[cell] |= (piece >> hole & 1) << (cell + _STEPS[hole] & CELL_MASK)
    position.side, position.pegs_due = packed.side, packed.pegs_due


@inlined
def is_over(position: Position) -> bool:
    return bool(position.pegs_due == OVER)


@inlined
def has_won(position: Position, side: int) -> bool:
    return bool(is_over(position) and position.side == side)


@inlined
def is_to_act(position: Position, side: int) -> bool:
    return bool(not is_over(position) and position.side == side)


@compiled
def play(position: Position, action: int) -> None:
    board, side = position.board, position.side
    if action & PEG:
        toggle_pegs(board, action & ACTION_MASK)
        position.pegs_due -= 1
    else:
        make_move(board, side, action & ACTION_MASK)
        position.pegs_due = PEGS_A_TURN
    victor = winner(board, side)
    if victor != NOBODY:
        position.side, position.pegs_due = victor, OVER
    elif position.pegs_due == 0 or not has_room(board, side):
        position.side, position.pegs_due = side ^ 1, 0


@compiled
def play_turn(position: Position, turn: int) -> None:
    while turn != NO_TURN:
        play(position, turn & _ONE_ACTION)
        turn >>= TURN_BITS


@compiled
def extended(turn: int, actions: int) -> int:
    shift = 0
    while turn >> shift:
        shift += TURN_BITS
    return turn | actions << shift


@inlined
def move_of(turn: int) -> int:
    """The move or pass, or NO_TURN if it was made before."""
    return NO_TURN if turn & PEG else turn & _ONE_ACTION


@inlined
def pegs_of(turn: int) -> int:
    return turn if turn & PEG else turn >> TURN_BITS


@compiled
def same_turn(one: int, other: int) -> bool:
    """The order of the pegs makes no difference."""
    pegs = pegs_of(one)
    swapped = pegs >> TURN_BITS | (pegs & _ONE_ACTION) << TURN_BITS
    return one == other or (move_of(one) == move_of(other) and swapped == pegs_of(other))


@compiled
def first_ply(turn: int) -> int:
    """The search's name for a turn's move, or for its pegs if the move is already made."""
    if move_of(turn):
        return turn & ACTION_MASK
    return turn & ACTION_MASK | (turn >> TURN_BITS & ACTION_MASK) << ACTION_BITS


@compiled
def _as_move(position: Position, ply: int) -> int:
    if ply == NO_ACTION:
        return PASS
    occupied = position.board.pieces[0] | position.board.pieces[1]
    return ply | (CAPTURE if occupied >> (ply & CELL_MASK) & 1 else MOVE)


@compiled
def play_ply(position: Position, ply: int, turn: int) -> int:
    """Play a move, or pegs as far as the game lasts, and add them to a turn."""
    if position.pegs_due == 0:
        move = _as_move(position, ply)
        play(position, move)
        return extended(turn, move)
    while ply != NO_ACTION and not is_over(position):
        peg = PEG | ply & ACTION_MASK
        play(position, peg)
        turn, ply = extended(turn, peg), ply >> ACTION_BITS
    return turn


@compiled
def list_actions(job: Job, position: Position) -> int:
    """Write the legal actions to `work.actions`, in the order of the rules, and count them."""
    out, count = job.work.actions, 0
    pieces = position.board.pieces[position.side]
    while pieces:
        origin = lowest_bit(pieces)
        pieces &= pieces - 1
        pegs = position.board.pegs[origin]
        if position.pegs_due:
            for hole in range(HOLE_COUNT):
                target = origin + _STEPS[hole] & CELL_MASK
                if not pegs >> target & 1:
                    out[count] = PEG | origin << CELL_BITS | target
                    count += 1
        else:
            targets = pegs & BOARD
            while targets:
                out[count] = _as_move(position, origin << CELL_BITS | lowest_bit(targets))
                targets &= targets - 1
                count += 1
    if count == 0:
        out[0] = PASS
    return max(count, 1)


@compiled
def loses_at_once(job: Job, position: Position, action: int) -> bool:
    copy(job.work.trial, position)
    play(job.work.trial, action)
    return has_won(job.work.trial, position.side ^ 1)


@compiled
def start_line(line: Line) -> None:
    line.score = line.win_in = line.loss_in = line.is_quickest = line.length = 0


@inlined
def append(line: Line, turn: int) -> None:
    line.turns[line.length] = turn
    line.length += 1
