"""The web and WebSocket server, on a thread of its own. It serves one page and one socket."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread, current_thread
from typing import Any, Protocol, TypeVar, cast
from urllib.parse import urlsplit

import msgspec
from tornado import httpserver, netutil, web, websocket

from . import limits, page
from .connections import Connections
from .fairness import FairQueue, FairSelector, FairStream
from .guests import Connection, Guest, SentState, TurnedAwayError
from .wire import GuestMessage, Hello, Parting

Result = TypeVar("Result")

_LONGEST_CALL_SECONDS = 30
_PING_SECONDS = 20
_decode = msgspec.json.Decoder(GuestMessage).decode
_log = logging.getLogger("eigen_widget.room")


class Served(Protocol):
    """What is served. Its methods are called on the server's thread."""

    @property
    def origin(self) -> str | None:
        """Where guests' pages come from, if that is a proxy."""

    def knows(self, token: str) -> bool: ...

    def offers_engine(self, token: str) -> bool: ...

    def arrive(self, token: str, secret: str, connection: Connection) -> Guest: ...

    def hear(self, guest: Guest, message: GuestMessage, connection: Connection) -> None: ...

    def tell(self, guest: Guest) -> None: ...

    def leave(self, guest: Guest, connection: Connection) -> None: ...

    def warn(self, trouble: str) -> None: ...


def listen(port: int, *, share: bool) -> list[socket.socket]:
    address = "0.0.0.0" if share else "127.0.0.1"
    try:
        return netutil.bind_sockets(port, address, socket.AF_INET, backlog=limits.CONNECTIONS)
    except OSError as error:
        is_taken = error.errno in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None))
        why = "is taken: close the room or program that has it" if is_taken else "cannot be used"
        message = f"Port {port} {why}, or leave `port` out to get a free one"
        raise OSError(error.errno, message) from None


class Server:
    """A Tornado server on a thread of its own."""

    def __init__(self, room_host: Served, sockets: list[socket.socket]) -> None:
        self.port: int = sockets[0].getsockname()[1]
        self._queue = FairQueue()
        self.loop = asyncio.SelectorEventLoop(FairSelector(self._queue))
        self._room_host, self._sockets = room_host, sockets
        self._thread = Thread(target=self._run, name="eigen-widget room", daemon=True)
        self._closing = asyncio.Event()

    def start(self) -> None:
        self._thread.start()

    @property
    def is_own_thread(self) -> bool:
        return current_thread() is self._thread

    def soon(self, work: Callable[[], object]) -> None:
        """From any thread. Nothing happens once the server is closed."""
        try:
            self.loop.call_soon_threadsafe(work)
        except RuntimeError:
            if not self.loop.is_closed():
                raise

    def call(self, work: Callable[[], Result]) -> Result:
        """From any thread: run it on the server's, and wait."""
        if self.is_own_thread or not self._thread.is_alive():
            return work()
        done: Future[Result] = Future()

        def run() -> None:
            try:
                done.set_result(work())
            except Exception as error:
                done.set_exception(error)

        self.soon(run)
        return done.result(_LONGEST_CALL_SECONDS)

    def close(self) -> None:
        """The port is free when this returns."""
        self.soon(self._closing.set)
        if self._thread.is_alive() and not self.is_own_thread:
            self._thread.join(_LONGEST_CALL_SECONDS)
        if not self.is_own_thread:
            for each in self._sockets:
                each.close()
        if self._thread.ident is None:
            self.loop.close()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        token = r"/([\w-]{1,64})"
        given = {"room_host": self._room_host}
        application = web.Application(
            [
                (f"{token}/?", _Page, given),
                (f"{token}/engine", _Engine, given),
                (f"{token}/socket", _Socket, given),
            ],
            default_handler_class=_Nothing,
            # An address holds a token, so none is logged.
            log_function=lambda _handler: None,
            websocket_max_message_size=limits.MESSAGE_BYTES,
            websocket_ping_interval=_PING_SECONDS,
        )
        http = httpserver.HTTPServer(
            application,
            max_header_size=limits.HEADER_BYTES,
            max_body_size=1,
            idle_connection_timeout=limits.GREETING_SECONDS,
            body_timeout=limits.GREETING_SECONDS,
        )
        connections = Connections(
            self._sockets[0], self._queue, http.handle_stream, self._room_host.warn
        )
        await self._closing.wait()
        connections.close()
        await http.close_all_connections()


