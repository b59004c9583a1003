"""The links and guests of a room with a file, so that a restart leaves everyone in their seat.

They are secrets, so they stand in a private file of their own and never in the record.
"""

from pathlib import Path

import msgspec

from ..record.files import write_atomically
from ..rules import Side
from ..session.orders import Actor
from .guests import Door, Guest

VERSION = 1
_MOST_BYTES = 2_000_000


class _KeptGuest(msgspec.Struct):
    number: int
    secret: str
    link: str
    name: str
    game: int | None
    side: Side | None


class _Versioned(msgspec.Struct):
    version: int


class Seating(_Versioned):
    port: int
    tokens: dict[str, str]
    retired: dict[str, str]
    guests: list[_KeptGuest]
    #: The sides that each link plays: the same tokens must never come to mean another kind of seat.
    kinds: dict[str, str]

    def restore(self, door: Door, kinds: dict[str, str]) -> None:
        same = [link for link in door.tokens if self.kinds.get(link, "") == kinds.get(link, "")]
        same = [link for link in same if link in self.tokens]
        door.tokens |= {link: self.tokens[link] for link in same}
        door.retired = {token: link for token, link in self.retired.items() if link in same}
        for kept in self.guests:
            if kept.link in same:
                guest = Guest(kept.number, kept.secret, kept.link, kept.name, kept.game)
                guest.actor = Actor(str(kept.number), is_guest=True, side=kept.side)
                door.guests[kept.link, kept.secret] = guest
            door.count = max(door.count, kept.number)


def path_beside(games: Path) -> Path:
    return games.with_name(f".{games.name}.seats.json")


def read_seating(path: Path) -> Seating | None:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES)
    except FileNotFoundError:
        return None
    if not data:
        return None
    try:
        if (version := msgspec.json.decode(data, type=_Versioned).version) != VERSION:
            raise ValueError(f"it has version {version}, and this release reads {VERSION}")
        return msgspec.json.decode(data, type=Seating)
    except ValueError as error:
        raise ValueError(
            f"{path} holds the room's links, and cannot be read ({error}). "
            "Delete it to get new links; the games are not in it."
        ) from None


def write_seating(path: Path, port: int, door: Door, kinds: dict[str, str]) -> None:
    guests = [
        _KeptGuest(g.number, g.secret, g.link, g.name, g.game, g.actor.side)
        for g in door.guests.values()
    ]
    seating = Seating(VERSION, port, door.tokens, door.retired, guests, kinds)
    # Made private first, since a file that is replaced keeps its permissions.
    path.touch(mode=0o600)
    write_atomically(path, msgspec.json.encode(seating))
