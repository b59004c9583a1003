"""Iterative deepening, for the best lines of a position or for the scores of several positions.

`deepen` and `assist` make an analysis. `compare` gives scores that can be compared with each other,
because all are from one depth.
"""

from ..alpha_beta import TURN, is_excluded
from ..jit import compiled, int64
from ..memory import array_at, copy
from ..protocol import NO_LIMIT, SCORE_UNIT, WIN
from .job_layout import ALTERNATIVE, JOB, NO_TURN, Found, Job, Line, Position
from .proven_lines import ALWAYS_PROVEN, MAX_SOUGHT_TURNS, prove_line, seek_win
from .root_search import HALF_TURN, MAX_DEPTH, NO_ESTIMATE, enable_limits, nodes_left, search_to
from .turns import append, first_ply, is_over, is_to_act, play_ply, start_line, unpack

#: With at least this score, one node in so many goes to looking for a forced win.
PROMISING, PROOF_SHARE = SCORE_UNIT, 10
#: Scores beyond this are all the same chance to win.
SATURATED = 8000
#: A score this near to WIN is a win within a turn of each side, which no deeper search changes.
CERTAIN = WIN - 4

_jobs_at, _alternatives_at = array_at(JOB), array_at(ALTERNATIVE)


@compiled
def deepen(job: Job) -> bool:
    """Search one more depth, and put its lines in the reply. False if it was the last."""
    work, reply, state = job.work, job.reply, job.work.search
    if work.depth == 0:
        seek_win(job, ALWAYS_PROVEN, NO_LIMIT)
    elif work.found_count and work.found[0].score >= PROMISING:
        seek_win(job, MAX_SOUGHT_TURNS, min(state.nodes // PROOF_SHARE, nodes_left(job)))
    work.depth = max(TURN, work.depth + HALF_TURN)
    _search_lines(job)
    if not state.stopped:
        work.finished_depth = work.depth
    reply.line_count = 0
    if work.quickest_win.win_in:
        _insert(job, work.quickest_win)
    for index in range(work.found_count):
        _write_turns(job, work.found[index], work.scratch_line)
        prove_line(job, work.scratch_line)
        _insert(job, work.scratch_line)
    enable_limits(job, 1)
    work.proof.has_answer = 1
    reply.nodes = state.nodes
    reply.depth = max(work.finished_depth // TURN, 2 * reply.lines[0].win_in - 1)
    return not (state.stopped or work.depth == MAX_DEPTH or _is_settled(job))


@compiled
def _search_lines(job: Job) -> None:
    """Find the best lines besides the quickest win. If stopped, the last depth's fill the gaps."""
    work, state = job.work, job.work.search
    known, count, ceiling = int64(work.quickest_win.win_in > 0), 0, int64(WIN)
    state.excluded[0] = first_ply(work.quickest_win.turns[0])
    while known + count < job.request.lines and not state.stopped:
        estimate = work.found[count].score if count < work.found_count else NO_ESTIMATE
        found = work.deeper[count]
        if not search_to(job, work.root, work.depth, estimate, known + count, found):
            break
        state.excluded[known + count] = found.plies[0]
        ceiling, count = min(ceiling, found.score), count + 1
    state.excluded_count = known + count
    for index in range(work.found_count if state.stopped else 0):
        older = work.found[index]
        if known + count < job.request.lines and not is_excluded(state, int64(older.plies[0])):
            # An older line cannot be better than one that a deeper search preferred to it.
            older.score = min(older.score, ceiling)
            copy(work.deeper[count], older)
            count += 1
    for index in range(count):
        copy(work.found[index], work.deeper[index])
    work.found_count = count


@compiled
def _write_turns(job: Job, found: Found, line: Line) -> None:
    """The whole turns of some plies. The first is completed if they break off within it."""
    position, turn, index = job.work.along_line, NO_TURN, 0
    copy(position, job.work.root)
    start_line(line)
    line.score = found.score
    while index < found.length and not is_over(position):
        side, moves = position.side, position.pegs_due == 0
        turn = play_ply(position, int64(found.plies[index]), turn)
        index += 1
        if not is_to_act(position, side):
            append(line, turn)
            # The search has a ply for pegs even where none fit.
            turn, index = NO_TURN, index + moves
    if line.length == 0:
        pegs, were_enabled = job.work.scratch_found, job.work.search.has_answer
        enable_limits(job, 0)
        search_to(job, position, TURN, NO_ESTIMATE, 0, pegs)
        enable_limits(job, were_enabled)
        append(line, play_ply(position, int64(pegs.plies[0]), turn))


@compiled
def _sort_key(line: Line) -> int:
    if line.win_in:
        return int(WIN - line.win_in)
    if line.loss_in:
        return int(line.loss_in - WIN)
    return int(max(-SATURATED, min(SATURATED, line.score)))


@compiled
def _insert(job: Job, line: Line) -> None:
    """Add a line to the reply, after all that are as good."""
    lines, place = job.reply.lines, job.reply.line_count
    while place and _sort_key(lines[place - 1]) < _sort_key(line):
        copy(lines[place], lines[place - 1])
        place -= 1
    copy(lines[place], line)
    job.reply.line_count += 1


@compiled
def _is_settled(job: Job) -> bool:
    """Whether every line is proven, and the search deep enough to have seen anything better."""
    for index in range(job.reply.line_count):
        line = job.reply.lines[index]
        enough = 2 * line.win_in + 2 if line.win_in else 2 * line.loss_in + 6
        is_proven = line.win_in + line.loss_in > 0
        if not (line.is_quickest or (is_proven and job.work.finished_depth >= TURN * enough)):
            return False
    return True


@compiled
def assist(job: Job) -> None:
    """Lazy SMP: search as deep as another thread's job or deeper, and fill its table."""
    work, leader = job.work, _jobs_at(job.request.leader, 1)[0]
    depth, estimate, found = int64(0), int64(NO_ESTIMATE), work.scratch_found
    enable_limits(job, 1)
    while not work.search.stopped:
        ahead = leader.work.finished_depth + HALF_TURN * job.request.turns
        depth = min(MAX_DEPTH, max(depth + HALF_TURN, ahead, TURN))
        if search_to(job, work.root, depth, estimate, 0, found):
            estimate = found.score


@compiled
def _score_alternative(job: Job, position: Position, depth: int, estimate: int) -> int:
    """The score of the request's side. It means nothing if the search has stopped."""
    sign = 1 if position.side == job.request.side else -1
    if is_over(position):
        return sign * WIN
    found = job.work.scratch_found
    # Where the turn has ended, one turn of the depth is spent.
    left = depth if sign > 0 else depth - TURN
    return (
        int(sign * found.score) if search_to(job, position, left, sign * estimate, 0, found) else 0
    )


@compiled
def compare(job: Job) -> None:
    """Give each alternative its score at the deepest depth that all of them reach."""
    alternatives, state = (
        _alternatives_at(job.request.alternatives, job.request.alternative_count),
        job.work.search,
    )
    for depth in range(TURN, MAX_DEPTH + 1, HALF_TURN):
        is_first, is_certain = depth == TURN, True
        for index in range(len(alternatives)):
            alternative = alternatives[index]
            unpack(job.work.root, alternative.position)
            estimate = NO_ESTIMATE if is_first else alternative.score
            # The first depth is a little more than a turn, so that a reply is always searched.
            alternative.deeper_score = _score_alternative(
                job, job.work.root, depth + is_first, estimate
            )
            is_certain = is_certain and abs(alternative.deeper_score) >= CERTAIN
            if state.stopped:
                return
        for index in range(len(alternatives)):
            alternatives[index].score = alternatives[index].deeper_score
        enable_limits(job, 1)
        if is_certain or state.stopped:
            return
