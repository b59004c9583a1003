"""What `Puzzle` and `Practice` share."""

from typing import Any

from ..record import Game, Study
from ..record.chapters import checked_text
from ..rules import Side
from ..session.commands import NextTask
from ..session.session import Session
from ..session.tasks import Tasks
from . import traits as t
from .board import Board


class TaskBoard(Board):
    """A board that sets tasks, one after another."""

    status = t.Choice(
        ("open", "checking", "solved", "wrong", "unknown"),
        "open",
        read_only=True,
        help="How the present try stands.",
    )

    def __init__(self, tasks: Tasks, title: str, **traits: Any) -> None:
        if unfit := traits.keys() & {"path", "clock"}:
            raise TypeError(f"{type(self).__name__} has no setting {min(unfit)!r}")
        self._tasks = tasks
        tasks.title = checked_text("title", title)
        traits.setdefault("flipped", tasks.start.side is Side.LIGHT)
        super().__init__(tasks.start, **traits)

    def retry(self) -> None:
        self._session.do(NextTask(0))

    def next(self) -> None:
        """Go on to the next of the set."""
        self._session.do(NextTask(1))

    def _make_session(self, game: Game | Study) -> Session:
        return Session(game, self._tasks)
