"""A class on loopback. The room has one core, and its guests are another process."""

import argparse
import asyncio
import contextlib
import json
import multiprocessing
import os
import random
import secrets
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import median, quantiles
from threading import Thread
from typing import Any

import psutil
from tornado import httpserver, netutil, web, websocket
from websockets.asyncio.client import ClientConnection, connect

import eigen_widget as ew
from eigen_widget.room import page

from .report import heading, row

MAX_MS, MAX_MEGABYTES = 20, 1
#: Each game has an action this often, which is far faster than people play.
SECONDS_BETWEEN_ACTIONS = 0.5


class Guest:
    """A scripted guest, which talks to a room as a page would."""

    def __init__(self, link: str, address: str = "127.0.0.1") -> None:
        self.address = address
        self.url, self.secret = f"{link.replace('http', 'ws', 1)}/socket", secrets.token_hex(16)
        self.news: dict[str, Any] = {}
        self.count = 0

    async def connect(self) -> "Guest":
        self.socket: ClientConnection = await connect(
            self.url, proxy=None, compression=None, local_addr=(self.address, 0)
        )
        self.news = {}
        await self.say(type="hello", secret=self.secret)
        await self.until(lambda: "standing" in self.news)
        return self

    async def say(self, **message: Any) -> None:
        await self.socket.send(json.dumps(message))

    async def until(self, condition: Callable[[], object]) -> float:
        while not condition():
            self.news |= json.loads(await self.socket.recv())
        return time.monotonic()

    @property
    def actions(self) -> int:
        """The actions of the game so far, or -1 with no game."""
        if "snapshot" not in self.news:
            return -1
        nodes = self.news["snapshot"]["nodes"] | self.news["state"]["changes"]
        return sum(len(node["turn"].split()) for node in nodes.values())

    async def sees(self, actions: int) -> float:
        return await self.until(lambda: self.actions == actions)

    def request(self, action: ew.Action) -> dict[str, Any]:
        return self.ask(type="play", actions=str(action))

    def ask(self, **command: Any) -> dict[str, Any]:
        self.count += 1
        node, step = self.news["state"]["live"] if "state" in self.news else (0, 0)
        stamp = {"client": "page", "id": self.count, "seen": self.count, "jumps": 0}
        game = self.news["snapshot"]["game"] if "snapshot" in self.news else ""
        where = {"game": game, "at": {"node": node, "step": step}}
        return {**stamp, **where, "command": command}


def script(seed: int, count: int) -> Iterator[tuple[ew.Position, ew.Action]]:
    rng, position = random.Random(seed), ew.Position()
    for _ in range(count):
        action = rng.choice([a for a in position.legal_actions() if not position.play(a).winner])
        yield position, action
        position = position.play(action)


async def echo_times(url: str, count: int) -> list[float]:
    times = []
    async with connect(url, proxy=None, compression=None) as socket:
        for _ in range(count):
            await asyncio.sleep(0.01)
            started = time.monotonic()
            await socket.send("x" * 200)
            await socket.recv()
            times.append(time.monotonic() - started)
    return times


async def pair_up(link: str, games: int) -> list[dict[ew.Side, Guest]]:
    pairs = []
    for number in range(games):
        pair = {side: await Guest(link).connect() for side in ew.Side}
        for side, guest in pair.items():
            await guest.say(type="name", name=f"{side} {number}")
            await guest.until(lambda guest=guest: guest.news["standing"]["name"])  # type: ignore[misc]
        await asyncio.gather(*(guest.sees(0) for guest in pair.values()))
        pairs.append(pair)
    return pairs


async def play(pair: dict[ew.Side, Guest], seed: int, actions: int, *, drops: bool) -> list[float]:
    rng, times = random.Random(seed), []
    for count, (position, action) in enumerate(script(seed, actions)):
        mover, other = pair[position.side], pair[position.side.opponent]
        await asyncio.sleep(rng.uniform(0, 2 * SECONDS_BETWEEN_ACTIONS) * (not drops))
        request, started = mover.request(action), time.monotonic()
        if drops:
            # Before it is sent, as it is sent, or once it has been carried out.
            if (when := rng.randrange(3)) > 0:
                await mover.say(type="ask", request=request)
            if when == 2:
                await other.sees(count + 1)
            mover.socket.transport.abort()
            await mover.connect()
        await mover.say(type="ask", request=request)
        times.append(await other.sees(count + 1) - started)
        await mover.sees(count + 1)
    return times


async def lobby_guests(link: str, echo: str, games: int, actions: int, drops: bool) -> Any:
    host = psutil.Process().parent()
    assert host
    before = host.memory_info().rss
    pairs = await pair_up(link, games)
    plays = (play(pair, seed, actions, drops=drops) for seed, pair in enumerate(pairs))
    echoes, *times = await asyncio.gather(echo_times(echo, 200), *plays)
    return [t for each in times for t in each], echoes, host.memory_info().rss - before


