"""What a room and a lobby share: the server, the guests' news, and the host's overview."""

import atexit
import gc
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Protocol
from weakref import WeakSet

import msgspec
from msgspec.structs import replace

from ..rules.errors import quoted
from ..session.clock import checked_clock
from ..session.commands import Pause
from ..session.context import Changed, Event, words_for
from ..session.requests import Configure
from . import limits, wire
from .address import Address, check_url
from .broadcaster import Broadcaster
from .guests import Connection, Guest, GuestList, SentState, TurnedAwayError, clean_name
from .hosted import HostedGame
from .seating import VERSION, KeptGame, KeptGuest, Seating, SeatingFile
from .server import Server, listen


class Watcher(Protocol):
    """A host's panel."""

    room_host: "RoomHost"

    def follow(self, room_host: "RoomHost") -> None: ...

    def show(self, overview: wire.Overview) -> None: ...


_open: "set[RoomHost]" = set()
watchers: WeakSet[Watcher] = WeakSet()


def close_room_of(path: Path) -> None:
    """Running a cell again takes over its room, with the port and the links."""
    for room_host in list(_open):
        if room_host.is_kept_in(path):
            for game in room_host.games:
                game.session.report(
                    ValueError("this game now goes on in the room that was opened later")
                )
            room_host.close()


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


