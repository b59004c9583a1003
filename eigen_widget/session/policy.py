"""What a session is for. The plain policy lets everyone do everything."""

from threading import Event
from typing import get_args

from ..rules import Position, Turn
from . import commands as c
from .context import Context
from .orders import Actor, Order
from .state import PuzzleData

_HINT_SECONDS = 1.0


def names_of(*commands: type[c.Command]) -> frozenset[str]:
    """The commands' names on the wire."""
    return frozenset(str(command.__struct_config__.tag) for command in commands)


_STUDY = (c.OpenChapter, c.AddChapter, c.EditChapter, c.MoveChapter, c.RemoveChapter)
_FREE_PLAY = names_of(*get_args(c.WireCommand)) - names_of(c.NextTask, c.Practise, *_STUDY)


class Policy:
    """A policy sees each command first. It may refuse it, carry it out, or leave it."""

    #: How the task on the board stands, if there is one.
    status = "open"
    context: Context

    def attach(self, context: Context) -> None:
        self.context = context

    def allowed(self, actor: Actor) -> frozenset[str]:
        """The commands that this actor may send over a wire."""
        return _FREE_PLAY

    def handle(self, order: Order) -> bool:
        """Whether it has carried the order out. To refuse, raise an error that says why."""
        return False

    def sync(self) -> None:
        """Called after every change."""

    def cancel(self) -> None:
        """Stop all background work."""

    @property
    def activity(self) -> str | None:
        """What it is doing while people must wait for it."""
        return None

    def task(self) -> PuzzleData | None:
        return None

    def find_hint(self, position: Position, stop: Event) -> Turn | None:
        """Called off the main thread."""
        from ..engine import analyze

        return analyze(position, _HINT_SECONDS, stop=stop).best
