"""What the host sees in the notebook: the links, who is present, and a board."""

from collections.abc import Callable

import anywidget
import msgspec
import traitlets as tl

from ..record import Game, Study
from ..rules import Side
from ..session.context import words_for
from ..session.session import Session
from ..widgets.board import Board
from .page import static
from .venue import Venue
from .wire import HostMessage, Overview


class HostBoard(Board):
    """A board on a session that is the room's, and that outlasts it."""

    def __init__(self, session: Session) -> None:
        self._shared = session
        settings = session.context.settings
        flipped = settings.flipped
        super().__init__(session.game, *map(settings.player, Side), flipped=flipped)

    def close(self) -> None:
        if getattr(self, "_session", None) is self._shared:
            self._shared.forget(self._hear)
            self._session = Session(self.game)
        super().close()

    def _make_session(self, game: Game | Study) -> Session:
        return self._shared


class Panel(anywidget.AnyWidget):
    _esm = static("host.js")
    _css = static("room.css")

    _overview = tl.Any().tag(sync=True)

    def __init__(self, venue: Venue, obey: Callable[[HostMessage], None]) -> None:
        super().__init__(_overview=msgspec.to_builtins(venue.call(venue.overview)))
        self._venue, self._obey = venue, obey
        venue.watchers.append(self._show)
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        """The links stay out of the output itself, which a notebook saves and people share."""
        return "<The links and guests of a room>"

    def _show(self, overview: Overview) -> None:
        self._overview = msgspec.to_builtins(overview)

    def _receive(self, _widget: object, content: object, _buffers: object) -> None:
        venue = self._venue
        try:
            message = msgspec.convert(content, HostMessage)
            venue.call(lambda: venue.warn(""))
            if message.type == "remove":
                venue.call(lambda: venue.remove(venue.door.find(message.number)))
            elif message.type == "hints":
                venue.call(lambda: venue.allow_hints(bool(message.number)))
            else:
                self._obey(message)
        except Exception as error:  # Notebooks hide what a message's handler raises.
            trouble = words_for(error)
            venue.call(lambda: venue.warn(trouble))
