"""The proofs behind an analysis. Only these may call a line won or lost.

The solver's nodes count against the search's limit, and a failed attempt can be made again.
"""

from ..alpha_beta import DECIDED
from ..jit import compiled
from ..memory import copy
from ..protocol import EVEN, WIN, JobKind
from .job_layout import MAX_PROVEN, Job, Line
from .plain_proofs import allow_nodes, is_drawn, is_unfinished, play_out, wins
from .root_search import nodes_left
from .turns import append, is_over, play_turn, same_turn, start_line

#: Wins this short are always found, whatever the limit, as that takes about a millisecond.
ALWAYS_PROVEN = 2
#: The longest win that is looked for among all turns, and after a turn that the search proposes.
MAX_SOUGHT_TURNS, MAX_CHECKED_TURNS = 3, 5
#: A proof may take this many nodes even in a search that has hardly any.
MIN_PROOF_NODES = 2_000
PLIES_A_ROUND = 4


@compiled
def seek_win(job: Job, longest: int, nodes: int) -> None:
    """Look for the quickest win of all, unless it is known."""
    work = job.work
    root, line, before = work.root, work.quickest_win, work.proof.nodes
    allow_nodes(job, nodes)
    while not line.win_in and work.no_win_within < longest and not is_unfinished(job):
        turns = work.no_win_within + 1
        if wins(job, root, root.side, turns, False):
            start_line(line)
            if play_out(job, root, root.side, turns, line):
                line.win_in, line.is_quickest = turns, 1
        elif not is_unfinished(job):
            work.no_win_within = turns
    work.search.nodes += work.proof.nodes - before


@compiled
def prove_line(job: Job, line: Line) -> None:
    """Put a proof in place of one of the search's lines, if there is one or one can be found."""
    work = job.work
    for index in range(min(work.proven_count, MAX_PROVEN)):
        if same_turn(work.proven[index].turns[0], line.turns[0]):
            copy(line, work.proven[index])
            return
    if abs(line.score) >= DECIDED:
        before = work.proof.nodes
        _check(job, line)
        work.search.nodes += work.proof.nodes - before
    if line.win_in or line.loss_in:
        copy(work.proven[work.proven_count % MAX_PROVEN], line)
        work.proven_count += 1
    elif job.request.kind == JobKind.ANALYZE:
        copy(work.after, work.root)
        play_turn(work.after, line.turns[0])
        if is_drawn(job, work.after):
            line.score = EVEN


@compiled
def _check(job: Job, line: Line) -> None:
    """Try to prove that a line's first turn wins, or loses, as its score suggests."""
    work = job.work
    side, after, is_won = work.root.side, work.after, line.score > 0
    copy(after, work.root)
    play_turn(after, line.turns[0])
    if is_over(after):
        line.win_in, line.loss_in = after.side == side, after.side != side
        return
    attacker = side if is_won else side ^ 1
    within = (WIN - abs(line.score)) // PLIES_A_ROUND + 1
    allow_nodes(job, max(MIN_PROOF_NODES, min(work.search.nodes, nodes_left(job))))
    for turns in range(1, min(within, MAX_CHECKED_TURNS - is_won) + 1):
        if wins(job, after, attacker, turns, True):
            start_line(work.proof_line)
            append(work.proof_line, line.turns[0])
            # The search's own line stops short of the end, but will do if nodes run out.
            if play_out(job, after, attacker, turns, work.proof_line):
                copy(line, work.proof_line)
            line.win_in, line.loss_in = (turns + 1) * is_won, turns * (not is_won)
            return
