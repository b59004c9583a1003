"""How many endings from engine games `solve` decides in two seconds, against an exhaustive search.

The peer is the engine's plain solver alone: a compiled search that tries every pair of pegs.
"""

import argparse
import json
from typing import NamedTuple

from eigen_widget import engine
from eigen_widget.engine.kernel.protocol import UNKNOWN, WON, JobKind
from eigen_widget.engine.limits import Limit
from eigen_widget.engine.loading import require_ready
from eigen_widget.engine.running import TimedRun
from eigen_widget.rules import Position, Side

from .engine import DATA
from .report import heading, row


class Answer(NamedTuple):
    """What a solver has proven about a win for the side to act."""

    is_decided: bool
    win_in: int | None
    #: There is no win in this many turns.
    ruled_out: int

    def contradicts(self, other: "Answer") -> bool:
        pairs = (self, other), (other, self)
        return any(one.win_in and one.win_in <= two.ruled_out for one, two in pairs)


def answer_of(solution: engine.Solution) -> Answer:
    if solution.win_in:
        return Answer(True, solution.win_in, solution.win_in - 1 if solution.is_shortest else 0)
    return Answer(solution.status != "unknown", None, solution.turns)


def search_exhaustively(position: Position, turns: int, seconds: float) -> Answer:
    """Look for a win and then for a loss, one turn deeper each time."""
    job = require_ready(None).job(JobKind.PROVE, position, Limit(seconds))
    run = TimedRun(seconds, None)
    for depth in range(1, turns + 1):
        for attacker in (position.side, position.side.opponent):
            job.ask(position, side=attacker is Side.LIGHT, turns=depth)
            run.wait_for([job.step], job.halt, brief=depth <= 2)
            is_ours = attacker is position.side
            if job["verdict"] == WON:
                return Answer(True, depth, depth - 1) if is_ours else Answer(True, None, turns)
            if job["verdict"] == UNKNOWN:
                return Answer(False, None, depth - 1 if is_ours else depth)
            if depth == turns:
                break
    return Answer(True, None, turns)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.proofs", description=__doc__)
    parser.add_argument("--positions", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=2.0)
    parser.add_argument("--turns", type=int, help="by default, as many as each game went on for")
    options = parser.parse_args()
    endings = json.loads((DATA / "endings.json").read_text(encoding="utf-8"))[: options.positions]
    questions = [
        (Position.parse(ending["position"]), options.turns or ending["turns"], options.seconds)
        for ending in endings
    ]
    heading("Proofs")
    solutions = [engine.solve(*question) for question in questions]
    answers = [answer_of(solution) for solution in solutions]
    peers = [search_exhaustively(*question) for question in questions]
    ours, theirs = (sum(answer.is_decided for answer in each) for each in (answers, peers))
    ratio = f" ({ours / theirs:.1f} ×)" if theirs else ""
    measured = f"{ours}, against {theirs} by an exhaustive search{ratio}"
    what = f"Of {len(endings)} endings, decided in {options.seconds:g} s"
    row(what, measured, "1.6 ×", ours >= 1.6 * theirs)
    inexact = sum(not solution.is_shortest for solution in solutions)
    row("Of those, with a quicker win or loss not ruled out", str(inexact))
    clashes = sum(map(Answer.contradicts, answers, peers))
    row("Answers that contradict the exhaustive search", str(clashes), "0", clashes == 0)


if __name__ == "__main__":
    main()
