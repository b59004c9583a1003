"""The policy of a board on which to find a forced win."""

from threading import Event
from typing import TYPE_CHECKING, cast

from .._shared import SENTENCES, SHARED
from ..analysis import Problem, Verdict, hint, judge
from ..record import Node
from ..rules import Position, Turn
from .commands import Command
from .jobs import Job
from .opponent import reply_slowly
from .requests import CommandEnvelope
from .state import PuzzleData, PuzzleStatus, sendable
from .tasks import Tasks

if TYPE_CHECKING:
    from ..render.pages import Page

#: For each proof. A phone may be several times slower than the machine that set the puzzle.
_SECONDS: float = SHARED["judge"]["proofSeconds"]


class Judged(Command, frozen=True):
    verdict: Verdict


class Puzzles(Tasks):
    """The policy of puzzles. As the defender, it proves each turn right or wrong, and replies."""

    def __init__(self, problems: list[Problem], index: int = 0) -> None:
        super().__init__(index)
        self.problems = problems
        self._solved: set[int] = set()
        self._verdict: Verdict | None = None
        self._turns_left = self.problem.win_in

    @property
    def problem(self) -> Problem:
        return self.problems[self.index]

    @property
    def start(self) -> Position:
        return self.problem.position

    @property
    def count(self) -> int:
        return len(self.problems)

    @property
    def explanation(self) -> str:
        return self._verdict.explanation if self._verdict and self.status != "checking" else ""

    def begin(self) -> None:
        super().begin()
        self._verdict, self._turns_left = None, self.problem.win_in

    def check(self, job: Job, answer: Node) -> Judged:
        assert answer.parent
        verdict = judge(
            answer.parent.position, answer.turn, self._turns_left, seconds=_SECONDS, stop=job.stop
        )
        reply_slowly(job, self.context, verdict.reply or (), ends=False)
        return Judged(verdict)

    def handle(self, envelope: CommandEnvelope) -> bool:
        if not isinstance(envelope.command, Judged):
            return super().handle(envelope)
        self._verdict = envelope.command.verdict
        self.status = cast(PuzzleStatus, self._verdict.status.replace("correct", "open"))
        if self.status == "solved":
            self._solved.add(self.index)
        elif self.status == "open":
            self._turns_left -= 1
            self.context.say(SENTENCES["keepGoing"])
        return True

    def task(self) -> PuzzleData:
        problem, left = self.problem, self._turns_left
        return PuzzleData(
            "puzzle",
            sendable(" · ".join(filter(None, (problem.title or "Puzzle", problem.grade)))),
            problem.position.side.value,
            "Win this turn" if left == 1 else f"Win in {left} turns",
            self.status,
            self.explanation.removeprefix("Solved: "),
            self.index,
            self.count,
            len(self._solved),
        )

    def page(self, kind: str) -> "Page":
        from ..render.pages import puzzle_page

        return puzzle_page(self.problems, index=self.index, title=self.title)

    def find_hint(self, position: Position, stop: Event) -> Turn | None:
        turn = hint(position, self._turns_left, seconds=_SECONDS, stop=stop)
        if turn is None and not stop.is_set():
            raise ValueError(SENTENCES["noWinLeft"])
        return turn
