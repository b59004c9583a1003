"""The best ways to finish a turn."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from ..rules import Position, PositionLike, as_position
from ..rules.errors import quoted
from .kernel.protocol import SCORE_UNIT, JobKind, StepResult
from .limits import MAX_NODES, MAX_THREADS, Limit, check_count, check_stop
from .loading import require_ready
from .results import VERSION, Analysis
from .running import TimedRun, is_brief

#: No position has more moves than this.
MAX_LINES = 144


@dataclass(frozen=True)
class Evaluator:
    """A choice of evaluation, and of how much noise to add to it.

    `noise` is the largest error in log-odds, and `seed` picks which positions get which error.
    """

    hand_written: bool = False
    noise: float = 0.0
    seed: int = 0

    @property
    def request(self) -> dict[str, int]:
        noise = round(self.noise * SCORE_UNIT)
        return {"hand_written": self.hand_written, "noise": noise, "seed": self.seed}


def analyze(
    position: PositionLike,
    seconds: float | None = None,
    nodes: int | None = None,
    lines: int = 1,
    threads: int = 1,
    *,
    stop: threading.Event | None = None,
    on_update: Callable[[Analysis], None] | None = None,
) -> Analysis:
    """Search for the best ways to finish the turn, for one second if no limit is given.

    The lines have different moves, or different pegs once the move is made. `on_update` is called
    on the calling thread after each depth. Ctrl-C and `stop` return what has been found so far.
    One thread with a limit of nodes always gives the same answer.
    """
    return analyze_with(
        as_position(position),
        Limit.of(seconds, nodes),
        Evaluator(),
        lines=min(MAX_LINES, check_count("lines", lines, MAX_NODES)),
        threads=check_count("threads", threads, MAX_THREADS),
        stop=stop,
        on_update=on_update,
    )


def analyze_with(
    position: Position,
    limit: Limit,
    evaluator: Evaluator,
    *,
    lines: int = 1,
    threads: int = 1,
    stop: threading.Event | None = None,
    on_update: Callable[[Analysis], None] | None = None,
) -> Analysis:
    """`analyze` with checked limits and a choice of evaluation, for the players."""
    check_stop(stop)
    if on_update is not None and not callable(on_update):
        raise TypeError(f"on_update must be a function of an analysis, not {quoted(on_update)}")
    if position.winner:
        return Analysis(position, (), 0, 0, 0.0, VERSION)
    kernel = require_ready(stop)
    run, threads = (
        TimedRun(limit.seconds, stop, accepts_partial=True),
        threads if kernel.has_threads else 1,
    )
    shared = {"threads": threads, **evaluator.request}
    wanted = {"lines": lines, "wants_updates": on_update is not None}
    main = kernel.job(JobKind.ANALYZE, position, limit, **shared, **wanted)
    helpers = [
        main.helper(position, limit, turns=1 + number % 3, **shared) for number in range(1, threads)
    ]

    def so_far() -> Analysis:
        nodes = sum(job.nodes for job in (main, *helpers))
        return Analysis(
            position, main.lines, main["depth"], nodes, run.elapsed, VERSION, run.interrupted
        )

    def deepen() -> None:
        step: int = StepResult.UPDATE
        while step != StepResult.DONE:
            step = main.step()
            if on_update is not None:
                run.report(on_update, so_far())

    def halt(halt_mode: int) -> None:
        for job in (main, *helpers):
            job.halt(halt_mode)

    works = [deepen, *(helper.step for helper in helpers)]
    run.wait_for(works, halt, brief=is_brief(limit) and on_update is None)
    if not main["line_count"]:
        # Ctrl-C came before the search had started.
        raise KeyboardInterrupt
    return so_far()
