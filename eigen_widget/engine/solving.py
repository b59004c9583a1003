"""The public exact searches: forced wins, defences against them, and perft."""

import contextlib
import math
import threading
from dataclasses import replace

from ..rules import PositionLike, as_position
from .limits import MOST_NODES, check_count, check_seconds, check_stop
from .loading import require_ready
from .results import Defence, Solution, Status
from .running import Run

#: The kernel's stack holds this many turns of each side.
MOST_TURNS = 12
MOST_PERFT_DEPTH = 64


def solve(
    position: PositionLike,
    turns: int = 2,
    seconds: float | None = 10.0,
    *,
    nodes: int | None = None,
    stop: threading.Event | None = None,
) -> Solution:
    """Prove whether the side to act can force a win within `turns` of its own.

    The rest of the current turn is the first. Out of time or `nodes`, on `stop` or on Ctrl-C, the
    status is "unknown". `seconds=None` allows any time. In a finished game the winner has won in 0.
    """
    position = as_position(position)
    turns = check_count("turns", turns, MOST_TURNS)
    seconds = math.inf if seconds is None else check_seconds(seconds)
    check_stop(stop)
    allowed = MOST_NODES if nodes is None else check_count("nodes", nodes, MOST_NODES)
    if position.winner:
        return Solution(position, Status.WIN, 0, (), 0)
    require_ready(stop)
    from .prover import Prover, UnfinishedError

    run, prover = Run(seconds, stop), Prover(_expected_nodes(turns))
    prover.allow(allowed)
    known = Solution(position, Status.UNKNOWN, None, (), 0)

    def deepen() -> None:
        nonlocal known
        with contextlib.suppress(UnfinishedError):
            for length in range(1, turns + 1):
                if prover.wins(position, position.side, length):
                    line = tuple(prover.winning_line(position, position.side, length))
                    known = Solution(position, Status.WIN, length, line, length)
                    return
                known = replace(known, turns=length)
            known = replace(known, status=Status.NO_WIN)

    interrupted = run.wait_for([deepen], prover.halt)
    cause = run.cause if known.status is Status.UNKNOWN else None
    return replace(known, interrupted=interrupted, stopped_by=cause)


def defend(
    position: PositionLike,
    turns: int = 2,
    seconds: float | None = 10.0,
    *,
    nodes: int | None = None,
    stop: threading.Event | None = None,
) -> Defence:
    """Find a turn after which the opponent cannot force a win within `turns` of its own.

    Where there is none, that is proven, and the turn is one that resists longest.
    """
    position = as_position(position)
    turns = check_count("turns", turns, MOST_TURNS)
    seconds = math.inf if seconds is None else check_seconds(seconds)
    check_stop(stop)
    allowed = MOST_NODES if nodes is None else check_count("nodes", nodes, MOST_NODES)
    if position.winner:
        return Defence(position, Status.NO_WIN, None)
    require_ready(stop)
    from .prover import Prover, UnfinishedError, last_stand

    run, prover = Run(seconds, stop), Prover(_expected_nodes(turns))
    prover.allow(allowed)
    known = Defence(position, Status.UNKNOWN, last_stand(position))

    def deepen() -> None:
        nonlocal known
        with contextlib.suppress(UnfinishedError):
            for length in range(1, turns + 1):
                turn = prover.turn_that_succeeds(position, position.side.opponent, length)
                if turn is None:
                    known = replace(known, status=Status.WIN, loss_in=length)
                    return
                known = replace(known, turn=turn)
            known = replace(known, status=Status.NO_WIN)

    if run.wait_for([deepen], prover.halt):
        raise KeyboardInterrupt
    return replace(known, stopped_by=run.cause if known.status is Status.UNKNOWN else None)


def _expected_nodes(turns: int) -> int:
    return int(50**turns)


def perft(position: PositionLike, depth: int) -> int:
    """The number of legal sequences of exactly `depth` actions, each of them played out."""
    position = as_position(position)
    depth = check_count("depth", depth, MOST_PERFT_DEPTH, least=0)
    if depth == 0 or position.winner:
        return int(depth == 0)
    require_ready(None)
    from .bridge import new_state, set_up
    from .kernel.entry import run_perft

    states, counts = new_state(), []
    side, pegs_due = set_up(states, position)

    def count() -> None:
        counts.append(run_perft(states, side, pegs_due, depth))

    if Run(math.inf, None).wait_for([count], lambda: states["stopped"].fill(1)):
        raise KeyboardInterrupt
    return counts[0]
