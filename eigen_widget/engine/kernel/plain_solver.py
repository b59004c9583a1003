"""The plain solver: can the attacker force a win within some number of its own turns?

It tries every defence, so both of its answers are exact. Each shortcut is sound, and is argued in
docs/engine-proofs.md under the name that it has here.
"""

import numpy as np

from .action_ordering import FIRST, NONE_LEFT, next_best, rank_pegs
from .attack_maps import compute_attack_maps
from .board import (
    NOBODY,
    PEGS_A_TURN,
    filling_pegs,
    has_room,
    is_race,
    make_move,
    max_peg_count,
    position_key,
    reach,
    toggle_pegs,
    unmake_move,
    winner,
    wins_this_turn,
)
from .geometry import (
    ACTION_BITS,
    ACTION_MASK,
    BOARD,
    CELL_BITS,
    CELL_MASK,
    HOLE_COUNT,
    HOLES_AT,
    NO_ACTION,
)
from .halting import count_node
from .jit import compiled, count_bits, inlined, int64, lowest_bit, recursive
from .layout import MAX_ACTIONS, State, Weights, Words
from .move_policy import list_moves
from .peg_policy import list_pegs
from .transposition_table import LOWER, MISSING, UPPER, bound_of, depth_of, pack, probe, store

#: With this breadth every peg is tried, and a failure is a proof.
EVERY_PEG = MAX_ACTIONS
#: The defender tries each move with its few best pegs before any move with all of them.
DEFENDER_FIRST_BREADTH = 3
NO_ESCAPE = -1
#: A logit above all others.
KILLER = 1 << 30
#: Every pair of ranks, with those among the best pegs first.
PAIR_RANKS = np.array([(i, j) for j in range(MAX_ACTIONS + 1) for i in range(j)], np.uint8)


@compiled
def out_of_reach(
    state: State, attacker: int, side: int, pegs_due: int, turns: int, extra: int
) -> bool:
    """The *counting* argument: too few turns are left for the captures that any win needs.

    That holds even if the attacker has `extra` pegs more than the board shows.
    """
    defenders = state.pieces[attacker ^ 1]
    captures, pegs = turns, PEGS_A_TURN * turns
    if side == attacker and pegs_due:
        captures, pegs = turns - 1, pegs - PEGS_A_TURN + pegs_due
    if (side == attacker) == (pegs_due > 0):
        # The defender moves next, with the pegs that it has.
        targets = reach(state, defenders)
        captures += targets != 0 and targets & ~defenders == 0
    elif pegs_due < PEGS_A_TURN:
        captures += 1
    can_fill = max_peg_count(state, state.pieces[attacker]) + pegs + extra >= HOLE_COUNT
    return count_bits(defenders) - captures > (2 if can_fill else 1)


@compiled
def survives(state: State, defender: int, pegs_due: int) -> bool:
    """The *last pegs* argument: against one more turn, pegs matter only if they fill a piece."""
    if not wins_this_turn(state, defender ^ 1):
        return True
    ones = state.pieces[defender]
    while ones:
        one, others = lowest_bit(ones), ones
        ones &= ones - 1
        while others:
            other = lowest_bit(others)
            others &= others - 1
            first, second = state.pegs[one], state.pegs[other]
            needed = HOLE_COUNT - count_bits(first)
            needed += HOLE_COUNT - count_bits(second) if other != one else 0
            if 0 < needed <= pegs_due:
                state.pegs[one], state.pegs[other] = HOLES_AT[one], HOLES_AT[other]
                saved = is_race(state) or not wins_this_turn(state, defender ^ 1)
                state.pegs[one], state.pegs[other] = first, second
                if saved:
                    return True
    return False


@inlined
def _useful_aims(state: State, attacker: int) -> int:
    """The squares at which a new peg could give the attacker, now to move, a win this turn."""
    own = state.pieces[attacker]
    if max_peg_count(state, own) < HOLE_COUNT - 2 * PEGS_A_TURN:
        return int(state.pieces[attacker ^ 1])
    return BOARD if reach(state, own) & ~own == 0 else int(own | state.pieces[attacker ^ 1])


