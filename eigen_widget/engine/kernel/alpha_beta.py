"""A selective alpha-beta search. A ply is a move, or the pegs of a turn as one unordered pair.

Depth is a budget. A turn costs TURN, and an action costs more the less the policy likes it, so the
tree widens as it deepens and a good line is followed far. Scores near WIN are therefore strong
hints and not proofs: those come from `plain_solver.py`.
"""

import numpy as np

from .action_ordering import (
    FIRST,
    NONE_LEFT,
    list_placements,
    next_best,
    same_action,
    unpack_action,
    update_history,
)
from .attack_maps import compute_attack_maps
from .board import (
    NOBODY,
    PEGS_A_TURN,
    filling_pegs,
    is_legal,
    is_race,
    make_move,
    occupancy_key,
    position_key,
    reach,
    toggle_pegs,
    unmake_move,
    winner,
    wins_this_turn,
)
from .evaluation import evaluate
from .geometry import ACTION_MASK, BOARD, CELL_MASK, NO_ACTION
from .halting import count_node
from .jit import compiled, count_bits, inlined, int64, recursive
from .layout import (
    MAX_ACTIONS,
    MAX_PAIRS,
    MAX_PLIES,
    POLICY_UNIT,
    State,
    Weights,
    Words,
)
from .move_policy import LOGIT_SHIFT, list_moves
from .protocol import SCORE_UNIT, WIN
from .transposition_table import (
    EXACT,
    LOWER,
    MISSING,
    NOT_CACHED,
    UPPER,
    action_of,
    bound_of,
    depth_of,
    pack,
    probe,
    probe_evaluation,
    probe_occupancy,
    score_key,
    score_of,
    store,
    store_evaluation,
    store_occupancy,
)

TURN = 64
DECIDED = WIN - 4 * MAX_PLIES
INFINITE = WIN + 1

#: Even past the horizon, pairs are made from this many pegs.
MIN_WIDTH = 3
#: A threat to end the game is answered this far past the horizon.
LAST_EVASION = -3 * TURN
#: A history gains this much at most. It loses a little for the first few actions that fail.
MAX_REWARD, PENALISED = 2000, 4
LOG_RANK = np.round(POLICY_UNIT * np.log1p(np.arange(MAX_PAIRS + 1))).astype(np.int64)


@inlined
def _shift_win_distance(score: int, plies: int) -> int:
    """The table counts a win's distance from its own node, and the search from the root."""
    if abs(score) < DECIDED:
        return score
    return score + plies if score > 0 else score - plies


@compiled
def is_excluded(state: State, action: int) -> bool:
    """A peg that wins by itself also stands for each pair that it begins."""
    for index in range(state.excluded_count):
        excluded = state.excluded[index]
        if same_action(action, excluded) or action & ACTION_MASK == excluded:
            return True
    return False


@compiled
def _extend_line(state: State, ply: int, action: int) -> None:
    length = state.line_length[ply + 1]
    state.line[ply, 0] = action
    for index in range(length):
        state.line[ply, index + 1] = state.line[ply + 1, index]
    state.line_length[ply] = length + 1


