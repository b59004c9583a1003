"""What a session gives out. Events arrive in order, and never while it holds its lock."""

from collections import deque
from collections.abc import Callable
from threading import Lock, get_ident
from typing import TypeAlias

from msgspec import Struct

from ..record import Game
from ..rules import Position
from .settings import Settings


class Summary(Struct, frozen=True):
    """What programs watch: the place shown, the settings, and how a puzzle stands."""

    position: Position
    ply: int
    plies: int
    settings: Settings
    status: str


class Changed(Struct, frozen=True):
    """Something changed, so `Session.view` has news."""

    summary: Summary


class GameChanged(Struct, frozen=True):
    """The game on the board was edited, or another took its place."""

    game: Game


class Exported(Struct, frozen=True):
    """A file for the client that asked for it."""

    client: str
    name: str
    text: str


Event: TypeAlias = Changed | GameChanged | Exported
Listener: TypeAlias = Callable[[Event], None]


class Outbox:
    """One thread at a time delivers, and the others leave their events to it.

    So no thread waits for a listener, and two linked boards cannot lock each other.
    """

    def __init__(self) -> None:
        self.listeners: list[Listener] = []
        self._events: deque[Event] = deque()
        self._turn = Lock()
        self._deliverer: int | None = None

    @property
    def is_delivering_here(self) -> bool:
        return self._deliverer == get_ident()

    @property
    def is_idle(self) -> bool:
        return self.is_delivering_here or not (self._events or self._turn.locked())

    def put(self, event: Event) -> None:
        self._events.append(event)

    def deliver(self) -> None:
        """A listener's error is raised once every event has gone out."""
        errors: list[Exception] = []
        while self._events and self._turn.acquire(blocking=False):
            try:
                self._deliverer = get_ident()
                while self._events:
                    self._tell(self._events.popleft(), errors)
            finally:
                self._deliverer = None
                self._turn.release()
        if errors:
            raise errors[0]

    def _tell(self, event: Event, errors: list[Exception]) -> None:
        for listener in tuple(self.listeners):
            try:
                listener(event)
            except Exception as error:
                errors.append(error)