@compiled
def _find_escape(state: State, attacker: int) -> int:
    """Find a reply that outlasts the attacker's last turn: its useful aims, or NO_ESCAPE."""
    defender = attacker ^ 1
    dark, light = state.pieces[0], state.pieces[1]
    pieces = state.pieces[defender]
    if reach(state, pieces) == 0:
        return (
            _useful_aims(state, attacker) if survives(state, defender, PEGS_A_TURN) else NO_ESCAPE
        )
    while pieces:
        origin = lowest_bit(pieces)
        pieces &= pieces - 1
        targets = state.pegs[origin] & BOARD
        while targets:
            move = origin << CELL_BITS | lowest_bit(targets)
            targets &= targets - 1
            covered = make_move(state, defender, move)
            victor, aims = winner(state, defender), NO_ESCAPE
            if victor == defender:
                aims = 0
            elif victor == NOBODY and survives(state, defender, PEGS_A_TURN):
                aims = _useful_aims(state, attacker)
            unmake_move(state, move, covered, dark, light)
            if aims != NO_ESCAPE:
                return aims
    return NO_ESCAPE


@recursive
def pegs_win_next_turn(state: State, attacker: int, pegs_due: int) -> bool:
    """The *escape* argument: one of the pegs must bear on the reply that would otherwise save.

    Pegs that win are left in `state.last_pegs`.
    """
    state.nodes += 1
    state.last_pegs = NO_ACTION
    aims = _find_escape(state, attacker)
    if pegs_due == 0 or not has_room(state, attacker):
        return aims == NO_ESCAPE
    pieces = state.pieces[attacker]
    while pieces:
        cell = lowest_bit(pieces)
        pieces &= pieces - 1
        pegs = state.pegs[cell]
        holes = HOLES_AT[cell] & ~pegs
        if aims != NO_ESCAPE and count_bits(holes) > pegs_due + PEGS_A_TURN:
            holes &= aims
        while holes:
            peg = cell << CELL_BITS | lowest_bit(holes)
            state.pegs[cell] = pegs | holes & -holes
            holes &= holes - 1
            wins = pegs_win_next_turn(state, attacker, pegs_due - 1)
            state.pegs[cell] = pegs
            if wins:
                state.last_pegs = state.last_pegs << ACTION_BITS | peg
                return True
    return False


@compiled
def _rank_candidates(
    state: State, weights: Weights, side: int, ply: int, breadth: int, drop_twins: bool
) -> int:
    """Rank the best pegs. The *twins* argument keeps two off-board holes of each piece."""
    compute_attack_maps(state)
    candidates = state.candidates[ply]
    kept, piece, seen = 0, -1, 0
    for index in range(list_pegs(state, weights, side, ply)):
        peg = candidates[index] & ACTION_MASK
        if peg >> CELL_BITS != piece:
            piece, seen = peg >> CELL_BITS, 0
        is_twin = drop_twins and ~BOARD >> (peg & CELL_MASK) & 1 != 0
        seen += is_twin
        if not is_twin or seen <= PEGS_A_TURN:
            candidates[kept] = candidates[index]
            kept += 1
    return rank_pegs(state, ply, kept, breadth)


@compiled
def _placement(state: State, ply: int, pegs_due: int, count: int, number: int) -> int:
    """One of the ways to place the pegs due among `count` ranked ones, or NONE_LEFT."""
    ranked = state.best_pegs[ply]
    if number < 0:
        return int(state.killers[ply])
    if count == 0:
        return NO_ACTION if number == 0 else NONE_LEFT
    if count == 1 or pegs_due < PEGS_A_TURN:
        return int(ranked[number] & ACTION_MASK) if number < count else NONE_LEFT
    first, second = PAIR_RANKS[number, 0], PAIR_RANKS[number, 1]
    if second >= count:
        return NONE_LEFT
    return int(ranked[first] & ACTION_MASK | (ranked[second] & ACTION_MASK) << ACTION_BITS)


@compiled
def _list_killer_first(state: State, weights: Weights, side: int, ply: int) -> int:
    compute_attack_maps(state)
    count = list_moves(state, weights, side, ply, BOARD)
    for index in range(count):
        if state.candidates[ply, index] & ACTION_MASK == state.killers[ply]:
            state.candidates[ply, index] = KILLER | state.killers[ply]
    return count


