"""What a room and a lobby share: the server, the guests' news, and the host's overview."""

import atexit
import gc
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from pathlib import Path
from typing import Protocol
from weakref import WeakSet

import msgspec
from msgspec.structs import replace

from ..rules.errors import quoted
from ..session.clock import checked_clock
from ..session.commands import Pause
from ..session.context import words_for
from ..session.events import Changed, Event
from ..session.orders import Configure
from . import limits, wire
from .address import Address, check_url
from .guests import Door, Guest, Line, Told, TurnedAwayError, clean_name
from .hosted import HostedGame
from .seating import VERSION, KeptGame, KeptGuest, Seating, SeatingFile
from .server import Server, listen

#: Who is present and how a vote stands change often, and need not be told at once.
_SECONDS_BETWEEN_ROUNDS = 0.2
#: An audience is told a few at a time, so that a player's action need not wait for them all.
_GUESTS_TOLD_AT_ONCE = 6


class Watcher(Protocol):
    """A host's panel."""

    venue: "Venue"

    def follow(self, venue: "Venue") -> None: ...

    def show(self, overview: wire.Overview) -> None: ...


_open: "set[Venue]" = set()
watchers: WeakSet[Watcher] = WeakSet()


def close_venue_of(path: Path) -> None:
    """Running a cell again takes over its room, with the port and the links."""
    for venue in list(_open):
        if venue.is_kept_in(path):
            for game in venue.games:
                game.session.report(
                    ValueError("this game now goes on in the room that was opened later")
                )
            venue.close()


@dataclass(frozen=True)
class Options:
    """The checked arguments that `Room` and `Lobby` share."""

    share: bool
    port: int | None
    url: str | None
    hints: bool
    clock: str | None

    def __post_init__(self) -> None:
        checked_switch("share", self.share)
        checked_switch("hints", self.hints)
        port = self.port
        is_port = isinstance(port, Integral) and not isinstance(port, bool) and 0 <= port < 65536
        if port is not None and not is_port:
            raise ValueError(f"port is a number from 1 to 65535, not {quoted(port)}")
        check_url(self.url)
        checked_clock(self.clock)


def checked_switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"{name} is True or False, not {quoted(value)}")
    return value


