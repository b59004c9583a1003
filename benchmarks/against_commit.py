"""Plays the engine in this working tree against that of a git commit, at equal time.

Each engine answers through `ew.analyze` in a process of its own, and waits while the other thinks.
Games are played to the end, but in a tenth of the time while both engines agree that one side is
all but sure to win.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue

from eigen_widget.matches import match
from eigen_widget.rules import Position

from .report import heading, row
from .strength import described

ROOT = Path(__file__).parent.parent
SERVER = """
import json, sys, time, eigen_widget as ew
ew.analyze(ew.Position(), nodes=1000)
print(flush=True)
for line in sys.stdin:
    position, seconds = json.loads(line)
    started = time.perf_counter()
    line = ew.analyze(position, seconds=seconds).lines[0]
    print(json.dumps([str(line.turns[0]), line.score, time.perf_counter() - started]), flush=True)
"""
#: By now every piece of a game between engines is full.
MAX_TURNS = 120
#: While both engines give one side this chance, their time is divided by this.
SURE, HASTE = 0.97, 10

#: For each position that a turn led to: dark's chance, as its last two players saw it.
_opinions: dict[Position, tuple[float, ...]] = {}


class ProcessPlayer:
    """A player that asks whichever of its processes is free."""

    def __init__(self, servers: "list[subprocess.Popen[str]]") -> None:
        self._free: SimpleQueue[subprocess.Popen[str]] = SimpleQueue()
        for server in servers:
            self._free.put(server)
        self.seconds = 0.0
        self.taken: list[float] = []

    def __call__(self, position: Position) -> str:
        server = self._free.get()
        assert server.stdin
        assert server.stdout
        said = _opinions.pop(position, (0.5,))
        is_sure = min(said) >= SURE or max(said) <= 1 - SURE
        seconds = self.seconds / HASTE if is_sure else self.seconds
        print(json.dumps([str(position), seconds]), file=server.stdin, flush=True)
        turn, chance, taken = json.loads(server.stdout.readline())
        self._free.put(server)
        if not is_sure:
            self.taken.append(taken)
        _opinions[position.play(turn)] = said[-1], chance if position.side == "dark" else 1 - chance
        return str(turn)


def git(*arguments: str | Path) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True).strip()


def check_out(commit: str, folder: Path) -> Path:
    """Unpack the package of a commit into a folder."""
    archive = folder.with_suffix(".zip")
    git("archive", "-o", archive, commit, "eigen_widget")
    shutil.unpack_archive(archive, folder)
    return folder


@contextmanager
def served(folder: Path, processes: int) -> Iterator[ProcessPlayer]:
    command, pipe, servers = [sys.executable, "-c", SERVER], subprocess.PIPE, []
    environment = os.environ | {"PYTHONPATH": str(folder)}
    with ExitStack() as stack:
        for _ in range(processes):
            server = subprocess.Popen(
                command, cwd=folder, env=environment, stdin=pipe, stdout=pipe, text=True
            )
            servers.append(stack.enter_context(server))
            assert server.stdout
            server.stdout.readline()
        yield ProcessPlayer(servers)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.against_commit", description=__doc__
    )
    parser.add_argument("commit", nargs="?", default="HEAD")
    parser.add_argument("--seconds", type=float, nargs="+", default=[0.05], help="a turn")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--processes", type=int, default=2, help="games at a time")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the games, from which to resume")
    options = parser.parse_args()
    try:
        commit = git("rev-parse", "--short", "--verify", f"{options.commit}^{{commit}}")
    except subprocess.CalledProcessError:
        parser.error(f"{options.commit} is not a commit of this repository")
    heading(f"Against the engine of {commit}")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        pool = stack.enter_context(ThreadPoolExecutor(options.processes))
        ours, theirs = (
            stack.enter_context(served(source, options.processes))
            for source in (ROOT, check_out(commit, folder / "commit"))
        )
        for seconds in options.seconds:
            for player in (ours, theirs):
                player.seconds, player.taken = seconds, []
            result = match(
                ours,
                theirs,
                options.games,
                options.seed,
                pool,
                path=(options.keep or folder) / f"{seconds:g}-seconds.eigen",
                max_turns=MAX_TURNS,
                names=("Working tree", commit),
                progress=False,
                seed_globals=False,
            )
            if result.forfeits:
                raise AssertionError(result.forfeits[0])
            low, high = result.elo_interval
            measured = f"{result.elo:+.0f} Elo ({low:+.0f} to {high:+.0f}), {described(result)}"
            row(f"At {seconds:g} s a turn", measured)
            means = [sum(each.taken) / max(1, len(each.taken)) for each in (ours, theirs)]
            row("The mean time that each took", "{:.4f} s and {:.4f} s".format(*means))


if __name__ == "__main__":
    main()
