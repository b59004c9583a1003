"""What a room and its pages say. `python -m scripts.make_wire` writes the TypeScript."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field

from ..session.commands import Request
from ..session.seats import OfferKind
from ..session.state import Answer, SideName, Snapshot, State, Votes, Wire

Role: TypeAlias = Literal["player", "voter", "watcher", "unnamed", "waiting"]
#: Why a socket was closed. It is the close frame's reason.
Parting: TypeAlias = Literal["removed", "closed", "full", "too fast", "replaced", "malformed"]


class Hello(Wire, frozen=True, tag="hello"):
    """A socket's first message. The browser makes up the secret, and is known by it ever after."""

    secret: Annotated[str, Meta(min_length=16, max_length=64)]


class Ask(Wire, frozen=True, tag="ask"):
    request: Request


class Rename(Wire, frozen=True, tag="name"):
    name: str


class Propose(Wire, frozen=True, tag="offer"):
    kind: OfferKind


class Respond(Wire, frozen=True, tag="respond"):
    accepts: bool


class Vote(Wire, frozen=True, tag="vote"):
    action: str
    position: str


class PlayAgain(Wire, frozen=True, tag="again"):
    """In a lobby, after a game: wait for another opponent."""


GuestMessage: TypeAlias = Hello | Ask | Rename | Propose | Respond | Vote | PlayAgain


class OfferData(Wire, frozen=True):
    side: SideName
    kind: OfferKind


class Standing(Wire, frozen=True):
    """What is one guest's own. `hints` says that it may use the engine, in its own browser.

    `isAlone` says that its opponent in a lobby has gone for good.
    """

    role: Role
    name: str
    side: SideName | None = None
    allowed: list[str] = field(default_factory=list)
    answers: dict[str, Answer] = field(default_factory=dict)
    hints: bool = False
    in_lobby: bool = False
    is_opponent_away: bool = False
    is_alone: bool = False
    offer: OfferData | None = None
    declined: list[OfferKind] = field(default_factory=list)
    vote: str | None = None


class Poll(Wire, frozen=True):
    """How a vote stands. Voters are not sent the `votes`."""

    side: SideName
    position: str
    voted: int
    voters: int
    seconds_left: int | None
    votes: Votes | None = None


class News(Wire, frozen=True):
    """To a guest. A part that has not changed is left out."""

    standing: Standing | None = None
    snapshot: Snapshot | None = None
    state: State | None = None
    poll: Poll | None = None
    refusal: str | None = None


class LinkData(Wire, frozen=True):
    """`code` is the QR code as an SVG path, in a square of `size`."""

    name: str
    label: str
    url: str
    code: str
    size: int
    is_taken: bool


class GuestData(Wire, frozen=True):
    number: int
    name: str
    link: str
    is_here: bool
    is_waiting: bool


class GameTile(Wire, frozen=True):
    """One of a lobby's games, in small."""

    position: str
    last: str
    dark: str
    light: str
    standing: str


class Overview(Wire, frozen=True):
    """To the host's panel."""

    links: list[LinkData]
    guests: list[GuestData]
    reach: str
    is_open: bool
    hints: bool
    games: list[GameTile] | None = None
    opened: int | None = None
    trouble: str = ""


class HostMessage(Wire, frozen=True):
    """From the host's panel. `number` is a guest's or a game's, or 1 for yes."""

    type: Literal["remove", "hints", "open", "computer"]
    number: int = 0
