"""Gives a node its actions one at a time, best first, and keeps the history heuristic."""

from .board import PEGS_A_TURN
from .geometry import ACTION_BITS, ACTION_MASK, NO_ACTION
from .jit import compiled, inlined
from .layout import State, Weights
from .move_policy import HISTORY_BITS, LOGIT_SHIFT, MOVES, PEGS
from .peg_policy import list_pegs, pair_feature
from .vectors import largest_below

#: Pass FIRST to `next_best` to get the best candidate. It returns NONE_LEFT after the worst.
FIRST, NONE_LEFT = 2**31 - 1, -(2**31)
#: A candidate pair is this flag, and two ranks in the ply's `best_pegs`: the first is below 16.
PAIRED = 1 << ACTION_BITS


@inlined
def next_best(state: State, ply: int, count: int, previous: int) -> int:
    """The best candidate after `previous`. Most nodes need only a few, so nothing is sorted."""
    return largest_below(state.candidates[ply], count, previous)


@compiled
def rank_pegs(state: State, ply: int, count: int, most: int) -> int:
    """Copy the best of the ply's candidates to its `best_pegs`, in order."""
    kept = min(count, most)
    candidate = FIRST
    for rank in range(kept):
        candidate = next_best(state, ply, count, candidate)
        state.best_pegs[ply, rank] = candidate
    return kept


@compiled
def list_placements(
    state: State, weights: Weights, side: int, pegs_due: int, ply: int, width: int
) -> int:
    """Write ways to place the pegs due to the ply's candidates.

    Pairs come from the `width` best pegs. The best goes with every other, the second with the
    better half, and so on.
    """
    out, best = state.candidates[ply], state.best_pegs[ply]
    count = list_pegs(state, weights, side, ply)
    if count == 0:
        out[0] = NO_ACTION
        return 1
    if count == 1 or pegs_due < PEGS_A_TURN:
        return count
    width, count = rank_pegs(state, ply, count, width), 0
    for first in range(width):
        for second in range(first + 1, min(width, width // (first + 1) + 2)):
            one, other = best[first], best[second]
            logit = (one >> LOGIT_SHIFT) + (other >> LOGIT_SHIFT)
            logit += weights.policy[
                pair_feature(state, side, one & ACTION_MASK, other & ACTION_MASK)
            ]
            out[count] = logit << LOGIT_SHIFT | PAIRED | first << 8 | second
            count += 1
    return count


@inlined
def unpack_action(state: State, ply: int, candidate: int) -> int:
    if not candidate & PAIRED:
        return candidate & ACTION_MASK
    first, second = state.best_pegs[ply, candidate >> 8 & 15], state.best_pegs[ply, candidate & 255]
    return int(first & ACTION_MASK | (second & ACTION_MASK) << ACTION_BITS)


@inlined
def same_action(one: int, other: int) -> bool:
    """The order of a pair of pegs makes no difference."""
    return one == other or one == other >> ACTION_BITS | (other & ACTION_MASK) << ACTION_BITS


@compiled
def update_history(state: State, side: int, pegs_due: int, action: int, bonus: int) -> None:
    """Move an action's history towards its upper limit, or with a negative bonus its lower."""
    history = state.history[side, PEGS if pegs_due else MOVES]
    while action != NO_ACTION:
        history[action & ACTION_MASK] += bonus - (
            history[action & ACTION_MASK] * abs(bonus) >> HISTORY_BITS
        )
        action >>= ACTION_BITS
