"""Candidates, a home-made search, a dataset's memory, batched steps, and random starts."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from eigen_widget.engine import analyze
from eigen_widget.engine.toolkit import candidates
from eigen_widget.learning.batch_env import BatchEnv
from eigen_widget.learning.search import Search
from eigen_widget.matches import match
from eigen_widget.rules import Position
from eigen_widget.rules.starts import random_start

from .report import heading, parts_parser, row
from .research import scaled, steps_a_second

GAMES_AT_ONCE = 1024
#: The first has a like board and number of actions, and the second has rules as simple.
PGX_GAMES = "gardner_chess", "othello"
PGX_SCRIPT = Path(__file__).parent / "baselines" / "pgx_steps.py"


def seconds_for(work: Callable[[Position], object], positions: list[Position]) -> float:
    started = time.process_time()
    for position in positions:
        work(position)
    return (time.process_time() - started) / len(positions)


def likely_turns(options: argparse.Namespace) -> None:
    games = match(5, 5, games=scaled(20, options.scale), progress=False).games
    # The opening has the most turns to list: 50,000 to 100,000.
    early = [node.position for game in games for node in game.main_line()[:4]]
    candidates(Position())
    ours = min(seconds_for(candidates, early) for _ in range(5))
    listing = seconds_for(lambda position: list(position.legal_turns()), early)
    measured = f"{listing / ours:,.0f} × ({ours * 1e6:.0f} µs to {listing * 1e3:.0f} ms)"
    row("20 candidates, against listing every turn", measured, "1,000 ×", listing >= 1000 * ours)

    positions = [node.position for game in games for node in game.main_line()[:-1]]
    pairs = [(analyze(p, nodes=20_000).lines[0].turns[0], candidates(p)) for p in positions]
    moves = statistics.mean(best.move in [turn.move for turn in turns] for best, turns in pairs)
    whole = statistics.mean(best in turns for best, turns in pairs)
    measured = f"its move {moves:.0%}, its whole turn {whole:.0%}, of {len(pairs)} positions"
    row("The engine's choice at 20,000 nodes is among the 20", measured)


def pieces(position: Position) -> int:
    return len(position.pieces(position.side)) - len(position.pieces(position.side.opponent))


def search(options: argparse.Namespace) -> None:
    """The policy alone is a fair player, so the count is also tried against no evaluation."""
    games = scaled(400, options.scale)
    for name, opponent in (("the greedy player", "greedy"), ("no evaluation", Search(lambda _: 0))):
        m = match(Search(pieces), opponent, games=games, progress=False)
        measured = "{:.1%} ({:.1%} to {:.1%})".format(m.score, *m.interval) + f" of {games} games"
        target = ("80%", m.score >= 0.8) if opponent == "greedy" else ("", None)
        row(f"A search that counts pieces, against {name}", measured, *target)


READ_IN_BATCHES = """
import sys, tracemalloc
from eigen_widget.learning.datasets import dataset
next(dataset(sys.argv[1], batch_size=1))
tracemalloc.start()
print(sum(len(batch["actions"]) for batch in dataset(sys.argv[1], batch_size=512)))
print(tracemalloc.get_traced_memory()[1])
"""


def memory(options: argparse.Namespace) -> None:
    games, peaks = max(30, scaled(200, options.scale)), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.eigen")
        match("greedy", "greedy", games=games, progress=False).save(path)
        text = path.read_bytes()
        for copies in (1, 10):
            path.write_bytes(text * copies)
            command = [sys.executable, "-c", READ_IN_BATCHES, str(path)]
            rows, peak = map(int, subprocess.check_output(command).split())
            peaks.append(peak / 1e6)
    few, many = peaks
    what = f"Peak allocation for {10 * games:,} games ({rows:,} rows) in batches, against {games:,}"
    row(what, f"{many / few:.2f} × ({many:.1f} MB to {few:.1f} MB)", "≤ 1.5 ×", many <= 1.5 * few)


def batched_pace(steps: int) -> float:
    env, started = BatchEnv(GAMES_AT_ONCE, seed=0), time.process_time()
    for _ in range(steps):
        env.step(env.random_actions())
    return len(env) * steps / (time.process_time() - started)


def steps(options: argparse.Namespace) -> None:
    from eigen_widget.learning.pettingzoo_env import env

    count = scaled(1000, options.scale)
    runs = [(batched_pace(count), steps_a_second(env(), 10 * count)) for _ in range(3)]
    ours, single = np.max(runs, axis=0)
    measured = f"{ours / single:.0f} × ({ours:,.0f} a second to {single:,.0f})"
    row("BatchEnv's random steps, against PettingZoo's", measured, "25 ×", ours >= 25 * single)
    for game in PGX_GAMES if options.pgx else ():
        sizes = GAMES_AT_ONCE, scaled(30, options.scale)
        command = [options.pgx, str(PGX_SCRIPT), game, *map(str, sizes)]
        pace, version = subprocess.check_output(command, text=True).split()
        measured = f"{ours / float(pace):.1f} × ({ours:,.0f} a second to {float(pace):,.0f})"
        row(f"The same, against `{game}` in pgx {version} on the CPU", measured)


def starts(options: argparse.Namespace) -> None:
    count, nodes = scaled(200, options.scale), 100_000
    usual = analyze(Position(), nodes=nodes).score
    scores = [analyze(random_start(seed), nodes=nodes).score for seed in range(count)]
    spread = "least {:.0%}, median {:.0%}, most {:.0%}".format(*np.quantile(scores, [0, 0.5, 1]))
    row(f"Dark's chance in {count} random starts", f"{spread}; the usual start {usual:.0%}")


PARTS = {
    "candidates": likely_turns,
    "search": search,
    "memory": memory,
    "steps": steps,
    "starts": starts,
}


def main() -> None:
    parser = parts_parser(__doc__, PARTS)
    parser.add_argument("--pgx", metavar="PYTHON", help="a Python that has pgx, to compare with")
    options = parser.parse_args()
    heading("Build your own")
    for name in options.parts:
        PARTS[name](options)


if __name__ == "__main__":
    main()
