"""The policy of a board on which mistakes are played again, better."""

from threading import Event
from typing import TYPE_CHECKING

from .._shared import SENTENCES
from ..analysis import Review
from ..analysis.practice import Attempt, Exercise, exercises, judge_attempt
from ..record import Game, Node
from ..rules import Position, Turn
from . import commands as c
from .feed import reason_data
from .insight import Show
from .jobs import Job
from .opponent import reply_slowly
from .policy import names_of
from .requests import Actor, CommandEnvelope
from .state import PuzzleData, sendable
from .tasks import Tasks

if TYPE_CHECKING:
    from ..render.pages import Page


class Tried(c.Command, frozen=True):
    attempt: Attempt


class Mistakes(Tasks):
    """The policy of practice. A mistake that is missed, or found with a hint, comes round again."""

    def __init__(self, chosen: list[Exercise], *, can_leave: bool = False) -> None:
        if not chosen:
            raise ValueError(SENTENCES["nothingToPractise"])
        super().__init__()
        self.exercises, self._can_leave = chosen, can_leave
        #: The exercises' numbers, in the order that they come.
        self._round = list(range(len(chosen)))
        #: The places in that order at which an exercise was missed.
        self._missed: set[int] = set()
        self.learnt: set[int] = set()
        self.attempt: Attempt | None = None

    @classmethod
    def stored_in(cls, game: Game, side: str) -> "Mistakes":
        evaluations = []
        for node in (game.root, *game.main_line()):
            if not node.evaluation:
                break
            evaluations.append(node.evaluation)
        return cls(exercises(Review(game.copy(), tuple(evaluations)), side), can_leave=True)

    @property
    def exercise(self) -> Exercise:
        return self.exercises[self._round[self.index]]

    @property
    def start(self) -> Position:
        return self.exercise.position

    @property
    def count(self) -> int:
        return len(self._round)

    def allowed(self, actor: Actor) -> frozenset[str]:
        return super().allowed(actor) | names_of(*[c.Practise] * self._can_leave)

    def begin(self) -> None:
        super().begin()
        self.attempt = None

    def check(self, job: Job, answer: Node) -> Tried:
        attempt = judge_attempt(self.exercise, answer.turn, stop=job.stop)
        reply = attempt.refutation[0] if attempt.refutation else ()
        reply_slowly(job, self.context, reply, ends=False)
        return Tried(attempt)

    def handle(self, envelope: CommandEnvelope) -> bool:
        if isinstance(envelope.command, Show) and envelope.command.name == "hint":
            self._note_miss()
        if not isinstance(envelope.command, Tried):
            return super().handle(envelope)
        self.attempt = envelope.command.attempt
        self.status = "solved" if self.attempt.is_accepted else "wrong"
        if not self.attempt.is_accepted:
            self._note_miss()
        elif self.index not in self._missed:
            self.learnt.add(self._round[self.index])
        return True

    def task(self) -> PuzzleData:
        exercise, attempt = self.exercise, self.attempt
        is_repeat = self.index >= len(self.exercises)
        return PuzzleData(
            "practice",
            sendable(exercise.title + " (again)" * is_repeat),
            exercise.side.value,
            exercise.task,
            self.status,
            attempt.text if attempt else "",
            self.index,
            self.count,
            len(self.learnt),
            [reason_data(reason) for reason in attempt.why.reasons] if attempt else [],
        )

    def page(self, kind: str) -> "Page":
        from ..render.pages import practice_page

        return practice_page(self.exercises, title=self.title)

    def find_hint(self, position: Position, stop: Event) -> Turn | None:
        """The rest of the better turn, if what was played so far is part of it."""
        played = self.context.cursor.place.node.turn.actions[: self.context.cursor.place.step]
        if not set(played) <= set(self.exercise.better):
            raise ValueError(SENTENCES["hintIsForAnotherTurn"])
        return Turn(action for action in self.exercise.better if action not in played)

    def _note_miss(self) -> None:
        if self.index not in self._missed:
            self._missed.add(self.index)
            self._round.append(self._round[self.index])
