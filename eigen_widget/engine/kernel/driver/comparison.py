"""Scores that can be compared with each other, because all are from one depth."""

from ..alpha_beta import TURN
from ..jit import compiled
from ..memory import array_at
from ..scores import WIN
from .job_layout import RIVAL, Job, Position
from .root_search import DEEPEST, HALF_TURN, NO_GUESS, obey_limits, search_to
from .turns import is_over, unpack

#: A score this near to WIN is a win within a turn of each side, which no deeper search changes.
CERTAIN = WIN - 4

_rivals_at = array_at(RIVAL)


@compiled
def _score(job: Job, position: Position, depth: int, guess: int) -> int:
    """The score of the request's side. It means nothing if the search has stopped."""
    sign = 1 if position.side == job.request.side else -1
    if is_over(position):
        return sign * WIN
    found = job.work.spare_found
    # Where the turn has ended, one turn of the depth is spent.
    left = depth if sign > 0 else depth - TURN
    return int(sign * found.score) if search_to(job, position, left, sign * guess, 0, found) else 0


@compiled
def compare(job: Job) -> None:
    """Give each rival its score at the deepest depth that all of them reach."""
    rivals, state = _rivals_at(job.request.rivals, job.request.rival_count), job.work.search
    for depth in range(TURN, DEEPEST + 1, HALF_TURN):
        is_first, is_certain = depth == TURN, True
        for index in range(len(rivals)):
            rival = rivals[index]
            unpack(job.work.root, rival.position)
            guess = NO_GUESS if is_first else rival.score
            # The first depth is a little more than a turn, so that a reply is always searched.
            rival.deeper_score = _score(job, job.work.root, depth + is_first, guess)
            is_certain = is_certain and abs(rival.deeper_score) >= CERTAIN
            if state.stopped:
                return
        for index in range(len(rivals)):
            rivals[index].score = rivals[index].deeper_score
        obey_limits(job, 1)
        if is_certain or state.stopped:
            return
