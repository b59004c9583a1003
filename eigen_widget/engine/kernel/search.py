"""A selective alpha-beta search. A ply is a move, or the pegs of a turn as one unordered pair.

Depth is a budget. A turn costs TURN, and an action costs more the less the policy likes it, so the
tree widens as it deepens and a good line is followed far. Scores near WIN are therefore strong
hints and not proofs: those come from `solver.py`.
"""

import numpy as np

from .board import (
    NOBODY,
    PEGS_A_TURN,
    filling_pegs,
    is_race,
    make_move,
    position_key,
    toggle_pegs,
    unmake_move,
    winner,
    wins_this_turn,
)
from .evaluation import evaluate
from .geometry import ACTION_BITS, ACTION_MASK, BOARD, NO_ACTION
from .jit import compiled, count_bits, inlined, recursive
from .layout import MOST_ACTIONS, MOST_PAIRS, MOST_PLIES, State, Table, Weights
from .policy import (
    FIRST,
    LOGIT_SHIFT,
    MOVES,
    NONE_LEFT,
    PAYLOAD_MASK,
    PEGS,
    list_moves,
    list_pairs,
    list_pegs,
    next_best,
    rank_pegs,
    reward,
)
from .survey import survey
from .table import (
    EXACT,
    LOWER,
    MISSING,
    UPPER,
    action_of,
    bound_of,
    depth_of,
    pack,
    probe,
    score_of,
    store,
)

TURN = 16
#: A win on ply n scores WIN - n.
WIN = 30_000
DECIDED = WIN - 4 * MOST_PLIES
INFINITE = WIN + 1

#: 16 ln(1 + rank).
LOG_RANK = np.round(16 * np.log1p(np.arange(MOST_PAIRS + 1))).astype(np.int64)


@inlined
def _shifted(score: int, plies: int) -> int:
    """The table counts a win's distance from its own node, and the search from the root."""
    if abs(score) < DECIDED:
        return score
    return score + plies if score > 0 else score - plies


@inlined
def _is_excluded(state: State, action: int) -> bool:
    swapped = action >> ACTION_BITS | (action & ACTION_MASK) << ACTION_BITS
    for index in range(state.excluded_count):
        if state.excluded[index] == action or state.excluded[index] == swapped:
            return True
    return False


@compiled
def _extend_line(state: State, ply: int, action: int) -> None:
    length = state.line_length[ply + 1]
    state.line[ply, 0] = action
    for index in range(length):
        state.line[ply, index + 1] = state.line[ply + 1, index]
    state.line_length[ply] = length + 1


@compiled
def _remember(state: State, side: int, pegs_due: int, action: int, bonus: int) -> None:
    while action != NO_ACTION:
        reward(state, side, PEGS if pegs_due else MOVES, action & ACTION_MASK, bonus)
        action >>= ACTION_BITS


