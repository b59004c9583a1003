"""Who may come in, and who has. Used on the server's thread alone."""

import secrets
import time
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from .._token_bucket import TokenBucket
from ..session.requests import Actor
from . import limits
from .wire import Parting, Poll, Standing


class TurnedAwayError(Exception):
    def __init__(self, why: Parting) -> None:
        super().__init__(why)
        self.why: Parting = why


@dataclass(slots=True)
class SentState:
    """What a page already has, so that only news is sent."""

    standing: Standing | None = None
    snapshot: bytes = b""
    state: bytes = b""
    poll: Poll | None = None
    clock: object = None


class Connection(Protocol):
    """One page's connection."""

    sent: SentState
    guest: "Guest | None"

    @property
    def address(self) -> str: ...

    @property
    def is_backed_up(self) -> bool: ...

    def send(self, message: bytes) -> None: ...

    def part(self, why: Parting) -> None: ...


@dataclass(eq=False, slots=True)
class Guest:
    """One person, known by a number and by the secrets of their browsers. A name is a label."""

    number: int
    secrets: list[str]
    #: The name of the link that it came by.
    link: str
    name: str = ""
    is_named_by_host: bool = False
    #: False while it waits for the host's or another guest's consent.
    is_admitted: bool = True
    is_removed: bool = False
    has_played: bool = False
    #: The guest whose place it asks for, and those who ask for its own.
    asks_for: "Guest | None" = None
    knockers: "list[Guest]" = field(default_factory=list)
    #: Once it has refused a device, only the host is asked.
    has_refused: bool = False
    #: Which of the games it is at, and as whom; and all in which it has had a seat.
    game: int | None = None
    actor: Actor = field(default_factory=lambda: Actor("", is_guest=True))
    games: list[int] = field(default_factory=list)
    connections: list[Connection] = field(default_factory=list)
    #: Where it last connected from.
    address: str = ""
    #: When its last page went, and when it began to wait for an opponent.
    left_at: float = field(default_factory=time.monotonic)
    waiting_since: float = field(default_factory=time.monotonic)
    allowance: TokenBucket = field(
        default_factory=lambda: TokenBucket(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)
    )

    @property
    def shown_name(self) -> str:
        return self.name or f"Guest {self.number}"

    @property
    def is_in(self) -> bool:
        return self.is_admitted and not self.is_removed

    def ask_for(self, holder: "Guest | None") -> None:
        if self.asks_for:
            self.asks_for.knockers.remove(self)
        self.asks_for = holder
        if holder:
            self.is_admitted = False
            holder.knockers.append(self)

    def part(self, why: Parting) -> None:
        for connection in list(self.connections):
            connection.part(why)


class GuestList:
    """The links and the guests. A link's token is random, so it says nothing of any other."""

    def __init__(self, links: list[str]) -> None:
        #: Each link's token.
        self.tokens = {link: secrets.token_urlsafe(16) for link in links}
        #: The tokens that an earlier release replaced. They still admit those who came by them.
        self.retired: dict[str, str] = {}
        #: By number.
        self.guests: dict[int, Guest] = {}
        self.count = 0
        self._browsers: dict[tuple[str, str], Guest] = {}

    def link_of(self, token: str) -> str | None:
        for link, own in self.tokens.items():
            if token.isascii() and secrets.compare_digest(own, token):
                return link
        return self.retired.get(token)

    def add(self, guest: Guest) -> None:
        self.guests[guest.number] = guest
        self._browsers |= {(guest.link, secret): guest for secret in guest.secrets}

    def identify(
        self, token: str, secret: str, forget: Callable[[Guest], None]
    ) -> tuple[Guest, bool]:
        """The guest, and whether it is new. To make room, one who has left may be forgotten."""
        known = {link: self._browsers.get((link, secret)) for link in self.tokens}
        if any(guest and guest.is_removed for guest in known.values()):
            raise TurnedAwayError("removed")
        link = self.link_of(token)
        if link and (guest := known[link]):
            return guest, False
        if not link or token in self.retired:
            raise TurnedAwayError("outdated")
        if len(self.guests) >= limits.GUESTS:
            idle = [
                g for g in self.guests.values() if not (g.connections or g.games or g.is_removed)
            ]
            if not idle:
                raise TurnedAwayError("full")
            forget(min(idle, key=lambda guest: bool(guest.name)))
        self.count += 1
        self.add(guest := Guest(self.count, [secret], link))
        return guest, True

    def drop(self, guest: Guest) -> None:
        for each in (guest, *guest.knockers):
            each.ask_for(None)
        del self.guests[guest.number]
        self._drop_browsers(guest, len(guest.secrets))

    def merge(self, guest: Guest, into: Guest, *, replaces: bool) -> None:
        """Make a guest's browsers another's. If it `replaces` that one's own, they are let go."""
        if replaces:
            into.part("moved")
            self._drop_browsers(into, len(into.secrets))
        into.secrets += guest.secrets
        self.drop(guest)
        self.add(into)
        self._drop_browsers(into, max(len(into.secrets) - limits.MAX_DEVICES_A_GUEST, 0))
        for connection in guest.connections:
            connection.guest = into
        into.connections, guest.connections = into.connections + guest.connections, []

    def find(
        self, who: object, among: Callable[[Guest], object] = lambda guest: guest.is_in
    ) -> Guest:
        """By number, or by name in any case. One who asks for a seat goes by its holder's too."""
        if type(who) is int and who in self.guests:
            return self.guests[who]
        wanted = who.strip().casefold() if isinstance(who, str) else who
        guests = list(filter(among, self.guests.values()))
        found = [
            guest
            for guest in guests
            if any(g and g.shown_name.casefold() == wanted for g in (guest, guest.asks_for))
        ]
        if len(found) != 1:
            names = ", ".join(guest.shown_name for guest in guests) or "nobody"
            how_many = "more than one guest" if found else "no guest"
            raise ValueError(f"there is {how_many} called {who!r}. Choose from: {names}")
        return found[0]

    def _drop_browsers(self, guest: Guest, count: int) -> None:
        """The oldest first."""
        for secret in guest.secrets[:count]:
            del self._browsers[guest.link, secret]
        del guest.secrets[:count]


def clean_name(typed: str) -> str:
    """Without characters that cannot be seen, or that turn the text round them backwards."""
    kept = (c for c in typed if unicodedata.category(c)[0] != "C" or c in "\u200c\u200d\t\n")
    name = " ".join("".join(kept).split())
    if not name.strip("\u200c\u200d"):
        raise ValueError("type a name first")
    if len(name) > limits.NAME_LENGTH:
        raise ValueError(f"a name has at most {limits.NAME_LENGTH} characters")
    return name
