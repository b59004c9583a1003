"""The rules, start-up and sizes, against python-chess and anywidget."""

import compileall
import random
import subprocess
import sys
import time
from importlib.resources import files

import chess
import chess.svg

import eigen_widget as ew

from .report import heading, row

ROUNDS = 7
STEPS = 30_000


def our_rate(rng: random.Random) -> float:
    began, position = time.perf_counter(), ew.Position()
    for _ in range(STEPS):
        actions = position.legal_actions()
        position = position.play(rng.choice(actions)) if actions else ew.Position()
    return STEPS / (time.perf_counter() - began)


def chess_rate(rng: random.Random) -> float:
    began, board = time.perf_counter(), chess.Board()
    for _ in range(STEPS):
        moves = list(board.legal_moves)
        if moves and board.ply() < 200:
            board.push(rng.choice(moves))
        else:
            board.reset()
    return STEPS / (time.perf_counter() - began)


def seconds_in_a_new_process(code: str) -> float:
    timed = f"import time; t = time.perf_counter(); {code}; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", timed]))


def best_start_ups(ours: str, theirs: str, rounds: int) -> list[float]:
    """The best time of each of two programs, which take turns in new processes."""
    # The peer has the bytecode that pip wrote, so this package gets the same.
    compileall.compile_dir(ew.__path__[0], quiet=1)
    runs = [[seconds_in_a_new_process(code) for code in (ours, theirs)] for _ in range(rounds)]
    return [min(times) for times in zip(*runs, strict=True)]


def main() -> None:
    heading(f"Rules, start-up and sizes, best of {ROUNDS}")
    rng = random.Random(0)
    ours, theirs = map(
        max, zip(*[(our_rate(rng), chess_rate(rng)) for _ in range(ROUNDS)], strict=True)
    )
    measured = f"{ours / theirs:.1f} × python-chess ({ours:,.0f} against {theirs:,.0f} a second)"
    row("Random play", measured, "at least 2 ×", ours >= 2 * theirs)

    first_board = "import eigen_widget; eigen_widget.Board()"
    ours, theirs = best_start_ups(first_board, "import anywidget", ROUNDS)
    measured = f"{ours / theirs:.2f} × `import anywidget` ({ours:.2f} s against {theirs:.2f} s)"
    row("Import and a first `Board()`", measured, "at most 1.5 ×", ours <= 1.5 * theirs)

    static = files("eigen_widget") / "static"
    size = len((static / "board.js").read_bytes())
    row("The bundle, script and styles", f"{size / 1000:.0f} kB", "at most 130 kB", size <= 130_000)

    ours, theirs = len(ew.diagram(ew.Position()).svg()), len(chess.svg.board(chess.Board()))
    measured = f"{ours / 1000:.1f} kB (python-chess: {theirs / 1000:.0f} kB)"
    row("An SVG diagram of twelve pieces", measured, "under 15 kB", ours < 15_000)


if __name__ == "__main__":
    main()
