"""A class's votes on its next action."""

import time
from collections import Counter

from ..render.heat import Heat
from ..rules import Action, Peg
from .commands import Command
from .context import Context
from .insight import heat_data
from .jobs import Job
from .orders import Actor
from .state import Votes


class CloseVote(Command, frozen=True):
    """Play the action with the most votes."""


class Ballot:
    """Votes last until the game goes on. The timer, if there is one, starts at the first."""

    def __init__(self, context: Context, seconds: float | None) -> None:
        self.seconds = seconds
        self.cast: dict[Actor, Action] = {}
        self._context = context
        self._question: object = None
        self._timer: Job | None = None
        self._deadline = 0.0

    @property
    def seconds_left(self) -> float | None:
        return max(0.0, self._deadline - time.monotonic()) if self._timer else None

    def take(self, actor: Actor, action: Action) -> None:
        """A voter's later vote replaces the earlier one."""
        self.cast[actor], _ = self._context.table.live.position.step(action)
        if (seconds := self.seconds) and not self._timer:
            self._deadline = time.monotonic() + seconds
            self._timer = self._context.start("Voting", self._count_down)

    def _count_down(self, job: Job) -> CloseVote:
        """It speaks each second, so that the host's board can show the time."""
        deadline = self._deadline
        while (left := deadline - time.monotonic()) > 0 and not job.stop.wait(left % 1):
            job.say("Voting")
        return CloseVote()

    def leader(self) -> Action | None:
        """Of actions with equal votes, the one whose voter was first."""
        return Counter(self.cast.values()).most_common(1)[0][0] if self.cast else None

    def sync(self) -> None:
        table = self._context.table
        question = table.live, table.live.position, table.game.result
        if question != self._question:
            self._question = question
            self.clear()

    def clear(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.cast, self._timer = {}, None

    def votes(self) -> Votes | None:
        if not (counts := Counter(self.cast.values()).most_common()):
            return None
        pegs = {action: count for action, count in counts if isinstance(action, Peg)}
        heat = heat_data(Heat.of(pegs, ".0f"), "Votes") if pegs else None
        return Votes([(str(action), count) for action, count in counts], heat)