@inlined
def _reduction(
    state: State, pegs_due: int, logit_gap: int, rank: int, depth: int, is_pv: bool
) -> int:
    """The depth that an action costs, if its logit is `logit_gap` below the best action's."""
    tuning = state.tuning
    if pegs_due:
        cost = logit_gap * tuning.pegs_logit_cost + LOG_RANK[rank] * tuning.pegs_rank_cost
    else:
        cost = logit_gap * tuning.move_logit_cost + LOG_RANK[rank] * tuning.move_rank_cost
    scale = (tuning.best_line_scale if is_pv else 64) + max(depth, 0) * tuning.scale_slope // TURN
    return int(cost * scale // (64 * POLICY_UNIT))


@inlined
def _corrected(state: State, pegs_due: int, evaluation: int, correction: int, entry: int) -> int:
    """An evaluation, moved towards what searches of its occupancy and its position have found."""
    tuning, score = state.tuning, score_of(entry)
    trust = tuning.pegs_correction if pegs_due else tuning.move_correction
    static = evaluation + (correction * trust >> 6)
    if bound_of(entry) & (LOWER if score > static else UPPER) and abs(score) < DECIDED:
        static += (score - static) * tuning.table_trust >> 6
    return int(static)


@recursive
def search(
    state: State,
    weights: Weights,
    table: Words,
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
    if not count_node(state):
        return 0
    tuning = state.tuning
    is_root = ply == 0
    is_pv = is_root or beta - alpha > 1
    is_restricted = is_root and state.excluded_count > 0

    # 1. Wins that need no search.
    if pegs_due == 0:
        if not is_root and wins_this_turn(state, side):
            return WIN - ply - 1
    elif is_race(state):
        pair = filling_pegs(state, side, pegs_due)
        if pair != NO_ACTION and not is_restricted:
            state.line[ply, 0], state.line_length[ply] = pair, 1
            return WIN - ply

    # 2. What the table knows of this position, and of others with its occupancy.
    key, occupancy = position_key(state, side, pegs_due), occupancy_key(state, side, pegs_due)
    evaluation, entry = probe_evaluation(table, key), MISSING
    occupancy_action, correction = probe_occupancy(table, occupancy)
    if depth > 0:
        entry = probe(table, score_key(key))
        if entry != MISSING and not is_pv and depth_of(entry) >= depth:
            score = _shift_win_distance(score_of(entry), -ply)
            if bound_of(entry) & (LOWER if score >= beta else UPPER):
                state.line[ply, 0], state.line_length[ply] = action_of(entry), score >= beta
                return score

    # 3. Prune by the static evaluation. Past the horizon, this is a quiescence search: the mover
    # may only capture or stand pat.
    dark, light = state.pieces[0], state.pieces[1]
    own, other = state.pieces[side], state.pieces[side ^ 1]
    in_check = count_bits(own) == 2 and own & reach(state, other) != 0
    may_prune = not is_pv and abs(beta) < DECIDED
    at_end = ply >= MAX_PLIES - 2 or depth <= LAST_EVASION
    at_end = at_end or (pegs_due != 0 and ply > 1 and depth <= tuning.pegs_horizon)
    best, allowed, has_attack_maps = -INFINITE, BOARD, False
    if pegs_due and in_check and not is_root:
        return ply + 2 - WIN
    if at_end or not in_check:
        if evaluation == NOT_CACHED:
            compute_attack_maps(state)
            evaluation, has_attack_maps = evaluate(state, weights, side, pegs_due), True
            store_evaluation(table, key, evaluation)
        static, left = _corrected(state, pegs_due, evaluation, correction, entry), max(depth, 0)
        if at_end:
            return static
        if pegs_due == 0 and depth <= 0 and not is_root:
            best, allowed = static, other
            if static >= beta or other & reach(state, own) == 0:
                return static
        elif may_prune and pegs_due:
            if (
                static + tuning.pegs_futility_margin + tuning.pegs_futility_slope * left // TURN
                <= alpha
            ):
                return static
            if (
                static
                - tuning.pegs_reverse_futility_margin
                - tuning.pegs_reverse_futility_slope * left // TURN
                >= beta
            ):
                return (static + beta) >> 1
            if static < alpha and entry == MISSING:
                depth -= min((alpha - static) * tuning.shortfall_cost // SCORE_UNIT, 2 * TURN)
            elif static >= beta:
                depth -= min((static - beta) * tuning.surplus_cost // SCORE_UNIT, 2 * TURN)
        elif (
            may_prune
            and static
            - tuning.move_reverse_futility_margin
            - tuning.move_reverse_futility_slope * left // TURN
            >= beta
        ):
            return (static + beta) >> 1
        elif may_prune and static - tuning.null_move_margin >= beta and depth > TURN:
            # Null-move pruning: if skipping the turn is good enough, playing one will surely be.
            shallow = depth - TURN - tuning.null_move_cost
            skipped = -search(
                state, weights, table, side ^ 1, pegs_due, ply + 1, shallow, -beta, -alpha
            )
            if skipped >= beta:
                return beta
            has_attack_maps = False
    if pegs_due == 0 and entry == MISSING and depth > 2 * TURN and not is_root:
        depth -= tuning.unknown_cost

    # 4. Try the table's action or else the occupancy's, and only then list the others.
    hint = best_action = action_of(entry)
    if hint == NO_ACTION and depth > 0 and is_legal(state, side, pegs_due, occupancy_action):
        hint = occupancy_action
    action = hint
    count, tried, favourite, candidate, bound = 0, 0, 0, FIRST, UPPER
    is_first_turn = is_pv and ply == 1 and pegs_due > 0
    is_exhaustive = is_root or (is_first_turn and depth >= tuning.every_peg_depth)
    hint_is_due = hint != NO_ACTION
    while True:
        cost = 0
        if hint_is_due:
            hint_is_due = has_attack_maps = False
        else:
            if count == 0:
                if not has_attack_maps:
                    compute_attack_maps(state)
                if pegs_due:
                    width = MIN_WIDTH + max(depth, 0) * tuning.width_slope // (4 * TURN)
                    width = MAX_ACTIONS if is_exhaustive else width
                    count = list_placements(state, weights, side, pegs_due, ply, width)
                else:
                    count = list_moves(state, weights, side, ply, allowed)
            previous, candidate = candidate, next_best(state, ply, count, candidate)
            if candidate == NONE_LEFT:
                break
            if previous == FIRST:
                favourite = candidate >> LOGIT_SHIFT
            action = unpack_action(state, ply, candidate)
            if hint != NO_ACTION and same_action(action, hint):
                continue
            # 5. An unlikely action costs depth, and one that costs more than is left is dropped,
            # unless all that came before it lose.
            if tried:
                logit_gap = favourite - (candidate >> LOGIT_SHIFT)
                cost = _reduction(state, pegs_due, logit_gap, tried, depth, is_pv)
                if not is_pv and -DECIDED < best < alpha:
                    rate = tuning.pegs_deficit_cost if pegs_due else tuning.move_deficit_cost
                    cost += min(alpha - best, SCORE_UNIT) * rate // SCORE_UNIT
                overdraft = tuning.pegs_overdraft if pegs_due else tuning.move_overdraft
                is_desperate = best <= -DECIDED and (pegs_due == 0 or tried <= 1 + depth // TURN)
                if cost >= max(depth, 0) + overdraft and not is_exhaustive and not is_desperate:
                    break
        if is_restricted and is_excluded(state, action):
            continue

        # 6. Search it with a null window and reduced depth, and in full only if it beats the best.
        covered = 0
        if pegs_due:
            toggle_pegs(state, action)
            side_next, due_next, depth_next = side ^ 1, 0, depth - TURN
        else:
            covered = make_move(state, side, action)
            side_next, due_next, depth_next = side, PEGS_A_TURN, depth
            if depth > 0 and other >> (action & CELL_MASK) & 1:
                depth_next += tuning.capture_extension
        victor = winner(state, side)
        if victor != NOBODY:
            score = WIN - ply if victor == side else ply - WIN
            state.line_length[ply + 1] = 0
        else:
            floor = max(alpha, best)
            ceiling = floor + 1 if tried else beta
            cost = min(cost, max(0, depth_next))
            while True:
                low, high = (-ceiling, -floor) if pegs_due else (floor, ceiling)
                score = search(
                    state, weights, table, side_next, int64(due_next), ply + 1,
                    depth_next - cost, low, high,
                )  # fmt: skip
                score = -score if pegs_due else score
                if score <= floor or state.stopped:
                    break
                if cost > 0:
                    cost = cost >> 1 if cost > 2 * TURN else 0
                elif ceiling < beta and score < beta:
                    ceiling = beta
                else:
                    break
        if pegs_due:
            toggle_pegs(state, action)
        else:
            unmake_move(state, action, covered, dark, light)
        if state.stopped:
            # Pegs that were searched in full still count, though others were not reached.
            if is_root and pegs_due == 0 and state.line_length[1] and score > max(alpha, best):
                _extend_line(state, ply, action)
                return score
            return best

        # 7. Keep the best.
        tried += 1
        if score > max(alpha, best):
            best_action, bound = action, LOWER if score >= beta else EXACT
            if is_pv or ply == 1:
                _extend_line(state, ply, action)
        elif depth > 0 and tried <= PENALISED:
            update_history(state, side, pegs_due, action, -(depth >> 2))
        best = max(best, score)
        if best >= beta:
            break

    # 8. Update the history, the table and the occupancy's correction.
    if depth > 0 and not is_restricted:
        if bound != UPPER:
            reward, occupancy_action = min(depth * tuning.reward >> 2, MAX_REWARD), best_action
            update_history(state, side, pegs_due, best_action, reward)
        store(
            table, score_key(key), pack(bound, depth, best_action, _shift_win_distance(best, ply))
        )
        error = best - evaluation - correction
        if not in_check and bound & (LOWER if error > 0 else UPPER):
            rate = min(64, tuning.correction_rate + depth * tuning.correction_slope // TURN)
            error = max(-tuning.max_correction_error, min(tuning.max_correction_error, error))
            correction += error * rate >> 6
        store_occupancy(table, occupancy, occupancy_action, correction)
    return best
