"""What the parts of a session share."""

from collections.abc import Callable
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from .events import Event
from .jobs import Job, Work
from .settings import Settings
from .state import Notice, sendable
from .table import Table

_LONGEST_NOTICE = 2000
_notice_ids = count(1)


class Context(Struct):
    table: Table
    settings: Settings
    #: Starts a job, given what it is doing and its work.
    start: Callable[[str, Work], Job]
    emit: Callable[[Event], None]
    #: Whether the computer waits to be resumed.
    paused: bool = False
    #: Whether someone has paused the game. A change of game or player does not end that.
    clock_paused: bool = False
    notice: Notice | None = None
    #: A notice that stays until its cause has gone.
    warning: Notice | None = None
    #: The name of the file that keeps the game.
    file: str | None = None

    def configure(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)

    def say(self, text: str, *, is_error: bool = False) -> None:
        self.notice = Notice(next(_notice_ids), _sentence(text), is_error)

    def warn(self, text: str | None) -> None:
        self.warning = Notice(next(_notice_ids), sendable(text), True) if text else None
        # A notice would stand in front of it.
        self.notice = None if text else self.notice

    def report(self, error: BaseException) -> None:
        self.say(words_for(error), is_error=True)

    @property
    def is_computers_turn(self) -> bool:
        live = self.table.live
        if self.table.is_guarded and not self.table.has_guests:
            return False
        is_ended = live.node.outcome and live == live.node.place and not live.node.children
        position = live.position
        return not position.winner and not is_ended and self.settings.is_computer(position.side)

    @property
    def is_computer_thinking(self) -> bool:
        return not self.paused and self.is_computers_turn


def words_for(error: BaseException) -> str:
    is_ours = type(error) is ValueError or type(error).__module__.startswith("eigen_widget")
    try:
        text = str(error)
    except Exception:
        is_ours, text = False, "its message cannot be read"
    return _sentence(text if is_ours else f"{type(error).__name__}: {text}")


def _sentence(text: str) -> str:
    # A square's name keeps its small letter.
    first = text[:1] if text[1:2].isdigit() else text[:1].upper()
    return sendable(first + text[1:_LONGEST_NOTICE])
