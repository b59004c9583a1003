"""A board on which to find a forced win."""

from collections.abc import Iterable
from typing import Any

from ..analysis import Problem, puzzles
from ..analysis.problems import ProblemLike, as_problems
from ..record import Game, Study
from ..rules import Side
from ..session.commands import NextTask
from ..session.puzzles import Puzzles
from ..session.session import Session
from . import traits as t
from .board import Board


class Puzzle(Board):
    """Find the win. Every answer that wins in time is accepted, and a wrong one is refuted.

    Give nothing for the shipped collection, a puzzle's number in it, a `Problem`, or any position,
    whose shortest win within `turns` the solver then looks for; or a list of those.
    """

    status = t.Choice(
        ("open", "checking", "solved", "wrong", "unknown"),
        "open",
        read_only=True,
        help="How the present try stands.",
    )

    def __init__(
        self,
        problem: ProblemLike | Iterable[ProblemLike] | None = None,
        *,
        turns: int = 3,
        **traits: Any,
    ) -> None:
        chosen = puzzles() if problem is None else as_problems(problem, turns)
        # One number opens the whole collection there, so that Next leads on.
        self._puzzles = Puzzles(puzzles(), problem - 1) if type(problem) is int else Puzzles(chosen)
        traits.setdefault("flipped", self.problem.position.side is Side.LIGHT)
        super().__init__(self.problem.position, **traits)

    @property
    def problem(self) -> Problem:
        return self._puzzles.problem

    @property
    def explanation(self) -> str:
        """What the solver said about the last turn."""
        verdict = self._puzzles.verdict
        return verdict.explanation if verdict else ""

    def retry(self) -> None:
        self._session.do(NextTask(0))

    def next(self) -> None:
        """Go on to the next puzzle of the set."""
        self._session.do(NextTask(1))

    def _make_session(self, game: Game | Study) -> Session:
        return Session(game, self._puzzles)
