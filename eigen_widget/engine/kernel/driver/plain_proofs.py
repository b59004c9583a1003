"""Asks the plain solver questions, and makes turns of its answers.

`turns` counts the attacker's, with one under way. Once `is_unfinished`, answers mean nothing.
"""

import numpy as np

from ..full_endings import SHORT_LOSS, SHORT_WIN, is_full_ending, is_long_ending
from ..halting import is_halted
from ..jit import compiled, count_bits, inlined, int64
from ..memory import copy
from ..plain_solver import EVERY_PEG, prove
from ..protocol import NO_LIMIT
from .job_layout import MAX_LINE_TURNS, NO_TURN, Job, Line, Position
from .job_memory import proof_table, weights_of, words_at
from .turns import (
    append,
    extended,
    has_won,
    is_over,
    is_to_act,
    list_actions,
    loses_at_once,
    play,
    play_ply,
    play_turn,
)

#: Most wins need only likely pegs, so the attacker tries few before it tries them all.
BREADTHS = np.array([4, 14, EVERY_PEG], np.int64)
ALL_BREADTHS = len(BREADTHS)
#: At the root the solver also names the action that decides. Elsewhere it takes shortcuts.
AT_ROOT, BELOW_ROOT = 0, 2


@inlined
def is_unfinished(job: Job) -> bool:
    """Whether a proof has run out of nodes or been halted."""
    return bool(job.work.proof.stopped != 0)


@compiled
def allow_nodes(job: Job, nodes: int) -> None:
    """Grant so many more nodes, in place of what was left."""
    state = job.work.proof
    state.node_limit = min(NO_LIMIT, state.nodes + nodes)
    state.stopped = is_halted(state)


@compiled
def _ask(job: Job, position: Position, attacker: int, turns: int, breadth: int, ply: int) -> bool:
    if is_unfinished(job):
        return False
    state, side = job.work.proof, position.side
    copy(state, position.board)
    state.breadth = breadth
    table = words_at(*proof_table(job))
    return prove(
        state, weights_of(job), table, attacker, side, position.pegs_due, turns, ply,
        breadth if side == attacker else int64(EVERY_PEG),
    ) and not is_unfinished(job)  # fmt: skip


@compiled
def _widen(
    job: Job, position: Position, attacker: int, turns: int, ply: int, first: int, end: int
) -> bool:
    for index in range(first, end):
        if _ask(job, position, attacker, turns, BREADTHS[index], ply):
            return True
    return False


@compiled
def wins(job: Job, position: Position, attacker: int, turns: int, quick: bool) -> bool:
    """Whether the attacker forces a win. If `quick`, False may only mean that none was seen."""
    if is_over(position):
        return has_won(position, attacker)
    if turns <= 2:
        return _ask(job, position, attacker, turns, EVERY_PEG, BELOW_ROOT)
    return _widen(job, position, attacker, turns, BELOW_ROOT, 0, ALL_BREADTHS - quick)


@compiled
def is_drawn(job: Job, position: Position) -> bool:
    """Whether this is a full ending that neither side can ever win by force. It costs no nodes."""
    board, side, state = position.board, position.side, job.work.proof
    # Three against two is never drawn.
    if position.pegs_due or count_bits(board.pieces[0] | board.pieces[1]) != 6:
        return False
    if not is_full_ending(board) or is_long_ending(board, side):
        return False
    nodes, limit, next_check = state.nodes, state.node_limit, state.next_check
    allow_nodes(job, int64(NO_LIMIT))
    is_decided = (
        wins(job, position, side, int64(SHORT_WIN), False)
        or wins(job, position, side ^ 1, int64(SHORT_LOSS), False)
        or is_unfinished(job)
    )
    state.nodes, state.node_limit, state.next_check = nodes, limit, next_check
    return not is_decided


@compiled
def turn_that_succeeds(job: Job, start: Position, attacker: int, turns: int) -> int:
    """The attacker's turn that wins or the defender's that holds, whichever is to act."""
    position, side, turn = job.work.within_turn, start.side, NO_TURN
    copy(position, start)
    while is_to_act(position, side):
        if side == attacker:
            found = _widen(job, position, attacker, turns, AT_ROOT, 0, ALL_BREADTHS)
        else:
            found = not _ask(job, position, attacker, turns, EVERY_PEG, AT_ROOT)
        if not found or is_unfinished(job):
            return NO_TURN
        turn = play_ply(position, int64(job.work.proof.killers[AT_ROOT]), turn)
    return turn


@compiled
def losing_turn(job: Job, start: Position) -> int:
    """A turn for a side that cannot hold: if possible, one that does not itself end the game."""
    position, actions, turn = job.work.within_turn, job.work.actions, NO_TURN
    copy(position, start)
    while is_to_act(position, start.side):
        count = list_actions(job, position)
        action = actions[0]
        for index in range(count):
            if not loses_at_once(job, position, actions[index]):
                action = actions[index]
                break
        play(position, action)
        turn = extended(turn, action)
    return turn


@compiled
def play_out(job: Job, start: Position, attacker: int, turns: int, line: Line) -> bool:
    """Add a win within `turns` to a line: the quickest attack against the longest defence."""
    position = job.work.along_line
    copy(position, start)
    while not is_over(position) and line.length < MAX_LINE_TURNS:
        for fewer in range(1, turns + 1):
            if wins(job, position, attacker, fewer, False):
                turns = fewer
                break
        within = turns if position.side == attacker else turns - 1
        turn = turn_that_succeeds(job, position, attacker, within) if within else NO_TURN
        if is_unfinished(job):
            return False
        if turn == NO_TURN:
            turn = losing_turn(job, position)
        append(line, turn)
        play_turn(position, turn)
    return True
