"""A command with its sender and place, and the commands that only Python can give."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from ..record import Game, Place, Study
from ..render.heat import Heat
from ..rules import Action, Position, Side
from .commands import Command


class Actor(Struct, frozen=True):
    """Who gives a command. A policy decides what each may do."""

    name: str
    #: A guest is held to its side, and without one only watches.
    is_guest: bool = False
    side: Side | None = None


#: The program that made the session, a person at its board, and its own background work.
HOST, PERSON, WORKER = Actor("host"), Actor("person"), Actor("worker")


class Order(Struct, frozen=True):
    command: Command
    actor: Actor
    place: Place
    #: The client and request that it came in, if it came over a wire.
    client: str | None = None
    id: int = 0

    @property
    def game_key(self) -> str | None:
        """The name that the client has already given to a game that this makes."""
        return self.client and f"{self.client}:{self.id}"


class PlayActions(Command, frozen=True):
    """Play as a program does: from an earlier point, this starts a variation."""

    actions: list[Action]


class ReplaceGame(Command, frozen=True):
    game: Game | Study


class Configure(Command, frozen=True):
    """Change some of the `Settings`, to values that have been checked."""

    changes: dict[str, Any]


class ShowValues(Command, frozen=True):
    """Put a program's own numbers on each position that is shown."""

    source: Callable[[Position], Heat | None] | None
    label: str
