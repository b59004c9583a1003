"""A level's turn. It is the search's choice, or after a *lapse* a plausible random action.

The random numbers are the host's. When one more is needed, the host adds it to the request and
the lapses are worked out again from the start, which is quick because the search is kept.
"""

from ..board import reach
from ..geometry import BOARD, CELL_MASK
from ..jit import compiled
from ..memory import clear, copy, words_of
from .deepening import deepen
from .job_layout import NO_TURN, PASS, Job, Position
from .job_memory import main_table, proof_table, size_tables, words_at
from .root_search import set_up
from .turns import (
    extended,
    is_to_act,
    list_actions,
    loses_at_once,
    move_of,
    pegs_of,
    play,
    unpack,
)


@compiled
def _next_random(job: Job, choices: int) -> float:
    """The host's next random number. If it has not given one yet, ask for it and go on with 0."""
    used = job.randoms_used
    job.randoms_used += 1
    if used < job.request.random_count:
        return float(job.request.randoms[used])
    if used == job.request.random_count:
        job.reply.choices = choices
    return 0.0


@compiled
def _has_lapse(job: Job) -> bool:
    return bool(_next_random(job, 0) < job.request.lapses)


@compiled
def _recklessness(job: Job, position: Position, action: int) -> int:
    """How bad an action looks with no search. Threats against other pieces go unnoticed."""
    board, side, target = position.board, position.side, 1 << (action & CELL_MASK)
    if position.pegs_due:
        return int(target & BOARD == 0)
    if action == PASS:
        return 0
    if target & board.pieces[side] or loses_at_once(job, position, action):
        return 2
    foes = board.pieces[side ^ 1]
    return int(target & ~foes & reach(board, foes) != 0)


@compiled
def _list_sensible(job: Job, position: Position) -> int:
    """Write the actions that look least reckless to `work.actions`, and count them."""
    actions, count, least = job.work.actions, 0, 2
    for index in range(list_actions(job, position)):
        rating = _recklessness(job, position, actions[index])
        if rating < least:
            count, least = 0, rating
        if rating == least:
            actions[count] = actions[index]
            count += 1
    return count


@compiled
def _search(job: Job) -> int:
    while deepen(job):
        pass
    return int(job.reply.lines[0].turns[0])


@compiled
def _search_pegs(job: Job, move: int) -> int:
    """The pegs for another move than the best, from a search that starts afresh."""
    clear(words_at(*main_table(job)))
    clear(words_at(*proof_table(job)))
    clear(words_of(job.work))
    size_tables(job)
    set_up(job)
    unpack(job.work.root, job.request.position)
    play(job.work.root, move)
    return _search(job)


@compiled
def choose_turn(job: Job) -> bool:
    """Put the turn in the reply, or return False to ask for a random number."""
    work, reply = job.work, job.reply
    best = reply.lines[0].turns[0] if reply.line_count else _search(job)
    reply.turn = best
    if job.request.lapses == 0 or reply.lines[0].win_in == 1:
        return True
    position, side, move = work.after, work.root.side, move_of(best)
    copy(position, work.root)
    job.randoms_used = 0
    if move != NO_TURN:
        count, is_sensible = _list_sensible(job, position), False
        for index in range(count):
            is_sensible = is_sensible or work.actions[index] == move
        # To a beginner even a sound sacrifice looks like a piece thrown away.
        if not is_sensible or _has_lapse(job):
            move = work.actions[int(_next_random(job, count))]
        play(position, move)
    turn = move
    if is_to_act(position, side) and _has_lapse(job):
        while is_to_act(position, side):
            peg = work.actions[int(_next_random(job, _list_sensible(job, position)))]
            play(position, peg)
            turn = extended(turn, peg)
    if job.randoms_used > job.request.random_count:
        return False
    if is_to_act(position, side):
        turn = extended(turn, pegs_of(best) if move == move_of(best) else _search_pegs(job, move))
    reply.turn = turn
    return True
