"""One session and the guests at it: their messages become commands, and its events their news."""

import math

import msgspec
from msgspec.structs import replace

from ..record import Game
from ..rules import Side
from ..session.orders import Actor
from ..session.seats import CLASS, GUEST, AnswerOffer, CastVote, MakeOffer, Seats
from ..session.session import Session
from ..session.state import Snapshot
from . import wire
from .guests import Guest, Line

_ANYONE = Actor("", is_guest=True)
_encode = msgspec.json.Encoder().encode


class HostedGame:
    """Used on the server's thread alone, though any thread may use its session."""

    def __init__(self, game: Game, seats: Seats) -> None:
        self.seats, self.session = seats, Session(game, seats)
        self.guests: list[Guest] = []
        self._snapshot: Snapshot | None = None
        #: What every guest is sent, encoded once.
        self._shared = b"", b""
        self._summary: object = None
        self._polls: tuple[wire.Poll | None, wire.Poll | None] = None, None

    def seat(self, guest: Guest, side: Side | None) -> None:
        guest.actor = Actor(str(guest.number), is_guest=True, side=side)
        self.guests.append(guest)

    def write_name(self, guest: Guest) -> None:
        if guest.actor.side and self.is_seated(guest):
            self.session.game.tags[guest.actor.side] = guest.name

    def is_seated(self, guest: Guest) -> bool:
        return bool(guest.actor.side and self.seats.kinds[guest.actor.side] == GUEST)

    def is_here(self, side: Side) -> bool:
        return any(guest.lines and guest.actor.side is side for guest in self.guests)

    def hear(self, guest: Guest, message: wire.GuestMessage) -> None:
        match message:
            case wire.Ask(request):
                self.session.receive(request, guest.actor)
            case wire.Propose(kind):
                self.session.do(MakeOffer(kind), guest.actor)
            case wire.Respond(accepts):
                self.session.do(AnswerOffer(accepts), guest.actor)
            case wire.Vote(action, position):
                self.session.do(CastVote(action, position), guest.actor)
            case _:
                raise ValueError("that cannot be done here")

    def refresh(self) -> bool:
        """Catch up with the session. False if nothing that all guests see has changed."""
        with self.session.held():
            snapshot, state, _ = self.session.view(_ANYONE)
            offers = self.seats.offer, len(self.seats.declined)
        # The host's own analysis and errors are not for guests.
        state = replace(state, notice=None, analysis=False, layer=None, reviewing=None, file=None)
        state = replace(state, guide=None, jumps=0, can_undo=False, can_redo=False)
        if (state, offers) == self._summary:
            return False
        tree = self._shared[0] if snapshot is self._snapshot else _encode(snapshot)
        self._snapshot, self._shared, self._summary = (
            snapshot,
            (tree, _encode(state)),
            (state, offers),
        )
        self.count_votes()
        return True

    def count_votes(self) -> None:
        before, self._polls = self._polls, (None, None)
        with self.session.held():
            if self.seats.is_voting:
                position, ballot = self.session.table.live.position, self.seats.ballot
                voters = sum(
                    guest.actor.side is position.side
                    and bool(guest.lines or guest.actor in ballot.cast)
                    for guest in self.guests
                )
                left = ballot.seconds_left
                poll = wire.Poll(
                    position.side.value,
                    str(position),
                    len(ballot.cast),
                    voters,
                    None if left is None else math.ceil(left),
                )
                polls = poll, replace(poll, votes=ballot.votes())
                # One that is the same stays the same object, which guests are not sent again.
                self._polls = (
                    before[0] if before[0] == polls[0] else polls[0],
                    before[1] if before[1] == polls[1] else polls[1],
                )

    def show_voters(self) -> None:
        """Tell the host's board how many there are."""
        if (poll := self._polls[0]) and poll.voters != self.seats.voters:
            with self.session.changing():
                self.seats.voters = poll.voters

    def standing(self, guest: Guest, *, hints: bool, in_lobby: bool) -> wire.Standing:
        seats, actor, side = self.seats, guest.actor, guest.actor.side
        if not side:
            answers = self.session.answers(actor)
            return wire.Standing("watcher", guest.name, None, ["ping"], answers, hints)
        vote = seats.ballot.cast.get(actor)
        is_voter, offer = seats.kinds[side] == CLASS, seats.offer
        return wire.Standing(
            "voter" if is_voter else "player",
            guest.name,
            side.value,
            sorted(seats.allowed(actor)),
            self.session.answers(actor),
            hints,
            in_lobby,
            not is_voter
            and seats.kinds.get(side.opponent) == GUEST
            and not self.is_here(side.opponent),
            False,
            wire.OfferData(offer.side.value, offer.kind) if offer and not is_voter else None,
            [declined.kind for declined in seats.declined if declined.side is side],
            str(vote) if vote else None,
        )

    def tell(self, line: Line, standing: wire.Standing) -> None:
        """A page that is slow to read is sent only the latest, once it has caught up."""
        if line.is_backed_up:
            return
        told, (snapshot, state) = line.told, self._shared
        poll = self._polls[standing.role == "watcher"]
        parts = [
            b'"standing":' + _encode(standing) if standing != told.standing else b"",
            b'"snapshot":' + snapshot if snapshot is not told.snapshot else b"",
            b'"state":' + state if state is not told.state else b"",
            b'"poll":' + _encode(poll) if poll and poll is not told.poll else b"",
        ]
        if any(parts):
            told.standing, told.snapshot, told.state, told.poll = standing, snapshot, state, poll
            line.send(b"{" + b",".join(filter(None, parts)) + b"}")
