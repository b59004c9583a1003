"""What puzzles and practice share: a position is set, and one turn at a time is judged."""

from .._shared import SENTENCES
from ..record import Game, Node, Place, split_turns
from ..rules import Action, IllegalActionError, Position, Side, as_actions
from . import commands as c
from .cursor import opened
from .edits import play
from .jobs import Job, activity_of
from .policy import Policy, names_of
from .requests import Actor, CommandEnvelope, PlayActions, ReplaceGame
from .state import PuzzleStatus

_ALLOWED = names_of(c.Ping, c.Go, c.Play, c.Flip, c.AskHint, c.NextTask, c.Export)


class Tasks(Policy):
    """The policy of a set of positions, in each of which the reader must find a turn."""

    status: PuzzleStatus = "open"
    #: The name of the set, which its page and a student's summary show.
    title = ""

    def __init__(self, index: int = 0) -> None:
        self.index = index
        self._job: Job | None = None
        self._judged: Node | None = None

    @property
    def start(self) -> Position:
        """Where the present task begins."""
        raise NotImplementedError

    @property
    def count(self) -> int:
        raise NotImplementedError

    def check(self, job: Job, answer: Node) -> c.Command:
        """Judge a whole turn, off the main thread."""
        raise NotImplementedError

    def begin(self) -> None:
        """Forget the try so far."""
        self.cancel()
        self.status, self._judged = "open", None

    @property
    def activity(self) -> str | None:
        return activity_of(self._job)

    def allowed(self, actor: Actor) -> frozenset[str]:
        return _ALLOWED

    def handle(self, envelope: CommandEnvelope) -> bool:
        match envelope.command:
            case c.Play(actions) | PlayActions(actions):
                self._answer(as_actions(actions), envelope.place)
                self.context.cursor.show(self.context.cursor.place)
            case c.NextTask(by):
                self.turn_by(by)
            case c.Undo():
                self.turn_by(0)
            case c.Redo():
                raise TypeError("a puzzle has no redo: play the answer again")
            case ReplaceGame():
                raise TypeError(
                    "a puzzle keeps its position: make a new Puzzle, or use Board(puzzle.game)"
                )
            case _:
                return False
        return True

    def sync(self) -> None:
        node = self.context.cursor.live.node
        if self._job and self._job.error:
            self.status = "unknown"
        is_answer = node.side is self.start.side and node.is_complete
        if is_answer and self.status == "open" and node is not self._judged:
            self.status, self._judged = "checking", node
            self._job = self.context.start("Checking", lambda job: self.check(job, node))

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def turn_by(self, by: int) -> None:
        if not 0 <= self.index + by < self.count:
            raise ValueError(SENTENCES["noMoreTasks"])
        self.index += by
        self.begin()
        self.context.undo_stack.change_game(opened(Game(self.start)))
        if by:
            self.context.configure(flipped=self.start.side is Side.LIGHT)

    def _answer(self, actions: list[Action], place: Place) -> None:
        if self.status != "open" or place != self.context.cursor.live:
            raise IllegalActionError(SENTENCES["notTimeToAnswer"])
        if len(split_turns(place.position, actions)) > 1:
            raise IllegalActionError(SENTENCES["oneTurnAtATime"])
        play(self.context, actions, place)
