"""Accepts connections, as far as the limits and this computer allow."""

import asyncio
import selectors
import socket
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tornado.iostream import IOStream

from .._token_bucket import TokenBucket
from . import limits
from .fairness import FairQueue, FairStream

_ACCEPTS_AT_ONCE = 4
_PAUSE_SECONDS = 0.5


class Connections:
    """The open connections of one port. One past the limits is closed before anything is read."""

    def __init__(
        self,
        listener: socket.socket,
        queue: FairQueue,
        serve: Callable[[IOStream, tuple[Any, ...]], None],
        warn: Callable[[str], None],
    ) -> None:
        self._listener, self._serve, self._warn = listener, serve, warn
        self._loop, self._queue = asyncio.get_running_loop(), queue
        self._streams: list[FairStream] = []
        self._allowances: dict[str, TokenBucket] = {}
        self._pause: asyncio.TimerHandle | None = None
        _allow_more_files()
        self._listen()

    def close(self) -> None:
        if self._pause:
            self._pause.cancel()
        self._loop.remove_reader(self._listener)
        self._listener.close()
        for stream in self._streams:
            stream.close()

    def _listen(self) -> None:
        self._loop.add_reader(self._listener, self._accept)

    def _accept(self) -> None:
        self._streams = [each for each in self._streams if each.is_queued or not each.closed()]
        for _ in range(_ACCEPTS_AT_ONCE):
            try:
                connection, address = self._listener.accept()
            except (BlockingIOError, ConnectionError):
                return
            except OSError as error:
                # With no file left, the same connection would be offered again at once.
                self._loop.remove_reader(self._listener)
                self._pause = self._loop.call_later(_PAUSE_SECONDS, self._listen)
                self._warn(f"Nobody more can connect for now: {error.strerror}.")
                return
            if self._admits(connection, address[0]):
                self._streams.append(FairStream(connection, address[0], self._queue))
                self._serve(self._streams[-1], address)
            else:
                connection.close()

    def _admits(self, connection: socket.socket, address: str) -> bool:
        files = _max_files() - limits.SPARE_FILES
        capacity = min(_max_sockets(), files)
        # A new file gets the lowest number that is free, except on Windows.
        is_short_of_files = sys.platform != "win32" and connection.fileno() >= files
        if len(self._streams) >= capacity or is_short_of_files:
            self._warn(
                f"This computer can hold no more than these {len(self._streams)} connections."
            )
            return False
        if address == limits.PROXY:
            return True
        if len(self._allowances) > limits.CONNECTIONS:
            self._allowances.clear()
        fresh = TokenBucket(limits.CONNECTS_A_SECOND, limits.CONNECTS_AT_ONCE)
        held = Counter(stream.address for stream in self._streams)[address]
        has_room = held < min(limits.CONNECTIONS_AN_ADDRESS, capacity / 2)
        return has_room and self._allowances.setdefault(address, fresh).take()


def _max_sockets() -> int:
    uses_select = sys.platform == "win32" or issubclass(
        selectors.DefaultSelector, selectors.SelectSelector
    )
    return min(limits.CONNECTIONS, limits.MAX_SELECTED_SOCKETS if uses_select else sys.maxsize)


def _max_files() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if soft == resource.RLIM_INFINITY else soft


def _allow_more_files() -> None:
    """macOS starts a process with 256, which a year group would use up."""
    if _max_files() < (wanted := 2 * limits.CONNECTIONS):
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
