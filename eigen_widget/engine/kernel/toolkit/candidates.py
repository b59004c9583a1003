"""The turns that the policy likes best, found without listing the rest.

A turn's score is its move's logit, less what its pegs fall short of that move's best pegs, less a
penalty for each place that they stand down the list. Without that, near copies of one turn would
crowd out every other move. Turns that win come first, and turns that lose come last.

The best so far are kept in a heap with the worst on top, each as `score << 36 | move << 24 | pegs`.
"""

from ..action_ordering import FIRST, next_best
from ..attack_maps import compute_attack_maps
from ..board import PEGS_A_TURN, is_race, max_peg_count, wins_this_turn
from ..driver.job_layout import NO_TURN
from ..driver.job_memory import words_at
from ..driver.turns import has_won, is_over, play_ply, unpack
from ..geometry import ACTION_BITS, ACTION_MASK, BOARD, CELL_BITS, HOLE_COUNT
from ..jit import compiled, count_bits, inlined, int64
from ..layout import POLICY_UNIT, WEIGHTS, State, Weights, Words
from ..memory import array_at, copy
from ..move_policy import LOGIT_SHIFT, list_moves
from ..peg_policy import list_pegs, pair_feature
from .encoding import pack, packed_at
from .request_layout import ToolRequest

RANK_PENALTY = POLICY_UNIT
#: Beyond every logit and penalty.
WIN = 1 << 24
#: A move's best pair is looked for among this many of its best pegs.
LEADING_PEGS = 4

_MOVE_SHIFT, _SCORE_SHIFT = 2 * ACTION_BITS, 3 * ACTION_BITS
_PAIR_MASK = (1 << _MOVE_SHIFT) - 1
#: The plies whose scratch space holds the moves, and the pegs after one of them.
_MOVES, _PEGS = 0, 1
_weights_at = array_at(WEIGHTS)


@compiled
def _sift_down(heap: Words, size: int, entry: int) -> None:
    """Put an entry in place of the top."""
    place = 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        if child + 1 < size and heap[child + 1] < heap[child]:
            child += 1
        if entry <= heap[child]:
            break
        heap[place], place = heap[child], child
    heap[place] = entry


@compiled
def _offer(request: ToolRequest, heap: Words, score: int, move: int, pegs: int) -> None:
    entry = score << _SCORE_SHIFT | move << _MOVE_SHIFT | pegs
    if request.kept < request.width:
        place = request.kept
        request.kept += 1
        while place and heap[place - 1 >> 1] > entry:
            heap[place], place = heap[place - 1 >> 1], place - 1 >> 1
        heap[place] = entry
    elif entry > heap[0]:
        _sift_down(heap, request.kept, entry)


@inlined
def _is_out(request: ToolRequest, heap: Words, score: int) -> bool:
    return bool(request.kept == request.width and score < heap[0] >> _SCORE_SHIFT)


@inlined
def _holes_left(state: State, peg: int) -> int:
    return HOLE_COUNT - count_bits(state.pegs[peg >> CELL_BITS])


@compiled
def _pair_logit(state: State, weights: Weights, side: int, first: int, second: int) -> int:
    one, other = state.best_pegs[_PEGS, first], state.best_pegs[_PEGS, second]
    together = weights.policy[pair_feature(state, side, one & ACTION_MASK, other & ACTION_MASK)]
    return int((one >> LOGIT_SHIFT) + (other >> LOGIT_SHIFT) + together)


@compiled
def _rank(state: State, count: int, rank: int) -> int:
    """Find the peg of this rank, once those above it are found."""
    above = state.best_pegs[_PEGS, rank - 1] if rank else FIRST
    state.best_pegs[_PEGS, rank] = peg = next_best(state, _PEGS, count, above)
    return peg & ACTION_MASK


