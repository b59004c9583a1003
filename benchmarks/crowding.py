"""How long a guest's action takes while one address does all that the limits let it.

Everything is on loopback, against a room that this program opens. The room has one core. The two
players and the crowd are a process each, on the other, where the players come first.
"""

import argparse
import asyncio
import contextlib
import json
import multiprocessing
import os
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException

import eigen_widget as ew
from eigen_widget.room import limits, page

from .report import heading, row
from .rooms import Guest, keep_to_core, run, script

MAX_RATIO, MAX_MS = 5, 50
SECONDS_BETWEEN_ACTIONS = 0.1
PAUSE = 1.1 / limits.MESSAGES_A_SECOND


async def drain(guest: Guest) -> None:
    async for message in guest.socket:
        guest.news |= json.loads(message)


@contextlib.asynccontextmanager
async def joined(link: str, address: str, number: int) -> AsyncIterator[Guest]:
    guest = await Guest(link, address).connect()
    await guest.say(type="name", name=f"Crowd {number}")
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(drain(guest))
        yield guest


async def comment(link: str, address: str, number: int) -> None:
    """A burst, and then as many as a guest may send. With a seat, it plays a turn to comment on."""
    async with joined(link, address, number) as guest:
        while True:
            text = f"{guest.count} ".ljust(500, "x")
            request = guest.ask(type="annotate", note="comment", text=text)
            if guest.actions == 0:
                request["command"] = {"type": "play", "actions": "c1-c2"}
            await guest.say(type="ask", request=request)
            await asyncio.sleep(PAUSE if guest.count > 5 else 0)


async def resign(link: str, address: str, number: int) -> None:
    async with joined(link, address, number) as guest:
        while True:
            side = guest.news["standing"].get("side", "dark")
            await guest.say(type="ask", request=guest.ask(type="resign", side=side))
            await guest.say(type="again")
            await asyncio.sleep(2 * PAUSE)


async def ping(link: str, address: str, _number: int) -> None:
    """Frames of the protocol's own, which are no messages."""
    guest = await Guest(link, address).connect()
    empty_pong = b"\x8a\x80\0\0\0\0"
    while not guest.socket.transport.is_closing():
        guest.socket.transport.write(100 * empty_pong)
        await asyncio.sleep(0.2)


async def reconnect(link: str, address: str, _number: int) -> None:
    guest = await Guest(link, address).connect()
    guest.socket.transport.abort()


async def fetch(link: str, address: str, _number: int) -> None:
    url = urlsplit(link)
    reader, writer = await asyncio.open_connection(url.hostname, url.port, local_addr=(address, 0))
    with contextlib.closing(writer):
        while True:
            writer.write(f"GET {url.path} HTTP/1.1\r\nHost: {url.netloc}\r\n\r\n".encode())
            await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(len(page.guests_page().plain))


Deed = Callable[[str, str, int], Awaitable[None]]
#: What the crowd does, and on which link.
CASES: dict[str, tuple[Deed, str]] = {
    "Comments on a seat's link": (comment, "dark"),
    "Comments on the watchers' link": (comment, "watch"),
    "Empty frames": (ping, "watch"),
    "Connecting again and again": (reconnect, "watch"),
    "Fetching the page": (fetch, "watch"),
    "Comments in a lobby": (comment, "lobby"),
    "Resigning and playing again in a lobby": (resign, "lobby"),
}


async def crowd(deed: Deed, link: str, address: str, count: int, seconds: float) -> None:
    async def keep_at_it(number: int) -> None:
        while True:
            with contextlib.suppress(OSError, EOFError, WebSocketException, ExceptionGroup):
                await deed(link, address, number)
            await asyncio.sleep(0.05)

    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*map(keep_at_it, range(count))), seconds)


async def players(links: list[str], seconds: float, pipe: Any) -> list[list[float]]:
    """The time from an action to the other screen: in quiet, and then in a crowd."""
    pair = [await Guest(link).connect() for link in links]
    for guest, name in zip(pair, ("Ada", "Bo"), strict=True):
        await guest.say(type="name", name=name)
        await guest.until(lambda guest=guest: guest.news["standing"]["name"])  # type: ignore[misc]
    await asyncio.gather(*(guest.sees(0) for guest in pair))
    game = enumerate(script(0, 1000), 1)
    times: list[list[float]] = [[], []]
    for found, duration in zip(times, (2, seconds), strict=True):
        until = time.monotonic() + duration
        while time.monotonic() < until:
            await asyncio.sleep(SECONDS_BETWEEN_ACTIONS)
            count, (position, action) = next(game)
            mover, other = pair if position.side is ew.Side.DARK else pair[::-1]
            started = time.monotonic()
            await mover.say(type="ask", request=mover.request(action))
            found.append(await other.sees(count) - started)
            await mover.sees(count)
        pipe.send("next")
    return times


def join_the_crowd() -> None:
    keep_to_core(1)
    with contextlib.suppress(AttributeError):
        os.nice(19)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--connections", type=int, default=limits.CONNECTIONS_AN_ADDRESS - 2)
    parser.add_argument("--seconds", type=float, default=8, help="for each case")
    parser.add_argument(
        "--address",
        default="127.0.0.2",
        choices=["127.0.0.1", "127.0.0.2"],
        help="the crowd's; the players have 127.0.0.1",
    )
    options, context = parser.parse_args(), multiprocessing.get_context("spawn")
    heading(f"An action beside {options.connections} connections from {options.address}")
    with (
        ProcessPoolExecutor(1, context, keep_to_core, (1,)) as playing,
        ProcessPoolExecutor(1, context, join_the_crowd) as crowding,
    ):
        for pool in (playing, crowding):
            pool.submit(int).result()
        keep_to_core(0)
        for what, (deed, name) in CASES.items():
            with tempfile.TemporaryDirectory() as folder:
                kind = ew.Lobby if name == "lobby" else ew.Room
                with kind(path=Path(folder, "games.eigen"), clock="60+0") as room_host:
                    room_host._repr_mimebundle_()
                    links = room_host.links if isinstance(room_host, ew.Room) else {}
                    if isinstance(room_host, ew.Lobby):
                        links = dict.fromkeys(("dark", "light", "lobby"), room_host.link)
                    ours, theirs = context.Pipe()
                    seats = [links["dark"], links["light"]]
                    timing = playing.submit(run, players, seats, options.seconds, theirs)
                    ours.poll(60)
                    work = crowd, deed, links[name], options.address, options.connections
                    crowding.submit(run, *work, options.seconds).result()
                    quiet, crowded = timing.result()
            usual, slow = 1000 * median(quiet), 1000 * quantiles(crowded, n=20)[-1]
            measured = (
                f"{1000 * median(crowded):.1f} ms against {usual:.1f}; 95% within {slow:.1f} ms, "
                f"and the slowest of {len(crowded)} {1000 * max(crowded):.1f} ms"
            )
            is_met = 1000 * max(crowded) <= max(MAX_RATIO * usual, MAX_MS)
            row(what, measured, f"{MAX_RATIO} × or {MAX_MS} ms", is_met)


if __name__ == "__main__":
    main()
