"""The engine's speed: perft against C, threads, the solver, time limits and memory."""

import json
import random
import signal
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil

from eigen_widget import engine
from eigen_widget.engine.kernel.driver.job_memory import MAX_WORDS
from eigen_widget.players.levels import Level
from eigen_widget.rules import Position

from .baselines import c_perft
from .report import heading, parts_parser, row

DATA = Path(__file__).parent.parent / "tests" / "data"


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def game(seed: int) -> list[Position]:
    """The positions of a game of level 5 against itself, without the last."""
    rng, positions = random.Random(seed), [Position()]
    while not positions[-1].winner and len(positions) < 200:
        positions.append(positions[-1].play(Level(5)(positions[-1], rng=rng)))
    return positions[:-1]


def middlegames(count: int) -> list[Position]:
    return [game(seed)[4 + seed % 8] for seed in range(count)]


def perft(scale: float) -> None:
    cases = json.loads((DATA / "perft.json").read_text(encoding="utf-8"))
    work = [(Position.parse(case["position"]), case["counts"]) for case in cases]
    times = {engine.perft: 0.0, c_perft: 0.0}
    for position, counts in work:
        for count in times:
            if count(position, len(counts)) != counts[-1]:
                raise AssertionError(f"{count.__name__} miscounts {position}")
            repeats = range(max(1, round(5 * scale)))
            times[count] += min(timed(partial(count, position, len(counts))) for _ in repeats)
    ours, theirs = (sum(counts[-1] for _, counts in work) / each / 1e6 for each in times.values())
    measured = f"{ours / theirs:.2f} × ({ours:.0f} and {theirs:.0f} million leaves a second)"
    row("`perft` against C at `-O3 -march=native`", measured, "0.8 ×", ours >= 0.8 * theirs)


def threads(scale: float) -> None:
    positions, speeds = middlegames(max(1, round(8 * scale))), []
    for count in (1, 2):
        analyses = [engine.analyze(position, 1.0, threads=count) for position in positions]
        speeds.append(sum(a.nodes for a in analyses) / sum(a.seconds for a in analyses))
        depth = sum(analysis.depth for analysis in analyses) / len(analyses)
        row(
            f"Threads: {count}", f"{speeds[-1] / 1e6:.2f} million nodes a second, depth {depth:.1f}"
        )
    gain = speeds[1] / speeds[0]
    row("Two threads' nodes a second", f"{gain:.2f} ×", "1.6 ×", gain >= 1.6)
    pace = sum(timed(partial(Level(8), position)) for position in positions) / len(positions)
    row("A turn of level 8", f"{pace:.1f} s", "about 2 s", 1 <= pace <= 3)


def solver(scale: float) -> None:
    slowest, right = 0.0, 0
    cases = json.loads((DATA / "forced_wins.json").read_text(encoding="utf-8"))
    for case in cases:
        started = time.perf_counter()
        solution = engine.solve(case["position"], case["searched_turns"])
        slowest = max(slowest, time.perf_counter() - started)
        right += solution.status != "unknown" and solution.win_in == case["win_in"]
    measured = f"{right} of {len(cases)} right, the slowest in {slowest:.2f} s"
    row("`solve` on `forced_wins.json`", measured, "all, 1 s", right == len(cases) and slowest <= 1)
    games = [game(seed) for seed in range(max(2, round(40 * scale)))]
    for turns in (3, 4):
        # In each game, the winner's position this many turns before the end.
        ends = [positions[1 - 2 * turns] for positions in games if len(positions) >= 2 * turns]
        solutions = [engine.solve(position, turns, seconds=1.0) for position in ends]
        exact = sum(solution.win_in == turns for solution in solutions)
        shorter = sum(solution.status == "win" for solution in solutions) - exact
        unknown = sum(solution.status == "unknown" for solution in solutions)
        row(
            f"`solve` for 1 s, {turns} turns before the end of {len(ends)} games",
            f"{exact} wins in {turns}, {shorter} shorter, "
            f"{len(ends) - exact - shorter - unknown} no win, {unknown} unknown",
        )


def limits(scale: float) -> None:
    positions = middlegames(max(1, round(10 * scale)))
    for seconds in (0.01, 0.1, 0.5):
        searches = [partial(engine.analyze, p, seconds, lines=n) for p in positions for n in (1, 3)]
        overrun, allowed = max(map(timed, searches)) - seconds, max(0.02, 0.1 * seconds)
        measured, target = f"{overrun * 1e3:.1f} ms at worst", f"{allowed * 1e3:.0f} ms"
        row(f"Overrun of a limit of {seconds} s", measured, target, overrun <= allowed)
    # A shell starts background jobs with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    delay = timed(partial(engine.analyze, Position(), 60, threads=2)) - 0.5
    row("An answer after Ctrl-C", f"{delay * 1e3:.0f} ms", "1 s", delay <= 1)


def memory(scale: float) -> None:
    positions, sizes = game(0), []
    searches = max(10, round(1000 * scale))
    for count in (searches // 10, searches):
        for number in range(count):
            # The long ones take the largest table.
            limit = {"seconds": 0.3} if number % 100 == 0 else {"nodes": 10_000}
            engine.analyze(positions[number % len(positions)], **limit)
        sizes.append(psutil.Process().memory_info().rss / 2**20)
    growth = sizes[1] - sizes[0]
    row("The largest table of a search", f"{8 * MAX_WORDS // 2**20} MiB")
    measured = f"{growth:+.1f} MiB on {sizes[0]:.0f} MiB"
    row(f"Growth over {searches:,} searches", measured, "none (under 2 MiB)", growth < 2)


PARTS = {part.__name__: part for part in (perft, threads, solver, limits, memory)}


def main() -> None:
    options = parts_parser(__doc__, PARTS).parse_args()
    engine.prepare()
    heading("The engine")
    for part in options.parts:
        PARTS[part](options.scale)


if __name__ == "__main__":
    main()