@compiled
def _offer_pegs(request: ToolRequest, weights: Weights, heap: Words, move: int, score: int) -> None:
    """Offer the ways to finish the turn from `request.after`."""
    state, side, due = request.state, request.after.side, request.after.pegs_due
    copy(state, request.after.board)
    compute_attack_maps(state)
    count = list_pegs(state, weights, side, int64(_PEGS))
    can_fill = is_race(state) and max_peg_count(state, state.pieces[side]) + due >= HOLE_COUNT
    is_single = due < PEGS_A_TURN or count == 1
    if is_single or can_fill:
        for index in range(count):
            candidate = state.candidates[_PEGS, index]
            peg = candidate & ACTION_MASK
            if can_fill and _holes_left(state, peg) == 1:
                _offer(request, heap, WIN + score, move, peg)
            elif is_single:
                _offer(request, heap, score + (candidate >> LOGIT_SHIFT) * (due == 1), move, peg)
    if is_single:
        return

    best = -WIN
    for second in range(min(count, LEADING_PEGS)):
        _rank(state, count, second)
        for first in range(second):
            pair = _pair_logit(state, weights, side, first, second) - RANK_PENALTY * (
                first + second - 1
            )
            best = max(best, pair)
    for second in range(1, count):
        if (
            not can_fill
            and second >= LEADING_PEGS
            and _is_out(request, heap, score - RANK_PENALTY * second)
        ):
            break
        other = _rank(state, count, second)
        for first in range(second):
            one = state.best_pegs[_PEGS, first] & ACTION_MASK
            pair = _pair_logit(state, weights, side, first, second) - RANK_PENALTY * (
                first + second - 1
            )
            # The cap changes few scores, and is what lets the loop end early.
            value = score + min(pair - best, -RANK_PENALTY * second * (second >= LEADING_PEGS))
            pegs = one | other << ACTION_BITS
            if can_fill:
                holes, other_holes = _holes_left(state, one), _holes_left(state, other)
                if holes == 1 and other_holes == 1:
                    continue
                if holes == 1:
                    # The peg that ends the game has to go in last.
                    pegs = other | one << ACTION_BITS
                is_one_piece = one >> CELL_BITS == other >> CELL_BITS
                if holes == 1 or other_holes == 1 or (holes == 2 and is_one_piece):
                    value += WIN // 2
            _offer(request, heap, value, move, pegs)


@compiled
def _offer_turns(request: ToolRequest, weights: Weights, heap: Words) -> None:
    state, root, after = request.state, request.root, request.after
    side = root.side
    if root.pegs_due:
        copy(after, root)
        _offer_pegs(request, weights, heap, int64(0), int64(0))
        return
    copy(state, root.board)
    compute_attack_maps(state)
    can_win = wins_this_turn(state, side)
    count = list_moves(state, weights, side, int64(_MOVES), int64(BOARD))
    candidate = int64(FIRST)
    for _ in range(count):
        candidate = next_best(state, _MOVES, count, candidate)
        move, score = candidate & ACTION_MASK, candidate >> LOGIT_SHIFT
        if not can_win and _is_out(request, heap, score):
            break
        copy(after, root)
        play_ply(after, move, int64(NO_TURN))
        if is_over(after):
            _offer(
                request, heap, score + (2 * WIN if has_won(after, side) else -WIN), move, int64(0)
            )
        elif after.side != side:
            _offer(request, heap, score, move, int64(0))
        else:
            _offer_pegs(request, weights, heap, move, score)


@compiled
def list_candidates(request: ToolRequest) -> None:
    positions, weights = (
        packed_at(request.positions, request.count),
        _weights_at(request.weights, 1)[0],
    )
    results = packed_at(request.results, request.count * request.width)
    for index in range(request.count):
        first = index * request.width
        heap = words_at(request.turns + 8 * first, request.width)
        unpack(request.root, positions[index])
        request.kept = 0
        if not is_over(request.root):
            _offer_turns(request, weights, heap)
        # Each turn in order, from the worst, takes the place that the shrinking heap gives up.
        size = request.kept
        while size:
            size -= 1
            entry, turn = heap[0], int64(NO_TURN)
            _sift_down(heap, size, heap[size])
            copy(request.after, request.root)
            if request.root.pegs_due == 0:
                turn = play_ply(request.after, entry >> _MOVE_SHIFT & ACTION_MASK, turn)
            if entry & _PAIR_MASK:
                turn = play_ply(request.after, entry & _PAIR_MASK, turn)
            heap[size] = turn
            if request.results:
                pack(results[first + size], request.after)
