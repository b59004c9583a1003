"""A command with its sender, the commands that only Python gives, and the answers that are owed."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from ..record import Game, Place, Study
from ..render.heat import Heat
from ..rules import Action, Position, Side
from .commands import Command, Request
from .state import Answer


class Actor(Struct, frozen=True):
    """Who gives a command. A policy decides what each may do."""

    name: str
    #: A guest is held to its side, and without one only watches.
    is_guest: bool = False
    side: Side | None = None


#: The program that made the session, a person at its board, and its own background work.
HOST, PERSON, WORKER = Actor("host"), Actor("person"), Actor("worker")


class CommandEnvelope(Struct, frozen=True):
    """A command with its sender and its place."""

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


_REMEMBERED_PAGES = 8
_REMEMBERED_REFUSALS = 64


class MalformedRequestError(ValueError):
    pass


def read_request(content: object) -> Request:
    """A request from parsed JSON, with every field checked."""
    try:
        return msgspec.convert(content, Request)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise MalformedRequestError(
            f"The board sent a message that Python cannot use: {error}"
        ) from None


class PendingAnswers:
    """The last answer to each of one actor's pages, with the refusals that it has yet to see."""

    def __init__(self) -> None:
        #: By client, the latest last.
        self.answers: dict[str, Answer] = {}

    def is_repeat(self, request: Request) -> bool:
        answer = self.answers.get(request.client)
        return answer is not None and request.id <= answer.id

    def answer(self, request: Request, refusal: str | None = None) -> None:
        earlier = self.answers.pop(request.client, None)
        refused = earlier.refused if earlier else []
        refused = [entry for entry in refused if entry[0] > request.seen]
        if refusal is not None and len(refused) < _REMEMBERED_REFUSALS:
            refused.append((request.id, refusal))
        self.answers[request.client] = Answer(request.id, refused)
        if len(self.answers) > _REMEMBERED_PAGES:
            del self.answers[next(iter(self.answers))]