class Venue:
    """The games and guests of one server. Its methods run on that thread, through `call`."""

    def __init__(
        self, labels: dict[str, str], kinds: dict[str, str], options: Options, path: Path | None
    ) -> None:
        """`labels` and `kinds` are by the name of each link."""
        self.door, self.hints, self.path = Door(list(labels)), options.hints, path
        self.games: list[HostedGame] = []
        self.is_open = False
        #: Run on closing.
        self.closers: list[Callable[[], None]] = []
        self._labels, self._kinds, self._clock = labels, kinds, options.clock
        self._is_round_due = False
        #: The games that changed on another thread, and those that the next round must look at.
        self._stale: set[HostedGame] = set()
        self._touched: set[HostedGame] = set()
        self._untold: dict[Guest, None] = {}
        self._counting_down: set[HostedGame] = set()
        self._trouble = ""
        self._file = path and SeatingFile(path, self._warn_soon)
        self._kept = kept = self._file.read() if self._file else None
        #: Whether the host admits each newcomer.
        self.approval = bool(kept and kept.approval)
        sockets, share, port = None, options.share, options.port
        if kept:
            kept.restore(self.door, kinds)
            if port is None:
                with suppress(OSError):
                    sockets = listen(kept.port, share=share)
        self._server = Server(self, sockets or listen(int(port or 0), share=share))
        self.call = self._server.call
        self.address = Address(self._server.port, share=share, url=options.url)
        if kept and port is None and not sockets:
            self._trouble = f"Port {kept.port} is taken, so guests need the new links."

    def open(self) -> None:
        if self._kept and self._kept.is_paused:
            self.pause(True)
        if self._file:
            self._file.write(self.seating())
        self.is_open = True
        _open.add(self)
        # A full collection of a notebook's objects takes longer than any guest should wait.
        gc.freeze()
        self._server.start()
        for watcher in list(watchers):
            if self.path and watcher.venue.is_kept_in(self.path):
                watcher.follow(self)

    def close(self) -> None:
        if self.is_open:
            self.call(self._say_goodbye)
        self._server.close()
        if _open == {self}:
            gc.unfreeze()
        _open.discard(self)
        closers, self.closers = self.closers, []
        for game in self.games:
            game.session.close()
        for close in closers:
            close()

    def is_kept_in(self, path: Path) -> bool:
        return self.path is not None and os.path.realpath(self.path) == os.path.realpath(path)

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
                self._catch_up(game)
            elif game not in self._stale:
                self._stale.add(game)
                self._server.soon(lambda: self._catch_up(game))

        self.games.append(game)
        game.session.do(Configure({"clock": self._clock}))
        game.refresh()
        game.session.listen(hear)

    # What guests do.

    def knows(self, token: str) -> bool:
        return self.door.link_of(token) is not None

    def offers_engine(self, token: str) -> bool:
        return self.hints and self.knows(token)

    def arrive(self, token: str, secret: str, line: Line) -> Guest:
        if not self.is_open:
            raise TurnedAwayError("closed")
        guest, is_new = self.door.identify(token, secret, self.forget)
        if not guest.allowance.take():
            raise TurnedAwayError("too fast")
        guest.lines.append(line)
        guest.address = line.address
        if len(guest.lines) > limits.CONNECTIONS_A_GUEST:
            guest.lines[0].part("replaced")
        if is_new:
            self.welcome(guest)
        self.note_presence(guest)
        self.tell(guest)
        return guest

    def leave(self, guest: Guest, line: Line) -> None:
        guest.lines.remove(line)
        guest.left_at = time.monotonic()
        self.note_presence(guest)
        is_a_stranger = not (guest.is_admitted or guest.is_removed) and (
            guest.asks_for or not guest.name
        )
        if is_a_stranger and not guest.lines:
            self.forget(guest)

    def hear(self, guest: Guest, message: wire.GuestMessage, line: Line) -> None:
        try:
            self.serve(guest, message, line)
        except Exception as error:
            is_theirs = isinstance(error, ValueError)
            refusal = words_for(error) if is_theirs else "The host's notebook had an error"
            line.send(msgspec.json.encode(wire.News(refusal=refusal)))
            if not is_theirs:
                self.warn(words_for(error))
        self.tell(guest)

    def serve(self, guest: Guest, message: wire.GuestMessage, line: Line) -> None:
        match message:
            case wire.Rename(typed):
                name = clean_name(typed)
                if name != guest.name and not self.can_rename(guest):
                    raise ValueError("ask your host to change your name")
                self.name(guest, name)
            case wire.Consent(number, accepts):
                knocker = self.door.guests.get(number)
                if not knocker or knocker.asks_for is not guest:
                    raise ValueError("that device is no longer asking")
                guest.has_refused = not accepts
                if accepts:
                    self.merge(knocker, guest, replaces=False)
            case wire.PlayAgain() | wire.Reclaim():
                raise ValueError("the host starts the next game")
            case _ if guest.game is not None:
                self.games[guest.game].hear(guest, message)

    def tell(self, guest: Guest) -> None:
        if not guest.lines:
            return
        standing = self.standing(guest)
        for line in guest.lines:
            if guest.game is not None:
                self.games[guest.game].tell(line, standing)
            elif standing != line.told.standing and not line.is_backed_up:
                line.told = Told(standing)
                line.send(msgspec.json.encode(wire.News(standing)))

    def standing(self, guest: Guest) -> wire.Standing:
        if not guest.is_admitted:
            holder = guest.asks_for.shown_name if guest.asks_for else None
            standing = wire.Standing("asking", guest.name, number=guest.number, asks_for=holder)
        elif guest.game is None:
            standing = wire.Standing("waiting" if guest.name else "unnamed", guest.name)
        else:
            standing = self.games[guest.game].standing(guest, hints=self.hints)
        knocker = guest.knockers[0].number if guest.knockers and not guest.has_refused else None
        return replace(standing, can_rename=self.can_rename(guest), knocker=knocker)

    def can_rename(self, guest: Guest) -> bool:
        """A result stays under the name that it was played under."""
        has_result = any(self.games[index].is_over for index in guest.games)
        return not (guest.is_named_by_host or has_result)

    # What the host does.

    def obey(self, message: wire.HostMessage) -> None:
        self._trouble, is_on = "", bool(message.number)
        match message.type:
            case "hints" | "approval" | "pairing":
                self.switch(message.type, is_on)
            case "pause":
                self.pause(is_on)
            case "remove":
                self.remove(self.door.find(message.number))
            case "admit":
                self.admit(self.door.find(message.number))
            case "rename":
                self.correct_name(self.door.find(message.number), clean_name(message.name))
            case "merge":
                self.merge(self.door.find(message.number), self.door.find(message.other))
        self.note_change()

    def switch(self, name: str, is_on: bool) -> None:
        setattr(self, name, is_on)
        self.tell_everyone()

    @property
    def is_paused(self) -> bool:
        return any(game.is_paused for game in self.games)

    def pause(self, on: bool) -> None:
        for game in self.games:
            game.session.do(Pause(on))
        self.tell_everyone()

    def remove(self, guest: Guest) -> None:
        """Its browsers stay out, and the link stays as it is."""
        holder, guest.is_removed = guest.asks_for, True
        for each in (guest, *guest.knockers):
            each.ask_for(None)
        guest.part("removed")
        self.unseat(guest)
        self.note_presence(holder or guest)

    def admit(self, guest: Guest) -> None:
        """Let in one who is asking, or who was removed."""
        if guest.asks_for:
            self.merge(guest, guest.asks_for)
        elif not guest.is_in:
            guest.is_admitted, guest.is_removed = True, False
            self.let_in(guest)
            self.note_presence(guest)
            self.tell(guest)
            # Someone else has its seat by now, so it must ask for that like any other.
            if guest.asks_for and not guest.lines:
                self.forget(guest)

    def merge(self, guest: Guest, into: Guest, *, replaces: bool = True) -> None:
        """The two are one person, whose seat the first one's device takes."""
        if guest is into or guest.link != into.link or not into.is_in:
            raise ValueError("choose another guest who came by the same link")
        self.unseat(guest)
        self.door.merge(guest, into, replaces=replaces)
        self.note_presence(into)
        self.tell(into)

    def correct_name(self, guest: Guest, name: str) -> None:
        guest.is_named_by_host = True
        self.name(guest, name)
        self.tell(guest)

    def warn(self, trouble: str) -> None:
        self._trouble = trouble
        self.note_change()

    def overview(self) -> wire.Overview:
        listed = (
            g for g in self.door.guests.values() if g.lines or g.is_removed or (g.name and g.is_in)
        )
        return wire.Overview(
            [
                wire.LinkData(link, label, self.is_taken(link))
                for link, label in self._labels.items()
            ],
            [self.describe(guest) for guest in listed],
            self.address.reach,
            self.is_open,
            self.hints,
            self.approval,
            self.is_paused,
            trouble=self._trouble,
        )

    def describe(self, guest: Guest) -> wire.GuestData:
        data = wire.GuestData(guest.number, guest.shown_name, guest.link, bool(guest.lines), "in")
        if guest.is_in:
            return data
        holder = guest.asks_for.shown_name if guest.asks_for else None
        return replace(data, status="removed" if guest.is_removed else "asking", asks_for=holder)

    def seating(self) -> Seating:
        guests = [
            KeptGuest(
                *(g.number, g.secrets, g.link, g.name),
                None if g.game is None else self.games[g.game].key,
                *(g.is_named_by_host, g.is_admitted, g.is_removed, g.has_played),
            )
            for g in self.door.guests.values()
            if not g.asks_for
        ]
        games = {
            game.key: KeptGame(
                {side: player.number for side, player in game.players.items()},
                notes=game.seats.guest_notes.written,
            )
            for game in self.games
        }
        links = self.port, self.door.tokens, self.door.retired, self._kinds
        return Seating(VERSION, *links, guests, games, self.approval, self.is_paused)

    # What a room and a lobby do differently.

    def welcome(self, guest: Guest) -> None:
        """A guest has come for the first time."""

    def let_in(self, guest: Guest) -> None:
        """A guest has been admitted."""

    def is_taken(self, link: str) -> bool:
        return False

    def name(self, guest: Guest, name: str) -> None:
        guest.name = name
        for index in guest.games:
            self.games[index].write_name(guest)
        self.note_presence(guest)

    def unseat(self, guest: Guest) -> None:
        if guest.game is not None:
            game, guest.game = self.games[guest.game], None
            game.unseat(guest)
            game.note_presence()
            self._touch(game)

    def forget(self, guest: Guest) -> None:
        self.unseat(guest)
        self.door.drop(guest)

    def note_presence(self, guest: Guest) -> None:
        """Someone came, went, or was named or seated."""
        if guest.game is not None:
            self.games[guest.game].note_presence()
            self._touch(self.games[guest.game])
        self._tell_soon([guest.asks_for or guest])
        self.note_change()

    # The news.

    def note_change(self) -> None:
        if not self._is_round_due and self.is_open:
            self._is_round_due = True
            self._server.loop.call_later(_SECONDS_BETWEEN_ROUNDS, self._make_round)

    def tell_everyone(self) -> None:
        self._tell_soon(list(self.door.guests.values()))
        self.note_change()

    def _touch(self, game: HostedGame) -> None:
        self._touched.add(game)
        self.note_change()

    def _warn_soon(self, trouble: str) -> None:
        self._server.soon(lambda: self.warn(trouble))

    def _catch_up(self, game: HostedGame) -> None:
        self._stale.discard(game)
        has_changed = game.refresh()
        if has_changed:
            for player in game.players.values():
                self.tell(player)
            self._tell_soon(game.guests)
            for guest, name in game.corrected_names():
                self.correct_name(guest, name)
        if has_changed or game.seats.is_voting:
            self._touch(game)

    def _tell_soon(self, guests: list[Guest]) -> None:
        if not self.is_open:
            return
        if not self._untold:
            self._server.loop.call_soon(self._tell_some)
        self._untold |= dict.fromkeys(guests)

    def _tell_some(self) -> None:
        for guest in list(islice(self._untold, _GUESTS_TOLD_AT_ONCE)):
            del self._untold[guest]
            self.tell(guest)
        if self._untold:
            self._server.loop.call_soon(self._tell_some)

    def _make_round(self) -> None:
        self._is_round_due = False
        if not self.is_open:
            return
        touched, self._touched = self._touched, set()
        for game in touched:
            self._tell_soon(game.guests if game.count_votes() else list(game.players.values()))
            game.show_voters()
            self._count_down(game)
        if self._file:
            self._file.write_soon(self.seating())
        self._show_overview()

    def _count_down(self, game: HostedGame) -> None:
        """A player who waits for an opponent is told the time each second."""

        def tick() -> None:
            self._counting_down.remove(game)
            self._tell_soon(list(game.players.values()))
            self._count_down(game)

        is_waiting = any(g.lines and game.seconds_to_claim(g) for g in game.players.values())
        if is_waiting and game not in self._counting_down:
            self._counting_down.add(game)
            self._server.loop.call_later(1, tick)

    def _show_overview(self) -> None:
        if own := [watcher for watcher in list(watchers) if watcher.venue is self]:
            overview = self.overview()
            for watcher in own:
                watcher.show(overview)

    def _say_goodbye(self) -> None:
        self.is_open = False
        if self._file:
            self._file.close()
            with suppress(OSError):
                self._file.write(self.seating())
        for guest in list(self.door.guests.values()):
            guest.part("closed")
        self._show_overview()


@atexit.register
def _close_all() -> None:
    # A panel must not say "Closed" of a room that the next kernel will open again.
    watchers.clear()
    for venue in list(_open):
        venue.close()


# A forked child has copies of the rooms, which are not its own to close.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_open.clear)