@recursive
def search(
    state: State,
    weights: Weights,
    table: Table,
    side: int,
    pegs_due: int,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """The score for the side to act, in an undecided position. The best line goes to `state.line`.

    Once `state.stopped` is set the score means nothing, but the root's line is still its best yet.
    """
    state.line_length[ply] = 0
    state.nodes += 1
    if state.nodes > state.node_limit:
        state.stopped = 1
    if state.stopped:
        return 0
    tune = state.tune
    is_root, on_line = ply == 0, beta - alpha > 1

    # 1. Wins that need no search.
    if pegs_due == 0:
        if not is_root and wins_this_turn(state, side):
            return WIN - ply - 1
    elif is_race(state) and not (is_root and state.excluded_count):
        pair = filling_pegs(state, side, pegs_due)
        if pair != NO_ACTION:
            state.line[ply, 0], state.line_length[ply] = pair, 1
            return WIN - ply

    # 2. What the table knows.
    key, entry = 0, MISSING
    if depth > 0:
        key = position_key(state, side, pegs_due)
        entry = probe(table, key)
        if entry != MISSING and not on_line and not is_root and depth_of(entry) >= depth:
            score = _shifted(score_of(entry), -ply)
            if bound_of(entry) & (LOWER if score >= beta else UPPER):
                return score

    # 3. The evaluation may settle it. Past the horizon, the mover may only capture or stand.
    survey(state)
    dark, light = state.pieces[0], state.pieces[1]
    own, other = state.pieces[side], state.pieces[side ^ 1]
    best, allowed, static = -INFINITE, BOARD, 0
    if ply >= MOST_PLIES - 2:
        return evaluate(state, weights, side, pegs_due)
    if pegs_due == 0:
        in_check = count_bits(own) == 2 and own & state.attacks[side ^ 1] != 0
        if not is_root and not (in_check and depth > -tune[12]):
            static = evaluate(state, weights, side, pegs_due)
            if depth <= 0:
                best, allowed = static, other
                if static >= beta or other & state.attacks[side] == 0:
                    return static
            elif (
                not on_line
                and beta > -DECIDED
                and static - tune[0] - tune[1] * depth // TURN >= beta
            ):
                return (static + beta) >> 1
    elif not is_root:
        if count_bits(own) == 2 and own & state.attacks[side ^ 1]:
            return -WIN + ply + 2
        if not on_line and abs(alpha) < DECIDED:
            static = evaluate(state, weights, side, pegs_due)
            margin = tune[2] + tune[3] * max(depth, 0) // TURN
            if static + margin <= alpha:
                return static
            if static - margin - tune[13] >= beta:
                return (static + beta) >> 1
            if static < alpha and entry == MISSING:
                depth -= min((alpha - static) * tune[14] >> 8, 2 * TURN)

    # 4. Try the table's action, and only then list the others.
    hint = action_of(entry)
    count, tried, top_logit, paired = -1, 0, 0, False
    candidate, best_action, bound = FIRST, hint, UPPER
    exhaustive = on_line and ply <= (1 if pegs_due else 0) and (is_root or depth >= tune[15])
    while True:
        cost = 0
        if hint != NO_ACTION and count < 0 and candidate == FIRST:
            action, candidate = hint, NONE_LEFT
        else:
            if count < 0:
                if candidate != FIRST:
                    survey(state)
                if pegs_due == 0:
                    count = list_moves(state, weights, side, ply, allowed)
                else:
                    count = list_pegs(state, weights, side, ply)
                    if pegs_due == PEGS_A_TURN and count > 1:
                        width = MOST_ACTIONS if exhaustive else 3 + max(depth, 0) * tune[4] // TURN
                        width = rank_pegs(state, ply, count, width)
                        count = list_pairs(state, weights, side, ply, width)
                        paired = True
                    elif count == 0:
                        state.candidates[ply, 0], count = NO_ACTION, 1
                candidate = next_best(state, ply, count, FIRST)
                top_logit = candidate >> LOGIT_SHIFT
            else:
                candidate = next_best(state, ply, count, candidate)
            if candidate == NONE_LEFT:
                break
            action = candidate & PAYLOAD_MASK
            if paired:
                ranked = state.best_pegs[ply]
                action = (
                    ranked[action >> 8] & ACTION_MASK
                    | (ranked[action & 255] & ACTION_MASK) << ACTION_BITS
                )
            if hint != NO_ACTION and (
                action == hint
                or action == hint >> ACTION_BITS | (hint & ACTION_MASK) << ACTION_BITS
            ):
                continue
            # 5. An unlikely action costs depth, and one that costs more than is left is dropped.
            if tried:
                doubt = top_logit - (candidate >> LOGIT_SHIFT)
                if pegs_due:
                    cost = tune[16] + (doubt * tune[5] + LOG_RANK[tried] * tune[6] * 4) // 64
                    slack = tune[17]
                else:
                    cost = (doubt * tune[7] + LOG_RANK[tried] * tune[8] * 4) // 64
                    slack = tune[9]
                if on_line:
                    cost = cost * tune[18] // 16
                if not exhaustive and cost >= max(depth, 0) + slack:
                    if best > -DECIDED or (pegs_due and tried > 1 + depth // TURN):
                        break
        if is_root and _is_excluded(state, action):
            continue

        # 6. Search it: narrow and shallow first, and in full only if it looks like the best.
        covered = 0
        if pegs_due:
            toggle_pegs(state, action)
            side_next, due_next, depth_next = side ^ 1, 0, depth - TURN
        else:
            covered = make_move(state, side, action)
            side_next, due_next, depth_next = side, PEGS_A_TURN, depth
        victor = winner(state, side)
        if victor != NOBODY:
            score = WIN - ply if victor == side else ply - WIN
            state.line_length[ply + 1] = 0
        else:
            floor = max(alpha, best)
            ceiling = floor + 1 if tried else beta
            cost = min(cost, max(0, depth_next + tune[19]))
            while True:
                low, high = (-ceiling, -floor) if pegs_due else (floor, ceiling)
                score = search(
                    state, weights, table, side_next, np.int64(due_next), ply + 1,
                    depth_next - cost, low, high,
                )  # fmt: skip
                score = -score if pegs_due else score
                if score <= floor or state.stopped:
                    break
                if cost > 0 and (depth_next > 0 or not pegs_due):
                    cost = 0 if cost <= tune[20] else cost >> 1
                elif ceiling < beta and score < beta:
                    ceiling = beta
                else:
                    break
        if pegs_due:
            toggle_pegs(state, action)
        else:
            unmake_move(state, action, covered, dark, light)
        if state.stopped:
            return best
        tried += 1
        if score > best:
            best = score
            if score > alpha:
                best_action, bound = action, EXACT
                if on_line:
                    _extend_line(state, ply, action)
                if score >= beta:
                    bound = LOWER
                    break
                continue
        if depth > 0 and tried <= 4:
            _remember(state, side, pegs_due, action, -min(depth * tune[21] // 4, 600))

    if depth > 0 and not (is_root and state.excluded_count):
        if bound != UPPER:
            _remember(state, side, pegs_due, best_action, min(depth * 16, 2000))
        store(table, key, pack(bound, depth, best_action, _shifted(best, ply)))
    return best
