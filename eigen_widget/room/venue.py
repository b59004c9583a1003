"""What a room and a lobby share: the server, the door, the guests' news and the host's overview."""

import atexit
import os
from collections.abc import Callable
from contextlib import suppress
from numbers import Integral
from pathlib import Path

import msgspec

from ..rules.errors import quoted
from ..session.context import words_for
from ..session.events import Changed, Event
from ..session.seats import Dismiss
from . import limits, wire
from .address import Address, check_url, qr_code
from .guests import Door, Guest, Line, TurnedAwayError, clean_name
from .hosted import HostedGame
from .seating import path_beside, read_seating, write_seating
from .server import Server, listen

#: Who is present and how a vote stands change often, and need not be told at once.
_SECONDS_BETWEEN_ROUNDS = 0.2

_open: "set[Venue]" = set()


def close_venue_of(path: str | os.PathLike[str]) -> None:
    """Running a cell again takes over its room, with the port and the links."""
    for venue in list(_open):
        if venue.path and os.path.realpath(venue.path) == os.path.realpath(Path(path).expanduser()):
            venue.close()


class Venue:
    """Its public methods are the server's, and run on its thread. Others go through `call`."""

    def __init__(
        self,
        labels: dict[str, str],
        kinds: dict[str, str],
        *,
        share: bool,
        port: int | None,
        url: str | None,
        hints: bool,
        path: Path | None,
    ) -> None:
        """`labels` and `kinds` are by the name of each link."""
        for name, value in (("share", share), ("hints", hints)):
            if not isinstance(value, bool):
                raise TypeError(f"{name} is True or False, not {quoted(value)}")
        is_port = isinstance(port, Integral) and not isinstance(port, bool) and 0 <= port < 65536
        if port is not None and not is_port:
            raise ValueError(f"port is a number from 1 to 65535, not {quoted(port)}")
        check_url(url)
        self.door, self.hints, self.path = Door(list(labels)), hints, path
        self.games: list[HostedGame] = []
        self.is_open = False
        #: Told of each new overview, and run on closing.
        self.watchers: list[Callable[[wire.Overview], None]] = []
        self.closers: list[Callable[[], None]] = []
        self._labels, self._kinds = labels, kinds
        self._is_round_due = self._is_seating_stale = False
        self._stale: set[HostedGame] = set()
        self._trouble = ""
        seating = read_seating(path_beside(path)) if path else None
        sockets = None
        if seating:
            seating.restore(self.door, kinds)
            if port is None:
                with suppress(OSError):
                    sockets = listen(seating.port, share=share)
        self._server = Server(self, sockets or listen(int(port or 0), share=share))
        self.call = self._server.call
        self.address = Address(self._server.port, share=share, url=url)
        if seating and port is None and not sockets:
            self._trouble = f"Port {seating.port} is taken, so guests need the new links."

    def open(self) -> None:
        self._write_seating()
        self.is_open = True
        _open.add(self)
        self._server.start()

    def close(self) -> None:
        if self.is_open:
            self.call(self._say_goodbye)
        self._server.close()
        _open.discard(self)
        closers, self.closers = self.closers, []
        for game in self.games:
            game.session.close()
        for close in closers:
            close()

    @property
    def port(self) -> int:
        return self._server.port

    @property
    def links(self) -> dict[str, str]:
        return {link: f"{self.address.base}/{token}" for link, token in self.door.tokens.items()}

    @property
    def origin(self) -> str | None:
        return self.address.origin

    def host(self, game: HostedGame) -> None:
        def hear(event: Event) -> None:
            if not isinstance(event, Changed):
                return
            if self._server.is_own_thread:
                self._tell_all(game)
            elif game not in self._stale:
                self._stale.add(game)
                self._server.soon(lambda: self._tell_all(game))

        self.games.append(game)
        game.refresh()
        game.session.listen(hear)

    def knows(self, token: str) -> bool:
        return self.door.link_of(token) is not None

    def offers_engine(self, token: str) -> bool:
        return self.hints and self.knows(token)

    def arrive(self, token: str, secret: str, line: Line) -> Guest:
        if not self.is_open:
            raise TurnedAwayError("closed")
        guest, is_new = self.door.admit(token, secret, self._forget)
        if not guest.allowance.take():
            raise TurnedAwayError("too fast")
        guest.lines.append(line)
        if len(guest.lines) > limits.CONNECTIONS_A_GUEST:
            guest.lines[0].part("replaced")
        if is_new:
            self.welcome(guest)
        self.note_presence(guest, is_seating=is_new)
        self.tell(guest)
        return guest

    def leave(self, guest: Guest, line: Line) -> None:
        guest.lines.remove(line)
        self.note_presence(guest, is_seating=False)

    def hear(self, guest: Guest, message: wire.GuestMessage, line: Line) -> None:
        try:
            if isinstance(message, wire.Rename):
                self.rename(guest, clean_name(message.name))
                self.note_presence(guest, is_seating=True)
            elif isinstance(message, wire.PlayAgain):
                self.play_again(guest)
            elif guest.game is not None:
                self.games[guest.game].hear(guest, message)
        except Exception as error:
            is_theirs = isinstance(error, ValueError)
            refusal = words_for(error) if is_theirs else "The host's notebook had an error"
            line.send(msgspec.json.encode(wire.News(refusal=refusal)))
            if not is_theirs:
                self.warn(words_for(error))
        self.tell(guest)

    def tell(self, guest: Guest) -> None:
        if not guest.lines:
            return
        game = None if guest.game is None else self.games[guest.game]
        standing = self.standing(guest, game)
        for line in guest.lines:
            if game:
                game.tell(line, standing)
            elif standing != line.told.standing:
                line.told.standing = standing
                line.send(msgspec.json.encode(wire.News(standing)))

    def remove(self, guest: Guest) -> None:
        self.door.expel(guest)
        self._forget(guest)
        self.note_presence(guest, is_seating=True)

    def allow_hints(self, hints: bool) -> None:
        self.hints = hints
        self.note_change()

    def warn(self, trouble: str) -> None:
        self._trouble = trouble
        self.note_change()

    def note_presence(self, guest: Guest, *, is_seating: bool) -> None:
        """Someone came, went, or was named or seated."""
        self._is_seating_stale |= is_seating
        self.note_change()

    def note_change(self) -> None:
        if not self._is_round_due and self.is_open:
            self._is_round_due = True
            self._server.loop.call_later(_SECONDS_BETWEEN_ROUNDS, self._make_round)

    def overview(self) -> wire.Overview:
        guests = [guest for guest in self.door.guests.values() if guest.lines or guest.name]
        links = [
            wire.LinkData(link, self._labels[link], url, *qr_code(url), self.is_taken(link))
            for link, url in self.links.items()
        ]
        present = [
            wire.GuestData(g.number, g.shown_name, g.link, bool(g.lines), self.is_waiting(g))
            for g in guests
        ]
        reach = self.address.reach
        return wire.Overview(links, present, reach, self.is_open, self.hints, trouble=self._trouble)

    # What a room and a lobby do differently.

    def welcome(self, guest: Guest) -> None:
        """A guest has come for the first time."""

    def rename(self, guest: Guest, name: str) -> None:
        guest.name = name
        if guest.game is not None:
            self.games[guest.game].write_name(guest)

    def play_again(self, guest: Guest) -> None:
        raise ValueError("the host starts the next game")

    def standing(self, guest: Guest, game: HostedGame | None) -> wire.Standing:
        assert game
        return game.standing(guest, hints=self.hints, in_lobby=False)

    def is_taken(self, link: str) -> bool:
        return False

    def is_waiting(self, guest: Guest) -> bool:
        return False

    def _forget(self, guest: Guest) -> None:
        if guest.game is not None:
            game, guest.game = self.games[guest.game], None
            game.guests.remove(guest)
            game.session.do(Dismiss(guest.actor))

    def _tell_all(self, game: HostedGame) -> None:
        self._stale.discard(game)
        if game.refresh():
            for guest in game.guests:
                self.tell(guest)
        self.note_change()

    def _make_round(self) -> None:
        self._is_round_due = False
        for game in self.games:
            game.count_votes()
            game.show_voters()
        for guest in list(self.door.guests.values()):
            self.tell(guest)
        if self._is_seating_stale:
            try:
                self._write_seating()
            except OSError as error:
                self._trouble = f"The seats could not be written: {error}"
        self._show_overview()

    def _show_overview(self) -> None:
        if self.watchers:
            overview = self.overview()
            for watch in self.watchers:
                watch(overview)

    def _write_seating(self) -> None:
        self._is_seating_stale = False
        if self.path:
            write_seating(path_beside(self.path), self.port, self.door, self._kinds)

    def _say_goodbye(self) -> None:
        self.is_open = False
        with suppress(OSError):
            self._write_seating()
        for guest in list(self.door.guests.values()):
            for line in list(guest.lines):
                line.part("closed")
        self._show_overview()


@atexit.register
def _close_all() -> None:
    for venue in list(_open):
        venue.close()


# A forked child has copies of the rooms, which are not its own to close.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_open.clear)
