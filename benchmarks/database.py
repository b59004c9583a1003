"""Indexing against reading, and exploring a large database against a small one."""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from eigen_widget.analysis.database import Database
from eigen_widget.analysis.database.found import positions_of
from eigen_widget.record import Game, Tree, load_all
from eigen_widget.rules import Position, Turn

from .report import heading, row

TURNS = 40


def write_games(path: Path, games: int) -> None:
    """Random games, of which no two are the same. Their first actions meet, as real games' do."""
    rng = random.Random(0)
    with path.open("w") as file:
        for number in range(games):
            tree = Tree()
            tree.tags = {"Round": str(number), "Dark": f"Player {rng.randrange(50)}"}
            while tree.end.ply < TURNS and not (position := tree.end.position).winner:
                side, actions = position.side, []
                while position.side is side and not position.winner:
                    actions.append(rng.choice(position.legal_actions()))
                    position = position.play(actions[-1])
                tree.grow(tree.end, Turn(actions), position)
            tree.declared = "*" if tree.end.position.winner else rng.choice(["1-0", "0-1"])
            file.write(Game.from_tree(tree).dumps() + "\n")


def seconds_to_index(path: Path) -> float:
    started = time.perf_counter()
    Database(path, progress=False).close()
    return time.perf_counter() - started


def seconds_and_megabytes(path: Path) -> tuple[float, float]:
    """Indexing, in a process of its own, so that SQLite's memory counts too. Linux only."""

    script = (
        "import sys; from benchmarks.database import *; print(seconds_to_index(Path(sys.argv[1])))"
    )
    script += "; print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    words = subprocess.check_output([sys.executable, "-c", script, str(path)]).split()
    return float(words[0]), int(words[1]) / 1000


def milliseconds(database: Database, positions: list[Position]) -> float:
    started = time.perf_counter()
    for position in positions:
        database.explore(position)
    return 1000 * (time.perf_counter() - started) / len(positions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="the target is for 100,000")
    parser.add_argument("--small", type=int, default=1_000)
    options = parser.parse_args()
    heading("Database")
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.eigen"), Path(folder, "large.eigen")
        write_games(small, options.small)
        write_games(large, options.games)
        started = time.perf_counter()
        count = sum(1 for _ in load_all(large))
        reading = time.perf_counter() - started
        (_, least), (indexing, most) = seconds_and_megabytes(small), seconds_and_megabytes(large)
        measured = f"{indexing / reading:.2f} × ({count / indexing:,.0f} games a second)"
        row(f"Indexing {count:,} games, against reading", measured, "2 ×", indexing <= 2 * reading)
        sizes = f"{options.games:,} games against {options.small:,}"
        row(f"Peak memory, {sizes}", f"{most:.0f} MB to {least:.0f} MB", "flat", most < 1.5 * least)
        with Database(small) as few, Database(large) as many:
            lines = [list(positions_of(game.tree)) for game in few.find()[:20]]
            for what, positions in (
                ("through a game", [position for line in lines for position in line]),
                ("the first turn", [position for line in lines for position in line[:3]]),
            ):
                jobs = [partial(milliseconds, database, positions) for database in (few, many)]
                rounds = [[job() for job in jobs] for _ in range(7)]
                short, long = (statistics.median(times) for times in zip(*rounds, strict=True))
                measured = f"{long / short:.2f} × ({long:.2f} ms to {short:.2f} ms)"
                row(f"Exploring {what}, {sizes}", measured, "2 ×", long <= 2 * short)


if __name__ == "__main__":
    main()
