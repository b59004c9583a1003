"""What the host sees in the notebook: the links, who is present, and a board."""

import anywidget
import msgspec
import traitlets as tl
from ipywidgets import VBox
from msgspec.structs import replace

from ..record import Game, Study
from ..rules import Side
from ..session.context import words_for
from ..session.session import Session
from ..widgets.board import Board
from .address import qr_code
from .page import static
from .room_host import RoomHost, watchers
from .wire import HostMessage, LinkSecret, Overview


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
    """The links, guests and games of a room. It goes on to a later one that has the same file."""

    _esm = static("host.js")
    _css = static("room.css")

    #: A notebook saves this, so the links are not in it: a page asks for them.
    _overview = tl.Any().tag(sync=True)

    def __init__(self, room_host: RoomHost) -> None:
        super().__init__(_overview=msgspec.to_builtins(room_host.call(room_host.overview)))
        self.room_host = room_host
        self._box: VBox | None = None
        #: The game that is open under the panel.
        self._opened: int | None = None
        watchers.add(self)
        self.on_msg(self._receive)

    def boxed(self) -> VBox:
        """With room under it for the board of one game."""
        self._box = VBox([self])
        return self._box

    def follow(self, room_host: RoomHost) -> None:
        self._open(None)
        self.room_host = room_host
        self.show(room_host.call(room_host.overview))
        self._send_links()

    def show(self, overview: Overview) -> None:
        self._overview = msgspec.to_builtins(replace(overview, opened=self._opened))

    def close(self) -> None:
        watchers.discard(self)
        super().close()

    def __repr__(self) -> str:
        """The links stay out of the output itself, which a notebook saves and people share."""
        return "<The links and guests of a room>"

    def _send_links(self) -> None:
        links = [LinkSecret(name, url, *qr_code(url)) for name, url in self.room_host.links.items()]
        self.send(msgspec.to_builtins(links if self.room_host.is_open else []))

    def _open(self, index: int | None) -> None:
        if self._box:
            _, *shown = self._box.children
            boards = [] if index is None else [HostBoard(self.room_host.games[index].session)]
            self._opened, self._box.children = index, [self, *boards]
            for board in shown:
                board.close()

    def _receive(self, _widget: object, content: object, _buffers: object) -> None:
        room_host = self.room_host
        try:
            message = msgspec.convert(content, HostMessage)
            if message.type == "links":
                self._send_links()
            elif message.type == "open" and 0 <= message.number < len(room_host.games):
                self._open(None if self._opened == message.number else message.number)
                self.show(room_host.call(room_host.overview))
            else:
                room_host.call(lambda: room_host.obey(message))
        except Exception as error:  # Notebooks hide what a message's handler raises.
            trouble = words_for(error)
            room_host.call(lambda: room_host.warn(trouble))
