"""Shares the server's one thread among addresses, so that no flood keeps another guest waiting."""

import asyncio
import heapq
import selectors
import socket
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Hashable
from weakref import WeakValueDictionary

from tornado.iostream import IOStream

from . import limits

#: A WebSocket frame's head, length, mask and payload.
_READS_A_TURN = 4
_SOCKETS_A_PASS = 12
#: The turns that anyone has had count for half after this long.
_HALF_LIFE_SECONDS = 5


class FairQueue:
    """A queue that lets one message through in each pass of the event loop.

    Next is the address that has lately had the fewest turns, and of its lanes the one that has. So
    a guest waits for one message of a flood, and not for the whole of it.
    """

    def __init__(self) -> None:
        self._waiting: dict[str, dict[Hashable, deque[asyncio.Future[None]]]] = {}
        self._turns: defaultdict[Hashable, float] = defaultdict(float)
        self._halved_at = time.monotonic()
        self._is_busy = False
        #: By file number.
        self.streams: WeakValueDictionary[int, FairStream] = WeakValueDictionary()

    def turns_of(self, file: int) -> tuple[float, float]:
        """Those of a connection's address, and of its lane."""
        if not (stream := self.streams.get(file)):
            return 0, 0
        return self._turns[stream.address], self._turns[stream.address, stream.lane]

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
    """A connection that waits in the queue with each request and frame that it reads."""

    def __init__(self, connection: socket.socket, address: str, queue: FairQueue) -> None:
        super().__init__(connection, max_buffer_size=16 * limits.HEADER_BYTES)
        self.address, self._queue = address, queue
        #: A guest who plays has a lane of its own. All others of an address share one.
        self.lane: Hashable = None
        self.is_queued = False
        self._reads = 0
        queue.streams[connection.fileno()] = self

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
            await self._queue.take_turn(self.address, self.lane)
        finally:
            self.is_queued = False
        return data


class FairSelector(selectors.DefaultSelector):
    """Gives the event loop a few of the ready sockets, those with the fewest turns first."""

    def __init__(self, queue: FairQueue) -> None:
        super().__init__()
        self._queue = queue

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        ready = super().select(timeout)
        if len(ready) <= _SOCKETS_A_PASS:
            return ready
        return heapq.nsmallest(_SOCKETS_A_PASS, ready, lambda e: self._queue.turns_of(e[0].fd))
