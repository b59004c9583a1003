"""The policy of a board on which to find a forced win."""

from threading import Event
from typing import TYPE_CHECKING, cast

from ..analysis import Problem, Verdict, hint, judge
from ..record import Game, Node, Place, split_turns
from ..rules import Action, IllegalActionError, Position, Side, Turn, as_actions
from . import commands as c
from .edits import play
from .jobs import Job, activity_of
from .opponent import reply_slowly
from .orders import Actor, Order, PlayActions, ReplaceGame
from .policy import Policy, names_of
from .state import PuzzleData, PuzzleStatus, sendable

if TYPE_CHECKING:
    from ..render.pages import Page

_ALLOWED = names_of(c.Ping, c.Go, c.Play, c.Flip, c.AskHint, c.NextTask, c.Export)


class Judged(c.Command, frozen=True):
    verdict: Verdict


class Puzzles(Policy):
    """Takes the defender's part: it proves each turn right or wrong, and replies."""

    status: PuzzleStatus
    verdict: Verdict | None
    _judged: Node | None

    def __init__(self, problems: list[Problem], index: int = 0) -> None:
        self.problems, self._index = problems, index
        self._solved: set[int] = set()
        self._job: Job | None = None
        self._begin()

    @property
    def problem(self) -> Problem:
        return self.problems[self._index]

    @property
    def activity(self) -> str | None:
        return activity_of(self._job)

    def allowed(self, actor: Actor) -> frozenset[str]:
        return _ALLOWED

    def handle(self, order: Order) -> bool:
        match order.command:
            case c.Play(actions) | PlayActions(actions):
                self._answer(as_actions(actions), order.place)
                self.context.table.show(self.context.table.place)
            case c.NextTask(by):
                self._turn_to(by)
            case c.Undo():
                self._turn_to(0)
            case c.Redo():
                raise TypeError("a puzzle has no redo: play the answer again")
            case ReplaceGame():
                raise TypeError(
                    "a puzzle keeps its position: make a new Puzzle, or use Board(puzzle.game)"
                )
            case Judged(verdict):
                self._conclude(verdict)
            case _:
                return False
        return True

    def sync(self) -> None:
        node = self.context.table.live.node
        if self._job and self._job.error:
            self.status = "unknown"
        is_answer = node.side is self.problem.position.side and node.is_complete
        if is_answer and self.status == "open" and node is not self._judged:
            self.status, self.verdict, self._judged = "checking", None, node
            self._job = self.context.start("Checking", lambda job: self._check(job, node))

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def task(self) -> PuzzleData:
        problem, left = self.problem, self._turns_left
        return PuzzleData(
            "puzzle",
            sendable(" · ".join(filter(None, (problem.title or "Puzzle", problem.grade)))),
            problem.position.side.value,
            "Win this turn" if left == 1 else f"Win in {left} turns",
            self.status,
            self.verdict.explanation.removeprefix("Solved: ") if self.verdict else "",
            self._index,
            len(self.problems),
            len(self._solved),
        )

    def page(self, kind: str) -> "Page":
        from ..render.pages import puzzle_page

        return puzzle_page(self.problems, index=self._index)

    def find_hint(self, position: Position, stop: Event) -> Turn | None:
        turn = hint(position, self._turns_left, stop=stop)
        if turn is None and not stop.is_set():
            raise ValueError("no win is left from here: start again")
        return turn

    def _begin(self) -> None:
        self.cancel()
        self.status, self._turns_left = "open", self.problem.win_in
        self.verdict = self._judged = None

    def _turn_to(self, by: int) -> None:
        if not 0 <= self._index + by < len(self.problems):
            raise ValueError("there are no more puzzles in this set")
        self._index += by
        self._begin()
        self.context.table.replace_game(Game(self.problem.position))
        if by:
            self.context.configure(flipped=self.problem.position.side is Side.LIGHT)

    def _answer(self, actions: list[Action], place: Place) -> None:
        if self.status != "open" or place != self.context.table.live:
            raise IllegalActionError("this is not the turn to answer: wait for the reply, or retry")
        if len(split_turns(place.position, actions)) > 1:
            raise IllegalActionError("play one turn at a time: the engine answers each")
        play(self.context, actions, place)

    def _check(self, job: Job, node: Node) -> Judged:
        assert node.parent
        verdict = judge(node.parent.position, node.turn, self._turns_left, stop=job.stop)
        reply_slowly(job, self.context, verdict.reply or (), ends=False)
        return Judged(verdict)

    def _conclude(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.status = cast(PuzzleStatus, verdict.status.replace("correct", "open"))
        if self.status == "solved":
            self._solved.add(self._index)
        elif self.status == "open":
            self._turns_left -= 1
            self.context.say("Right. Keep going.")
