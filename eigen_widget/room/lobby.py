"""One link for a class, whose students give a name and are paired."""

from itertools import count
from os import PathLike
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ..record import Game, Study
from ..record.tree import UNFINISHED
from ..render.words import outcome_of
from ..rules import Side
from ..session.keeping import Keeper, KeptFile
from ..session.orders import Configure
from ..session.seats import GUEST, Seats
from ..session.session import Session
from ..session.settings import checked_player
from ..session.state import sendable
from . import limits, wire
from .guests import Guest
from .hosted import HostedGame
from .hosting import Hosting
from .venue import Venue, close_venue_of

if TYPE_CHECKING:
    from ipywidgets import VBox

_LINK = "lobby"
#: A student who has no partner plays this level, if the host says so.
_STAND_IN = 3
_STAND_IN_TAG = "LightLevel"


class Lobby(Hosting):
    """Students who open its link give a name, and are paired as they come."""

    def __init__(
        self,
        share: bool = False,
        *,
        path: str | PathLike[str] | None = None,
        port: int | None = None,
        url: str | None = None,
        hints: bool = False,
    ) -> None:
        file = None if path is None else KeptFile(path)
        study = None
        if file:
            close_venue_of(file.path)
            study = file.open(Study.loads, None)
        self._venue = self._lobby = _LobbyVenue(
            Study([]) if study is None else study,
            share=share,
            port=port,
            url=url,
            hints=hints,
            path=file and file.path,
        )
        try:
            if file:
                self._lobby.keep_in(file)
            self._open(share=share)
        except BaseException:
            self.close()
            raise

    @property
    def link(self) -> str:
        return self._venue.links[_LINK]

    @property
    def games(self) -> list[Game]:
        """The live games, in the order that they began."""
        return [hosted.session.game for hosted in self._venue.games]

    @property
    def study(self) -> Study:
        """The games so far, as the chapters of a study."""
        return Study(self.games)

    def pair(self, guest: str, level: int = _STAND_IN) -> None:
        """Give a student who is waiting a level of the computer to play."""
        if type(level) is not int:
            raise TypeError(f"level is a number from 1 to 8, not {level!r}")
        lobby = self._lobby
        lobby.call(lambda: lobby.pair_with_computer(lobby.door.find(guest), checked_player(level)))

    def _make_box(self) -> "VBox":
        from ipywidgets import VBox

        from .panel import Panel

        self._lobby.opened = None
        return VBox([Panel(self._venue, self._obey)])

    def _obey(self, message: wire.HostMessage) -> None:
        lobby = self._lobby
        if message.type == "computer":
            lobby.call(lambda: lobby.pair_with_computer(lobby.door.find(message.number), _STAND_IN))
        elif message.type == "open" and 0 <= message.number < len(lobby.games):
            from .panel import HostBoard

            panel, *shown = self._box.children
            lobby.opened = None if lobby.opened == message.number else message.number
            boards = [] if lobby.opened is None else [HostBoard(lobby.games[lobby.opened].session)]
            self._box.children = [panel, *boards]
            for board in shown:
                board.close()
            lobby.call(lobby.note_change)

    def __repr__(self) -> str:
        games = len(self._venue.games)
        return self._describe(f"with {games} game{'' if games == 1 else 's'}")


