"""A search from the root to one depth, in an aspiration window and within the job's nodes."""

import numpy as np

from ..alpha_beta import DECIDED, INFINITE, TURN, search
from ..halting import is_halted
from ..jit import compiled, int64
from ..layout import State
from ..memory import copy, copy_words, words_of
from ..protocol import NO_LIMIT
from ..tuning import TUNING
from .job_layout import Found, Job, Position
from .job_memory import main_table, weights_of, words_at

#: Searches deepen by half a turn at a time, from one turn to this.
HALF_TURN, MAX_DEPTH = TURN // 2, 40 * TURN
#: A search first looks this far either side of the last score.
ASPIRATION = 40
NO_ESTIMATE = INFINITE
_TUNING = np.array(list(TUNING.values()), np.int64)


@compiled
def _set_defaults(state: State) -> None:
    state.node_limit = NO_LIMIT
    copy_words(words_of(state.tuning), _TUNING)


@compiled
def set_up(job: Job) -> None:
    """Make zeroed work ready to search."""
    request, state = job.request, job.work.search
    _set_defaults(state)
    _set_defaults(job.work.proof)
    state.hand_written, state.noise, state.seed = request.hand_written, request.noise, request.seed
    job.work.budget = max(1, request.nodes // request.threads)


@compiled
def nodes_left(job: Job) -> int:
    return int(job.work.budget - job.work.search.nodes)


@compiled
def enable_limits(job: Job, enabled: int) -> None:
    """Turn the limits on or off. They start off, since even the smallest must get an answer."""
    state = job.work.search
    state.has_answer = enabled
    state.node_limit = job.work.budget if enabled else NO_LIMIT
    state.stopped = enabled != 0 and (is_halted(state) or nodes_left(job) <= 0)


@compiled
def search_to(
    job: Job, position: Position, depth: int, estimate: int, excluded: int, found: Found
) -> bool:
    """Find the best line that starts with none of the state's first `excluded` plies, if any does.

    When stopped, this is the best that had been searched in full.
    """
    state = job.work.search
    copy(state, position.board)
    state.excluded_count = excluded
    alpha, beta, margin = int64(-INFINITE), int64(INFINITE), int64(ASPIRATION)
    if abs(estimate) < DECIDED:
        margin += abs(estimate) // 8
        alpha, beta = estimate - margin, estimate + margin
    found.length = 0
    weights, table = weights_of(job), words_at(*main_table(job))
    while True:
        score = search(
            state, weights, table, position.side, position.pegs_due, int64(0), depth, alpha, beta
        )
        if state.line_length[0]:
            found.score, found.length = score, state.line_length[0]
            for ply in range(found.length):
                found.plies[ply] = state.line[0, ply]
        if state.stopped or alpha < score < beta or score == -INFINITE:
            return bool(found.length > 0)
        margin *= 3
        if score <= alpha:
            alpha, found.length = max(-INFINITE, score - margin), 0
        else:
            beta = min(INFINITE, score + margin)