@inlined
def is_legal_pair(state: State, side: int, pair: int) -> bool:
    """Whether a pair of pegs that worked elsewhere is legal here."""
    for peg in (pair & ACTION_MASK, pair >> ACTION_BITS):
        cell = peg >> CELL_BITS
        if peg == NO_ACTION or not state.pieces[side] >> cell & 1:
            return False
        if state.pegs[cell] >> (peg & CELL_MASK) & 1:
            return False
    return True


@recursive
def prove(
    state: State,
    weights: Weights,
    table: Words,
    attacker: int,
    side: int,
    pegs_due: int,
    turns: int,
    ply: int,
    breadth: int,
) -> bool:
    """Whether the attacker wins within `turns`, counting one that it is in the middle of.

    The action with which the side to act gets its way is left in `state.killers[ply]`. This turn
    tries the `breadth` best pegs, the attacker's later turns `state.breadth`, and the defender's
    all. Once `state.stopped` is set the answer means nothing.
    """
    if not count_node(state):
        return False
    attacks = side == attacker
    if pegs_due and is_race(state) and filling_pegs(state, side, pegs_due) != NO_ACTION:
        state.killers[ply] = filling_pegs(state, side, pegs_due)
        return attacks
    if attacks and pegs_due and turns == 1:
        return False
    # The root takes no shortcut, because it has to name an action.
    if ply > 0:
        if pegs_due == 0 and wins_this_turn(state, side):
            return attacks
        if attacks and turns == 1:
            return False
        if out_of_reach(state, attacker, side, pegs_due, turns, int64(0)):
            return False
        if pegs_due and attacks and turns == 2:
            return pegs_win_next_turn(state, attacker, pegs_due)
        if pegs_due and not attacks:
            if not survives(state, side, pegs_due):
                return True
            if turns == 1:
                return False

    if pegs_due:
        later, drop_twins = turns - 1 if attacks else turns, not attacks and turns <= 2
        # Placement -1 is the pair that worked last time, which often saves listing any.
        placement = (
            -1 if pegs_due == PEGS_A_TURN and is_legal_pair(state, side, state.killers[ply]) else 0
        )
        count = 0
        while not state.stopped:
            if placement == 0:
                count = _rank_candidates(state, weights, side, ply, breadth, drop_twins)
            pair = _placement(state, ply, pegs_due, count, placement)
            if pair == NONE_LEFT:
                break
            toggle_pegs(state, pair)
            wins = prove(
                state, weights, table, attacker, side ^ 1, int64(0), later, ply + 1,
                state.breadth,
            )  # fmt: skip
            toggle_pegs(state, pair)
            if wins == attacks:
                state.killers[ply] = pair
                return attacks
            placement += 1
        return not attacks

    key = position_key(state, side, pegs_due) + (2 * turns + attacker) * 0x2545F4914F6CDD1
    entry = probe(table, key)
    if ply > 0 and entry != MISSING:
        if bound_of(entry) == LOWER:
            return True
        if depth_of(entry) >= state.breadth:
            return False
    # A shorter win is far cheaper to find.
    may_be_shorter = attacks and turns > 2 and ply > 0
    if may_be_shorter and prove(
        state, weights, table, attacker, side, pegs_due, turns - 1, ply, breadth
    ):
        return True
    count = _list_killer_first(state, weights, side, ply)
    dark, light = state.pieces[0], state.pieces[1]
    wins, candidate, left = not attacks, FIRST, count
    if not attacks:
        breadth = DEFENDER_FIRST_BREADTH if turns > 1 else EVERY_PEG
    while wins != attacks and not state.stopped:
        if left == 0:
            if attacks or breadth == EVERY_PEG:
                break
            breadth, candidate, left = EVERY_PEG, FIRST, count
        candidate, left = next_best(state, ply, count, candidate), left - 1
        move = candidate & ACTION_MASK
        covered = make_move(state, side, move)
        victor = winner(state, side)
        if victor == NOBODY:
            wins = prove(
                state, weights, table, attacker, side, int64(PEGS_A_TURN), turns, ply + 1,
                int64(breadth),
            )  # fmt: skip
        else:
            wins = victor == attacker
        unmake_move(state, move, covered, dark, light)
        if wins == attacks:
            state.killers[ply] = move
    if not state.stopped:
        # The last two turns are searched with every peg, whatever the breadth.
        tried = EVERY_PEG if turns <= 2 else state.breadth
        store(table, key, pack(LOWER if wins else UPPER, tried, NO_ACTION, 0))
    return wins
