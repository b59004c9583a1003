"""Counts the legal sequences of actions, making every one."""

from .board import NOBODY, PEGS_A_TURN, has_room, make_move, reach, unmake_move, winner
from .geometry import BOARD, CELL_BITS, HOLES_AT
from .jit import int64, lowest_bit, recursive
from .layout import State


@recursive
def count_sequences(state: State, side: int, pegs_due: int, depth: int) -> int:
    if state.halted:
        return 0
    dark, light = state.pieces[0], state.pieces[1]
    pieces = state.pieces[side]
    if pegs_due == 0 and reach(state, pieces) == 0:
        if depth == 1:
            return 1
        if has_room(state, side):
            return count_sequences(state, side, int64(PEGS_A_TURN), depth - 1)
        return count_sequences(state, side ^ 1, pegs_due, depth - 1)
    due_next = pegs_due - 1 if pegs_due else PEGS_A_TURN
    total = int64(0)
    while pieces:
        origin = lowest_bit(pieces)
        pieces &= pieces - 1
        pegs = state.pegs[origin]
        targets = HOLES_AT[origin] & ~pegs if pegs_due else pegs & BOARD
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            move, covered = origin << CELL_BITS | target, 0
            if pegs_due:
                state.pegs[origin] = pegs | 1 << target
            else:
                covered = make_move(state, side, move)
            over = winner(state, side) != NOBODY
            if depth == 1:
                total += 1
                # Recording the outcome keeps the compiler from skipping the last action.
                state.nodes += over
            elif not over:
                if due_next and has_room(state, side):
                    total += count_sequences(state, side, int64(due_next), depth - 1)
                else:
                    total += count_sequences(state, side ^ 1, int64(0), depth - 1)
            if pegs_due:
                state.pegs[origin] = pegs
            else:
                unmake_move(state, move, covered, dark, light)
    return total