class RoomHost:
    """The games and guests of one server. Its methods run on that thread, through `call`."""

    def __init__(
        self, labels: dict[str, str], kinds: dict[str, str], options: Options, path: Path | None
    ) -> None:
        """`labels` and `kinds` are by the name of each link."""
        self.guest_list, self.hints, self.path = GuestList(list(labels)), options.hints, path
        self.games: list[HostedGame] = []
        #: Run on closing.
        self.closers: list[Callable[[], None]] = []
        self._labels, self._kinds, self._clock = labels, kinds, options.clock
        #: The games that changed on another thread.
        self._stale: set[HostedGame] = set()
        self._trouble = ""
        self._file = path and SeatingFile(path, self._warn_soon)
        self._kept = kept = self._file.read() if self._file else None
        #: Whether the host admits each newcomer.
        self.approval = bool(kept and kept.approval)
        sockets, share, port = None, options.share, options.port
        if kept:
            kept.restore(self.guest_list, kinds)
            if port is None:
                with suppress(OSError):
                    sockets = listen(kept.port, share=share)
        self._server = Server(self, sockets or listen(int(port or 0), share=share))
        self.call = self._server.call
        self._broadcaster = Broadcaster(self._server, self.tell, self._after_round)
        self.address = Address(self._server.port, share=share, url=options.url)
        if kept and port is None and not sockets:
            self._trouble = f"Port {kept.port} is taken, so guests need the new links."

    def open(self) -> None:
        if self._kept and self._kept.is_paused:
            self.pause(True)
        if self._file:
            self._file.write(self.seating())
        self._broadcaster.is_open = True
        _open.add(self)
        # A full collection of a notebook's objects takes longer than any guest should wait.
        gc.freeze()
        self._server.start()
        for watcher in list(watchers):
            if self.path and watcher.room_host.is_kept_in(self.path):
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
    def is_open(self) -> bool:
        return self._broadcaster.is_open

    @property
    def port(self) -> int:
        return self._server.port

    @property
    def links(self) -> dict[str, str]:
        return {
            link: f"{self.address.base}/{token}" for link, token in self.guest_list.tokens.items()
        }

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
        return self.guest_list.link_of(token) is not None

    def offers_engine(self, token: str) -> bool:
        return self.hints and self.knows(token)

    def arrive(self, token: str, secret: str, connection: Connection) -> Guest:
        if not self.is_open:
            raise TurnedAwayError("closed")
        guest, is_new = self.guest_list.identify(token, secret, self.forget)
        if not guest.allowance.take():
            raise TurnedAwayError("too fast")
        guest.connections.append(connection)
        guest.address = connection.address
        if len(guest.connections) > limits.CONNECTIONS_A_GUEST:
            guest.connections[0].part("replaced")
        if is_new:
            self.welcome(guest)
        self.note_presence(guest)
        self.tell(guest)
        return guest

    def leave(self, guest: Guest, connection: Connection) -> None:
        guest.connections.remove(connection)
        guest.left_at = time.monotonic()
        self.note_presence(guest)
        is_a_stranger = not (guest.is_admitted or guest.is_removed) and (
            guest.asks_for or not guest.name
        )
        if is_a_stranger and not guest.connections:
            self.forget(guest)

    def hear(self, guest: Guest, message: wire.GuestMessage, connection: Connection) -> None:
        try:
            self.serve(guest, message, connection)
        except Exception as error:
            is_theirs = isinstance(error, ValueError)
            refusal = words_for(error) if is_theirs else "The host's notebook had an error"
            connection.send(msgspec.json.encode(wire.News(refusal=refusal)))
            if not is_theirs:
                self.warn(words_for(error))
        self.tell(guest)

    def serve(self, guest: Guest, message: wire.GuestMessage, connection: Connection) -> None:
        match message:
            case wire.Rename(typed):
                name = clean_name(typed)
                if name != guest.name and not self.can_rename(guest):
                    raise ValueError("ask your host to change your name")
                self.name(guest, name)
            case wire.Consent(number, accepts):
                knocker = self.guest_list.guests.get(number)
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
        if not guest.connections:
            return
        standing = self.standing(guest)
        for connection in guest.connections:
            if guest.game is not None:
                self.games[guest.game].tell(connection, standing)
            elif standing != connection.sent.standing and not connection.is_backed_up:
                connection.sent = SentState(standing)
                connection.send(msgspec.json.encode(wire.News(standing)))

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
                self.remove(self.guest_list.find(message.number))
            case "admit":
                self.admit(self.guest_list.find(message.number))
            case "rename":
                self.correct_name(self.guest_list.find(message.number), clean_name(message.name))
            case "merge":
                self.merge(
                    self.guest_list.find(message.number), self.guest_list.find(message.other)
                )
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
            if guest.asks_for and not guest.connections:
                self.forget(guest)

    def merge(self, guest: Guest, into: Guest, *, replaces: bool = True) -> None:
        """The two are one person, whose seat the first one's device takes."""
        if guest is into or guest.link != into.link or not into.is_in:
            raise ValueError("choose another guest who came by the same link")
        self.unseat(guest)
        self.guest_list.merge(guest, into, replaces=replaces)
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
            g
            for g in self.guest_list.guests.values()
            if g.connections or g.is_removed or (g.name and g.is_in)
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
        data = wire.GuestData(
            guest.number, guest.shown_name, guest.link, bool(guest.connections), "in"
        )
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
            for g in self.guest_list.guests.values()
            if not g.asks_for
        ]
        games = {
            game.key: KeptGame(
                {side: player.number for side, player in game.players.items()},
                notes=game.seats.guest_notes.written,
            )
            for game in self.games
        }
        links = self.port, self.guest_list.tokens, self.guest_list.retired, self._kinds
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
            self._broadcaster.note_change(game)

    def forget(self, guest: Guest) -> None:
        self.unseat(guest)
        self.guest_list.drop(guest)

    def note_presence(self, guest: Guest) -> None:
        """Someone came, went, or was named or seated."""
        if guest.game is not None:
            self.games[guest.game].note_presence()
            self._broadcaster.note_change(self.games[guest.game])
        self._broadcaster.tell_soon([guest.asks_for or guest])
        self.note_change()

    # The news.

    def note_change(self) -> None:
        self._broadcaster.note_change()

    def tell_everyone(self) -> None:
        self._broadcaster.tell_soon(list(self.guest_list.guests.values()))
        self.note_change()

    def _warn_soon(self, trouble: str) -> None:
        self._server.soon(lambda: self.warn(trouble))

    def _catch_up(self, game: HostedGame) -> None:
        self._stale.discard(game)
        has_changed = game.refresh()
        if has_changed:
            for player in game.players.values():
                self.tell(player)
            self._broadcaster.tell_soon(game.guests)
            for guest, name in game.corrected_names():
                self.correct_name(guest, name)
        if has_changed or game.seats.is_voting:
            self._broadcaster.note_change(game)

    def _after_round(self) -> None:
        if self._file:
            self._file.write_soon(self.seating())
        self._show_overview()

    def _show_overview(self) -> None:
        if own := [watcher for watcher in list(watchers) if watcher.room_host is self]:
            overview = self.overview()
            for watcher in own:
                watcher.show(overview)

    def _say_goodbye(self) -> None:
        self._broadcaster.is_open = False
        if self._file:
            self._file.close()
            with suppress(OSError):
                self._file.write(self.seating())
        for guest in list(self.guest_list.guests.values()):
            guest.part("closed")
        self._show_overview()


@atexit.register
def _close_all() -> None:
    # A panel must not say "Closed" of a room that the next kernel will open again.
    watchers.clear()
    for room_host in list(_open):
        room_host.close()


# A forked child has copies of the rooms, which are not its own to close.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_open.clear)
