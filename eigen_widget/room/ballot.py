"""A class's votes on its next action."""

import time
from collections import Counter

from ..rules import Action, Peg
from ..session.commands import Command
from ..session.context import Context
from ..session.jobs import Job
from ..session.requests import Actor
from ..session.state import Heat, Votes

#: Both show on a dark piece and on a light one, under a black number.
_LEADING, _TRAILING = "#ffc93c", "#8cc2ff"


class CloseVote(Command, frozen=True):
    """Play the action with the most votes."""


class Ballot:
    """The votes for the next action. The timer, if there is one, starts at the first."""

    def __init__(self, context: Context, seconds: float | None) -> None:
        self.seconds = seconds
        self.cast: dict[Actor, Action] = {}
        self._context = context
        self._question: object = None
        self._timer: Job | None = None
        self._deadline = 0.0
        #: What was left when the game was paused.
        self._held: float | None = None

    @property
    def seconds_left(self) -> float | None:
        return max(0.0, self._deadline - time.monotonic()) if self._timer else self._held

    def take(self, actor: Actor, action: Action) -> None:
        """A voter's later vote replaces the earlier one."""
        self.cast[actor], _ = self._context.cursor.live.position.step(action)
        if self.seconds and not self._timer:
            self._start_timer(self.seconds)

    def _start_timer(self, seconds: float) -> None:
        self._deadline, self._held = time.monotonic() + seconds, None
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
        cursor = self._context.cursor
        question = cursor.live, cursor.live.position, cursor.game.result
        if question != self._question:
            self._question = question
            self.clear()
        if self._context.clock_paused and self._timer:
            self._timer.cancel()
            self._held, self._timer = self.seconds_left, None
        elif not self._context.clock_paused and self._held is not None:
            self._start_timer(self._held)

    def clear(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.cast, self._timer, self._held = {}, None, None

    def votes(self) -> Votes | None:
        if not (counts := Counter(self.cast.values()).most_common()):
            return None
        cells = {
            str(action): (_LEADING if count == counts[0][1] else _TRAILING, str(count), 1.0)
            for action, count in counts
            if isinstance(action, Peg)
        }
        heat = Heat(cells, "Votes", ("", ""), is_tally=True) if cells else None
        return Votes([(str(action), count) for action, count in counts], heat)