class _Discreet(web.RequestHandler):
    """A handler that logs no address, since an address holds a token."""

    def log_exception(self, typ: Any, value: Any, tb: Any) -> None:
        """Without the address, which holds a token."""
        if not isinstance(value, web.HTTPError):
            _log.error("A guest's request failed", exc_info=(typ, value, tb))


class _Nothing(_Discreet):
    SUPPORTED_METHODS = ("GET",)

    def initialize(self, room_host: Any = None) -> None:
        self.room_host: Served = room_host

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in page.HEADERS.items():
            self.set_header(name, value)

    def get(self, *_token: str) -> None:
        self.set_status(404)
        self.write(page.UNKNOWN_LINK)

    def compute_etag(self) -> None:
        return None

    def give(self, content: page.Content) -> None:
        is_zipped = "gzip" in self.request.headers.get("Accept-Encoding", "")
        if is_zipped:
            self.set_header("Content-Encoding", "gzip")
        self.write(content.zipped if is_zipped else content.plain)


class _Page(_Nothing):
    def get(self, *token: str) -> None:
        if self.room_host.knows(*token):
            self.give(page.guests_page())
        else:
            super().get()


class _Engine(_Nothing):
    def get(self, *token: str) -> None:
        if self.room_host.offers_engine(*token):
            self.set_header("Content-Type", "text/plain")
            self.give(page.engine())
        else:
            super().get()


class _Socket(_Discreet, websocket.WebSocketHandler):
    """One page's WebSocket."""

    def initialize(self, room_host: Served) -> None:
        self._room_host, self._token, self.sent = room_host, "", SentState()
        self.guest: Guest | None = None
        self._sending: asyncio.Future[None] | None = None
        self._is_owed = self._has_parted = False

    def prepare(self) -> None:
        self._token = self.path_args[0]
        if not self._room_host.knows(self._token):
            raise web.HTTPError(404)

    def check_origin(self, origin: str) -> bool:
        is_own = urlsplit(origin).netloc.lower() == self.request.host.lower()
        return is_own or origin.lower() == self._room_host.origin

    def open(self, *_token: str, **_named: str) -> None:
        self.set_nodelay(True)
        self._greeting = asyncio.get_running_loop().call_later(
            limits.GREETING_SECONDS, self.part, "malformed"
        )

    def on_message(self, data: str | bytes) -> None:
        if self._has_parted:
            return
        try:
            if self.guest and not self.guest.allowance.take():
                raise TurnedAwayError("too fast")
            message = _decode(data)
            if isinstance(message, Hello) == bool(self.guest):
                raise TurnedAwayError("malformed")
            if isinstance(message, Hello):
                self._greeting.cancel()
                self.guest = self._room_host.arrive(self._token, message.secret, self)
            elif self.guest:
                self._room_host.hear(self.guest, message, self)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            self.part("malformed")
        except TurnedAwayError as error:
            self.part(error.why)
        if self.guest and self.guest.actor.side and self.ws_connection:
            cast(FairStream, self.ws_connection.stream).lane = self.guest.number

    def on_close(self) -> None:
        self._has_parted = True
        if greeting := getattr(self, "_greeting", None):
            greeting.cancel()
        if guest := self.guest:
            self.guest = None
            self._room_host.leave(guest, self)

    @property
    def address(self) -> str:
        return str(self.request.remote_ip)

    @property
    def is_backed_up(self) -> bool:
        """If so, it asks for its news itself when it has caught up."""
        stream = self.ws_connection and self.ws_connection.stream
        if not (stream and stream.writing() and self._sending):
            return False
        if not self._is_owed:
            self._is_owed = True
            self._sending.add_done_callback(self._catch_up)
        return True

    def send(self, message: bytes) -> None:
        try:
            self._sending = self.write_message(message)
        except websocket.WebSocketClosedError:
            return
        self._sending.add_done_callback(_overlook_failure)

    def part(self, why: Parting) -> None:
        self.close(4000, why)
        self.on_close()

    def _catch_up(self, _sent: object) -> None:
        self._is_owed = False
        if self.guest:
            self._room_host.tell(self.guest)


def _overlook_failure(sent: "asyncio.Future[None]") -> None:
    """A guest may go at any moment, and that is no error."""
    if not sent.cancelled():
        sent.exception()
