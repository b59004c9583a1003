"""The learned policy for moves: how likely each is to be the best, before any search.

A logit is the sum of the weights of a few features. The `*_features` functions name them, for the
search and for training alike. Candidates are packed as `logit << 16 | action`, so they sort as
plain integers and no two are equal. Masking an index shows the compiler that it is not negative.
This file has the moves, and `peg_policy.py` the pegs.
"""

from . import layout as at
from .attack_maps import capped_count, count_at, material, outnumbered_at
from .geometry import BOARD, CELL_BITS, NO_ACTION, PLACE, ZONE
from .jit import compiled, count_bits, inlined, lowest_bit, rotate
from .layout import (
    BANDS,
    CELL_STATES,
    CLASSES,
    MATERIALS,
    PEG_BAND,
    PEG_CLASS,
    State,
    Weights,
)

LOGIT_SHIFT = 16
PAYLOAD_MASK = (1 << LOGIT_SHIFT) - 1
OFF_BOARD = CELL_STATES - 1
#: History stays within plus or minus 2 ** HISTORY_BITS.
HISTORY_BITS = 13
MOVES, PEGS = 0, 1


@inlined
def cell_state(state: State, side: int, cell: int) -> int:
    other = side ^ 1
    occupant = (state.pieces[side] >> cell & 1) + 2 * (state.pieces[other] >> cell & 1)
    index = occupant * 3 + count_at(state.attacks[side], state.attacks_twice[side], cell)
    index = index * 3 + count_at(state.attacks[other], state.attacks_twice[other], cell)
    index = index * 4 + capped_count(3, ZONE[cell] & state.pieces[other])
    return int(index * 3 + count_at(state.zone_twice[side], state.zone_thrice[side], cell))


@inlined
def piece_state(state: State, side: int, cell: int) -> int:
    pegs, threats = state.pegs[cell], state.attacks[side ^ 1]
    escapes = count_bits(pegs & BOARD & ~state.pieces[side] & ~threats)
    index = (threats >> cell & 1) * 3 + (escapes > 0) + (escapes > 2)
    return int(index * CLASSES + PEG_CLASS[count_bits(pegs)])


@inlined
def move_features(state: State, side: int, origin: int, target: int) -> tuple[int, ...]:
    other = side ^ 1
    pegs = state.pegs[origin]
    peg_count = count_bits(pegs)
    peg_class = PEG_CLASS[peg_count]
    own, foes, threats = state.pieces[side], state.pieces[other], state.attacks[other]
    occupant = (own >> target & 1) + 2 * (foes >> target & 1)
    victim = PEG_BAND[count_bits(state.pegs[target])] if occupant else 0
    contested = occupant * 2 + (threats >> target & 1)
    holder = piece_state(state, side, origin) * 3
    holder = (holder + count_at(state.attacks[side], state.attacks_twice[side], origin)) * 3
    # These are the squares that the piece attacks once it has moved.
    reach = rotate(pegs, target - origin) & BOARD
    near = ZONE[target] & foes
    menace = (capped_count(2, reach & foes) * 3 + capped_count(2, near)) * 3 + capped_count(
        2, near & ~state.zone[other]
    )
    friends = own ^ 1 << origin
    abandoned = friends & pegs & ~reach & threats & ~state.attacks_twice[side]
    stranded = friends & ZONE[origin] & ~ZONE[target] & ~state.zone_twice[side]
    loose = friends & threats & ~state.attacks[side] & ~reach
    guarding = (capped_count(2, abandoned | loose) * 3 + capped_count(2, stranded)) * 3
    safe = BOARD & ~threats & ~friends
    escapes = capped_count(5, pegs & safe) * 6 + capped_count(5, reach & safe)
    lost = outnumbered_at(state, side) >> target & 1
    fork = (((threats >> target & 1) * 2 + lost) * 3 + capped_count(2, near & ~threats)) * 3
    fork = (fork + capped_count(2, near & state.attacks[side])) * 3
    return (
        at.M_PIECE + holder + count_at(state.zone[other], state.zone_twice[other], origin),
        at.M_ORIGIN + PLACE[side, origin] * CLASSES + peg_class,
        at.M_TARGET + PLACE[side, target] * CLASSES + peg_class,
        at.M_CELL + (peg_class > 0) * CELL_STATES + cell_state(state, side, target),
        at.M_TRADE + (contested * BANDS + PEG_BAND[peg_count]) * BANDS + victim,
        at.M_MATERIAL + contested * MATERIALS + material(state, side),
        at.M_THREATS + menace * 2 + (threats >> target & 1),
        at.M_GUARDS + guarding + capped_count(2, reach & friends),
        at.M_ESCAPES + escapes * 2 + (near != 0),
        at.M_FORK + fork + capped_count(2, friends & threats & ZONE[target]),
    )


@compiled
def list_moves(state: State, weights: Weights, side: int, ply: int, allowed: int) -> int:
    """Write the moves to the `allowed` squares, or else a due pass, to the ply's candidates."""
    out, history, policy = state.candidates[ply], state.history[side, MOVES], weights.policy
    if state.attacks[side] == 0:
        out[0] = NO_ACTION
        return 1
    count = 0
    pieces = state.pieces[side]
    while pieces:
        origin = lowest_bit(pieces)
        pieces &= pieces - 1
        targets = state.pegs[origin] & allowed
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            move = origin << CELL_BITS | target
            logit = history[move] * state.tuning.move_history >> HISTORY_BITS
            for feature in move_features(state, side, origin, target):
                logit += policy[feature & PAYLOAD_MASK]
            out[count] = logit << LOGIT_SHIFT | move
            count += 1
    return count
