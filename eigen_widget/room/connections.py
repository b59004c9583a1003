"""Accepts connections within the limits, and shares the server's time fairly among them."""

import asyncio
import selectors
import socket
import sys
import time
from collections import Counter, defaultdict, deque
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Any

from tornado.iostream import IOStream

from . import limits

#: Behind a proxy every guest has this address, so no limit for one address is held against it.
_PROXY = "127.0.0.1"
#: A WebSocket frame's head, length, mask and payload.
_READS_A_TURN = 4
_ACCEPTS_AT_ONCE = 8
_PAUSE_SECONDS = 0.5
#: The turns that anyone has had count for half after this long.
_HALF_LIFE_SECONDS = 5


class Turnstile:
    """Lets one message through in each pass of the event loop.

    Next is the address that has lately had the fewest turns, and of its lanes the one that has. So
    a guest waits for one message of a flood, and not for the whole of it.
    """

    def __init__(self) -> None:
        self._waiting: dict[str, dict[Hashable, deque[asyncio.Future[None]]]] = {}
        self._turns: defaultdict[Hashable, float] = defaultdict(float)
        self._halved_at = time.monotonic()
        self._is_busy = False

    async def take_turn(self, address: str, lane: Hashable) -> None:
        if not self._is_busy:
            self._count(address, lane)
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(address, {}).setdefault(lane, deque()).append(turn)
        await turn

    def _count(self, address: str, lane: Hashable) -> None:
        if (now := time.monotonic()) - self._halved_at > _HALF_LIFE_SECONDS:
            halves = {key: turns / 2 for key, turns in self._turns.items() if turns > 1}
            self._turns, self._halved_at = defaultdict(float, halves), now
        self._turns[address] += 1
        self._turns[address, lane] += 1
        self._is_busy = True
        asyncio.get_running_loop().call_soon(self._let_next_through)

    def _let_next_through(self) -> None:
        if not self._waiting:
            self._is_busy = False
            return
        address = min(self._waiting, key=self._turns.__getitem__)
        lanes = self._waiting[address]
        lane = min(lanes, key=lambda lane: self._turns[address, lane])
        turn = lanes[lane].popleft()
        if not lanes[lane]:
            del lanes[lane]
        if not lanes:
            del self._waiting[address]
        if not turn.cancelled():
            turn.set_result(None)
        self._count(address, lane)


class FairStream(IOStream):
    """A connection that waits at the turnstile with each request and frame that it reads."""

    def __init__(self, connection: socket.socket, address: str, turnstile: Turnstile) -> None:
        super().__init__(connection, max_buffer_size=16 * limits.HEADER_BYTES)
        self.address, self._turnstile = address, turnstile
        #: A guest who plays has a lane of its own. All others of an address share one.
        self.lane: Hashable = None
        self.is_queued = False
        self._reads = 0

    def read_until_regex(self, regex: bytes, max_bytes: int | None = None) -> Awaitable[bytes]:
        return self._in_turn(super().read_until_regex(regex, max_bytes))

    def read_bytes(self, num_bytes: int, partial: bool = False) -> Awaitable[bytes]:
        reading = super().read_bytes(num_bytes, partial)
        self._reads += 1
        return reading if self._reads % _READS_A_TURN else self._in_turn(reading)

    async def _in_turn(self, reading: Awaitable[bytes]) -> bytes:
        data = await reading
        self.is_queued = True
        try:
            await self._turnstile.take_turn(self.address, self.lane)
        finally:
            self.is_queued = False
        return data


class Connections:
    """The open connections of one port. One past the limits is closed before anything is read."""

    def __init__(
        self,
        listener: socket.socket,
        serve: Callable[[IOStream, tuple[Any, ...]], None],
        warn: Callable[[str], None],
    ) -> None:
        self._listener, self._serve, self._warn = listener, serve, warn
        self._loop, self._turnstile = asyncio.get_running_loop(), Turnstile()
        self._streams: list[FairStream] = []
        self._allowances: dict[str, limits.Allowance] = {}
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
                self._streams.append(FairStream(connection, address[0], self._turnstile))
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
        if address == _PROXY:
            return True
        if len(self._allowances) > limits.CONNECTIONS:
            self._allowances.clear()
        fresh = limits.Allowance(limits.CONNECTS_A_SECOND, limits.CONNECTS_AT_ONCE)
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
