"""A level's turn. The kernel chooses it, with random numbers from here."""

import random
import threading

from ..rules import Position, Turn
from .best_lines import Evaluator
from .kernel.handicaps import Handicap
from .kernel.protocol import Step, Task
from .limits import Limit
from .loading import require_ready
from .running import Run, is_brief

SEED_BITS = 62


def handicapped_turn(
    position: Position, handicap: Handicap, rng: random.Random, stop: threading.Event | None
) -> Turn:
    limit = Limit(nodes=handicap.nodes)
    evaluator = Evaluator(noise=handicap.noise, seed=rng.getrandbits(SEED_BITS))
    request = {"lapses": handicap.lapses, **evaluator.request}
    job = require_ready(stop).job(Task.PLAY, position, limit, **request)
    run, steps = Run(limit.seconds, stop), []
    while True:
        run.wait_for([lambda: steps.append(job.step())], job.halt, is_brief(limit))
        if steps[-1] == Step.DONE:
            return job.turn
        job.add_draw(rng.choice(range(job["choices"])) if job["choices"] else rng.random())