async def voters(link: str, count: int, rounds: int, pipe: Any) -> Any:
    host = psutil.Process().parent()
    assert host
    before = host.memory_info().rss
    guests = [await Guest(link).connect() for _ in range(count)]
    rng, votes, arrivals = random.Random(0), [], []

    async def vote(guest: Guest, position: ew.Position) -> float:
        await asyncio.sleep(rng.uniform(0, 2))
        action, started = str(rng.choice(position.legal_actions())), time.monotonic()
        await guest.say(type="vote", action=action, position=str(position))
        return await guest.until(lambda: guest.news["standing"].get("vote") == action) - started

    position = ew.Position()
    for done in range(rounds):
        votes += await asyncio.gather(*(vote(guest, position) for guest in guests))
        await asyncio.gather(
            *(g.until(lambda g=g: g.news["poll"]["voted"] == count) for g in guests)  # type: ignore[misc]
        )
        seen = [asyncio.create_task(guest.sees(done + 1)) for guest in guests]
        await asyncio.sleep(0.1)
        pipe.send("close")
        times = await asyncio.gather(*seen)
        closed_at, position = pipe.recv()
        arrivals += [at - closed_at for at in times]
    pipe.send(None)
    return votes, arrivals, host.memory_info().rss - before


def run(work: Callable[..., Any], *arguments: Any) -> Any:
    return asyncio.run(work(*arguments))


class Echo(websocket.WebSocketHandler):
    """A socket that sends back each message, as a peer for the room."""

    def open(self, *_arguments: str, **_named: str) -> None:
        self.set_nodelay(True)

    def on_message(self, message: str | bytes) -> None:
        self.write_message(message)


def start_echo() -> str:
    """The same library in the same process, with nothing behind it."""
    sockets = netutil.bind_sockets(0, "127.0.0.1")

    async def serve() -> None:
        httpserver.HTTPServer(web.Application([("/", Echo)])).add_sockets(sockets)
        await asyncio.Event().wait()

    Thread(target=asyncio.run, args=(serve(),), daemon=True).start()
    return f"ws://127.0.0.1:{sockets[0].getsockname()[1]}/"


def keep_to_core(index: int) -> None:
    with contextlib.suppress(AttributeError):
        os.sched_setaffinity(0, {index % (os.cpu_count() or 1)})


def time_row(what: str, times: list[float], echo: float) -> None:
    typical, slow = 1000 * median(times), 1000 * quantiles(times, n=20)[-1]
    measured = f"{typical:.1f} ms, {typical / echo:.1f} × an echo; 95% within {slow:.1f} ms"
    row(what, measured, f"2 × or {MAX_MS} ms", slow <= max(2 * echo, MAX_MS))


def memory_row(what: str, grown: int, guests: int) -> None:
    each = grown / guests / 1e6
    row(what, f"{each:.2f} MB", f"{MAX_MEGABYTES} MB", each <= MAX_MEGABYTES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--voters", type=int, default=200)
    parser.add_argument("--actions", type=int, default=20, help="in each game")
    options = parser.parse_args()
    games, actions, context = options.games, options.actions, multiprocessing.get_context("spawn")
    heading("Rooms")
    with ProcessPoolExecutor(1, context, keep_to_core, (1,)) as guests:
        guests.submit(int).result()
        keep_to_core(0)
        echo_url = start_echo()
        page.guests_page()
        with ew.Lobby() as lobby:
            lobby._repr_mimebundle_()
            work = lobby_guests, lobby.link, echo_url, games, actions, False
            times, echoes, grown = guests.submit(run, *work).result()
        echo = 1000 * median(echoes)
        row("A bare echo", f"{echo:.2f} ms")
        time_row(f"An action to the other screen, in {games} games", times, echo)
        memory_row("Memory for each of their guests", grown, 2 * games)

        with ew.Room(dark="class", light="class") as room:
            room._repr_mimebundle_()
            ours, theirs = context.Pipe()
            voting = guests.submit(run, voters, room.links["dark"], options.voters, 3, theirs)
            while ours.recv():
                closed_at = time.monotonic()
                room.close_vote()
                ours.send((closed_at, room.position))
            votes, arrivals, grown = voting.result()
        time_row(f"A vote to its receipt, among {options.voters} voters", votes, echo)
        time_row("The chosen action to each voter", arrivals, echo)
        memory_row("Memory for each voter", grown, options.voters)

        with ew.Lobby() as lobby:
            guests.submit(run, lobby_guests, lobby.link, echo_url, games, actions, True).result()
        wrong = sum(
            [action for node in game.nodes() for action in node.turn]
            != [action for _, action in script(seed, actions)]
            for seed, game in enumerate(lobby.games)
        )
        what = f"Games with a lost or doubled action, over {games * actions:,} reconnections"
        row(what, f"{wrong} of {len(lobby.games)}", "0", not wrong)


if __name__ == "__main__":
    main()
