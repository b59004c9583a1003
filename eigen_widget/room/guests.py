"""Who may come in, and who has. Used on the server's thread alone."""

import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from ..session.orders import Actor
from . import limits
from .wire import Parting, Poll, Standing


class TurnedAwayError(Exception):
    def __init__(self, why: Parting) -> None:
        super().__init__(why)
        self.why: Parting = why


@dataclass(slots=True)
class Told:
    """What a page already has, so that only news is sent."""

    standing: Standing | None = None
    snapshot: bytes = b""
    state: bytes = b""
    poll: Poll | None = None


class Line(Protocol):
    """One page's connection."""

    told: Told

    @property
    def is_backed_up(self) -> bool: ...

    def send(self, message: bytes) -> None: ...

    def part(self, why: Parting) -> None: ...


@dataclass(eq=False, slots=True)
class Guest:
    number: int
    secret: str
    #: The name of the link that it came by.
    link: str
    name: str = ""
    #: Which of the games it is at, and as whom.
    game: int | None = None
    actor: Actor = field(default_factory=lambda: Actor("", is_guest=True))
    lines: list[Line] = field(default_factory=list)
    allowance: limits.Allowance = field(
        default_factory=lambda: limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)
    )

    @property
    def shown_name(self) -> str:
        return self.name or f"Guest {self.number}"


class Door:
    """A link's token is random, so it says nothing of any other."""

    def __init__(self, links: list[str]) -> None:
        #: Each link's present token.
        self.tokens = {link: _new_token() for link in links}
        #: The link of each token that has been replaced. It still admits those who came by it.
        self.retired: dict[str, str] = {}
        self.guests: dict[tuple[str, str], Guest] = {}
        self.count = 0

    def link_of(self, token: str) -> str | None:
        for link, own in self.tokens.items():
            if token.isascii() and secrets.compare_digest(own, token):
                return link
        return self.retired.get(token)

    def admit(self, token: str, secret: str, forget: Callable[[Guest], None]) -> tuple[Guest, bool]:
        """The guest, and whether it is new. To make room, one who has left may be forgotten."""
        link = self.link_of(token)
        if link and (known := self.guests.get((link, secret))):
            return known, False
        if not link or token in self.retired:
            raise TurnedAwayError("removed")
        if len(self.guests) >= limits.GUESTS:
            gone = [key for key, guest in self.guests.items() if not guest.lines]
            idle = iter(sorted(gone, key=lambda key: bool(self.guests[key].name)))
            if not (oldest := next(idle, None)):
                raise TurnedAwayError("full")
            forget(self.guests.pop(oldest))
        self.count += 1
        guest = self.guests[link, secret] = Guest(self.count, secret, link)
        return guest, True

    def expel(self, guest: Guest) -> None:
        """Its link is replaced, or it could come back under another name."""
        del self.guests[guest.link, guest.secret]
        self.retired[self.tokens[guest.link]] = guest.link
        self.tokens[guest.link] = _new_token()
        for line in list(guest.lines):
            line.part("removed")

    def find(self, who: object) -> Guest:
        """By number, or by name in any letter case."""
        wanted = who.strip().casefold() if isinstance(who, str) else who
        found = [g for g in self.guests.values() if wanted in (g.number, g.shown_name.casefold())]
        if len(found) != 1:
            names = ", ".join(guest.shown_name for guest in self.guests.values()) or "nobody"
            how_many = "more than one guest" if found else "no guest"
            raise ValueError(f"there is {how_many} called {who!r}. The guests are: {names}")
        return found[0]


def clean_name(typed: str) -> str:
    """Without characters that cannot be seen, or that turn the text round them backwards."""
    kept = (c for c in typed if unicodedata.category(c)[0] != "C" or c in "\u200c\u200d\t\n")
    name = " ".join("".join(kept).split())
    if not name.strip("\u200c\u200d"):
        raise ValueError("type a name first")
    if len(name) > limits.NAME_LENGTH:
        raise ValueError(f"a name has at most {limits.NAME_LENGTH} characters")
    return name


def _new_token() -> str:
    return secrets.token_urlsafe(16)
