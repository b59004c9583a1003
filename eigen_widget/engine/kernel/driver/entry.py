"""The two functions that hosts call. Each takes a job, as `job_layout.py` describes."""

from ..attack_maps import compute_attack_maps
from ..board import count_sequences
from ..evaluation import evaluate
from ..jit import compiled, exported
from ..memory import copy
from ..protocol import NOT_WON, UNKNOWN, WON, JobKind, StepResult
from .deepening import assist, compare, deepen
from .job_layout import Job
from .job_memory import size_tables, weights_of
from .levels import choose_turn
from .plain_proofs import allow_nodes, is_unfinished, wins
from .root_search import set_up
from .solving import defend, solve
from .turns import unpack


@exported
def table_words(job: Job) -> int:
    return size_tables(job)


@exported
def step(job: Job) -> int:
    request, kind = job.request, job.request.kind
    if job.work.budget == 0:
        set_up(job)
    unpack(job.work.root, request.position)
    if kind == JobKind.ANALYZE:
        while deepen(job):
            if request.wants_updates:
                return StepResult.UPDATE.value
    elif kind == JobKind.PLAY:
        if not choose_turn(job):
            return StepResult.NEEDS_RANDOM.value
    elif kind == JobKind.ASSIST:
        assist(job)
    elif kind == JobKind.COMPARE:
        compare(job)
    elif kind == JobKind.EVALUATE or kind == JobKind.PERFT:
        job.reply.number = _measure(job)
    else:
        _prove(job)
    return StepResult.DONE.value


@compiled
def _measure(job: Job) -> int:
    state, root = job.work.search, job.work.root
    copy(state, root.board)
    if job.request.kind == JobKind.PERFT:
        return count_sequences(state, root.side, root.pegs_due, job.request.turns)
    compute_attack_maps(state)
    return evaluate(state, weights_of(job), root.side, root.pegs_due)


@compiled
def _prove(job: Job) -> None:
    request, reply = job.request, job.reply
    job.work.proof.has_answer = 1
    allow_nodes(job, request.nodes)
    if request.kind == JobKind.SOLVE:
        solve(job)
    elif request.kind == JobKind.DEFEND:
        defend(job)
    elif wins(job, job.work.root, request.side, request.turns, False):
        reply.verdict = WON
    else:
        reply.verdict = UNKNOWN if is_unfinished(job) else NOT_WON
    reply.nodes = job.work.proof.nodes
