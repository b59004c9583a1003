"""A board on which to find a forced win."""

from collections.abc import Iterable
from typing import Any

from ..analysis import Problem, puzzles
from ..analysis.problems import ProblemLike, as_problems
from ..session.puzzles import Puzzles
from .tasks import TaskBoard


class Puzzle(TaskBoard):
    """Find the win. Every answer that wins in time is accepted, and a wrong one is refuted.

    Give nothing for the shipped collection, a puzzle's number in it, a `Problem`, or any position,
    whose shortest win within `turns` the solver then looks for; or a list of those. `title` names
    the set in its page.
    """

    def __init__(
        self,
        problem: ProblemLike | Iterable[ProblemLike] | None = None,
        *,
        turns: int = 3,
        title: str = "",
        **traits: Any,
    ) -> None:
        chosen = puzzles() if problem is None else as_problems(problem, turns)
        # One number opens the whole collection there, so that Next leads on.
        self._puzzles = Puzzles(puzzles(), problem - 1) if type(problem) is int else Puzzles(chosen)
        super().__init__(self._puzzles, title, **traits)

    @property
    def problem(self) -> Problem:
        return self._puzzles.problem

    @property
    def explanation(self) -> str:
        """What the solver said about the last turn."""
        return self._puzzles.explanation
