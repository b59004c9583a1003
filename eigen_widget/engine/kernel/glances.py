"""What the deep solver settles without a search. The arguments are in docs/engine-proofs.md."""

from .board import NOBODY, PEGS_A_TURN, filling_pegs, is_race, most_pegs, winner, wins_this_turn
from .geometry import HOLE_COUNT, NO_ACTION
from .jit import count_bits, inlined, int64, lowest_bit, rotate
from .layout import State
from .plain_solver import out_of_reach, survives
from .spare_holes import keep_unfilled, wins_whatever_is_filled

FAILS, SUCCEEDS, OPEN = 0, 1, 2


@inlined
def at_a_glance(
    state: State, side: int, pegs_due: int, turns: int, ply: int, frame: int, slack: int
) -> int:
    prover, attacker = state.prover, state.attacker
    actor = side if pegs_due else side ^ 1
    victor, in_race = winner(state, actor), is_race(state)
    if victor == prover ^ 1:
        return FAILS
    # The *filling* argument. If both sides have a full piece, the one that made the race wins it.
    if slack and in_race and not victor == actor == prover:
        keep_unfilled(state, frame, slack, int64(0))
    if victor != NOBODY:
        return SUCCEEDS
    if pegs_due and in_race and filling_pegs(state, side, pegs_due) != NO_ACTION:
        state.killers[ply] = filling_pegs(state, side, pegs_due)
        return SUCCEEDS if side == prover else FAILS
    if side == attacker and pegs_due and turns == 1:
        if side != prover and in_race:
            keep_unfilled(state, frame, slack, pegs_due)
        return FAILS if side == prover else SUCCEEDS
    # The prover's first turn takes no shortcut, because it has to be named.
    if side == prover and ply <= state.last_named_ply:
        return OPEN
    if pegs_due == 0 and wins_this_turn(state, side):
        if side == prover and slack and not wins_whatever_is_filled(state, frame, slack):
            keep_unfilled(state, frame, slack, int64(0))
        return SUCCEEDS if side == prover else FAILS
    if prover != attacker:
        if side == attacker and turns == 1 and _cannot_finish(state, frame, slack):
            return SUCCEEDS
        return SUCCEEDS if out_of_reach(state, attacker, side, pegs_due, turns, slack) else OPEN
    if turns == 1:
        if side == attacker or (pegs_due and survives(state, side, pegs_due)):
            return FAILS
        if pegs_due and wins_whatever_is_filled(state, frame, slack + pegs_due):
            return SUCCEEDS
    return FAILS if out_of_reach(state, attacker, side, pegs_due, turns, int64(0)) else OPEN


@inlined
def _cannot_finish(state: State, frame: int, slack: int) -> bool:
    """For an attacker that has no win in its last turn: whether spare pegs can be kept from one."""
    pieces, prey = state.pieces[state.attacker], state.pieces[state.prover]
    if slack == 0 or (count_bits(prey) > 2 and count_bits(pieces) > 2):
        return True
    if most_pegs(state, pieces) + slack + PEGS_A_TURN >= HOLE_COUNT:
        return False
    while pieces and count_bits(prey) == 2:
        cell = lowest_bit(pieces)
        pieces &= pieces - 1
        state.spare[frame, state.slots[cell]] &= ~rotate(prey, -cell)
    return True