class _LobbyVenue(Venue):
    def __init__(self, study: Study, **options: Any) -> None:
        super().__init__({_LINK: "Join"}, {}, **options)
        #: The game that the host has open.
        self.opened: int | None = None
        self._study = study
        self._keeper: Keeper | None = None
        self._keepers_session = Session(Game())
        for game in study.games:
            self._host(game)
        for guest in self.door.guests.values():
            self._seat_again(guest)

    def keep_in(self, file: KeptFile) -> None:
        self._keeper = Keeper(self._keepers_session, file, lambda: self._study)
        self._keepers_session.listen(lambda _event: self.call(self.note_change))
        self.closers.append(self._keeper.close)
        self._study.listen(self._hear_study)

    def rename(self, guest: Guest, name: str) -> None:
        taken = {g.name.casefold() for g in self.door.guests.values() if g is not guest}
        numbered = (f"{name[: limits.NAME_LENGTH - 5]} {number}" for number in count(2))
        if name.casefold() in taken:
            name = next(other for other in numbered if other.casefold() not in taken)
        super().rename(guest, name)

    def play_again(self, guest: Guest) -> None:
        if guest.game is not None:
            hosted = self.games[guest.game]
            if hosted.session.game.result == UNFINISHED and self._has_opponent(guest, hosted):
                raise ValueError("finish this game first")
            self._forget(guest)
            self.note_presence(guest, is_seating=True)

    def note_presence(self, guest: Guest, *, is_seating: bool) -> None:
        super().note_presence(guest, is_seating=is_seating)
        if self.is_open and self.is_waiting(guest):
            others = (g for g in self.door.guests.values() if g is not guest and self.is_waiting(g))
            if other := next(others, None):
                self._begin(other, guest)

    def pair_with_computer(self, guest: Guest, level: int) -> None:
        if not self.is_waiting(guest):
            raise ValueError(f"{guest.shown_name} is not waiting for a game")
        self._begin(guest, level)

    def is_waiting(self, guest: Guest) -> bool:
        return bool(guest.name and guest.lines) and guest.game is None

    def standing(self, guest: Guest, game: HostedGame | None) -> wire.Standing:
        if not game:
            return wire.Standing("waiting" if guest.name else "unnamed", guest.name, in_lobby=True)
        standing = game.standing(guest, hints=self.hints, in_lobby=True)
        return replace(standing, is_alone=not self._has_opponent(guest, game))

    def overview(self) -> wire.Overview:
        overview = super().overview()
        notice = self._keepers_session.view().state.notice
        return replace(
            overview,
            games=[_tile(hosted.session.game) for hosted in self.games],
            opened=self.opened,
            trouble=notice.text if notice and notice.is_error else overview.trouble,
        )

    def _begin(self, dark: Guest, light: Guest | int) -> None:
        if len(self.games) >= limits.GAMES:
            self.warn(f"This lobby has had its {limits.GAMES} games. Open another for more.")
            return
        game = Game()
        game.tags["Dark"] = dark.name
        if isinstance(light, int):
            game.tags.update({"Light": f"Level {light}", _STAND_IN_TAG: str(light)})
        else:
            game.tags["Light"] = light.name
        game = game.copy()
        self._study.add(game)
        hosted = self._host(game)
        for guest, side in zip((dark, light), Side, strict=True):
            if isinstance(guest, Guest):
                guest.game = len(self.games) - 1
                hosted.seat(guest, side)
        for guest in hosted.guests:
            self.tell(guest)
        super().note_presence(dark, is_seating=True)

    def _host(self, game: Game) -> HostedGame:
        level = game.tags.get(_STAND_IN_TAG, "")
        has_computer = level in list("12345678")
        sides = [Side.DARK] if has_computer else list(Side)
        hosted = HostedGame(game, Seats(dict.fromkeys(sides, GUEST), can_change_game=False))
        if has_computer:
            hosted.session.do(Configure({"light": int(level)}))
        self.host(hosted)
        return hosted

    def _seat_again(self, guest: Guest) -> None:
        """Only if the game in that place of the file still has the guest's name on that side."""
        side, games = guest.actor.side, self.games
        hosted = games[guest.game] if guest.game is not None and guest.game < len(games) else None
        if hosted and side and hosted.session.game.tags.get(side) == guest.name:
            hosted.seat(guest, side)
        else:
            guest.game = None

    def _has_opponent(self, guest: Guest, hosted: HostedGame) -> bool:
        return len(hosted.guests) > 1 or len(hosted.seats.kinds) == 1

    def _hear_study(self, _study: Study) -> None:
        if self._keeper:
            self._keeper.touch()


def _tile(game: Game) -> wire.GameTile:
    with game.history.lock:
        names = [sendable(game.tags.get(side, side.title())) for side in Side]
        standing = sendable(outcome_of(game))
        return wire.GameTile(str(game.position), str(game.end.turn), names[0], names[1], standing)
