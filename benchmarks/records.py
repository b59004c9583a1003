"""Reading records, against python-chess reading PGN; reading and editing at ten times the size."""

import argparse
import gc
import io
import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import chess
import chess.pgn

from eigen_widget.matches import match
from eigen_widget.record import Game, Study, load_all, loads
from eigen_widget.rules import Position
from eigen_widget.widgets.board import Board

from .report import heading, row

# Ten times the size may cost this much more and still count as linear.
LINEAR = 13
SHUFFLE = ("c1-d1", "c6-d6", "d1-c1", "d6-c6")


def seconds(*jobs: Callable[[], object], repeats: int = 5) -> list[float]:
    """Each job's least CPU time. They take turns, so that a slow spell hits them all."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for number, job in enumerate(jobs):
            gc.collect()
            started = time.process_time()
            job()
            best[number] = min(best[number], time.process_time() - started)
    return best


def peak_bytes(job: Callable[[], object]) -> int:
    gc.collect()
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def random_pgn(games: int) -> tuple[str, int]:
    """Games of up to 80 random moves, and the number of moves in them."""
    rng, records, moves = random.Random(0), [], 0
    for _ in range(games):
        board = chess.Board()
        while board.ply() < 80 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        records.append(str(chess.pgn.Game.from_board(board)))
        moves += board.ply()
    return "\n\n".join(records), moves


def read_pgn(text: str) -> None:
    file = io.StringIO(text)
    while chess.pgn.read_game(file):
        pass


def count_actions(path: Path) -> int:
    return sum(len(node.turn) for game in load_all(path) for node in game.nodes())


def against_python_chess(path: Path, games: int) -> None:
    pgn, moves = random_pgn(games)
    ours, theirs = seconds(lambda: count_actions(path), lambda: read_pgn(pgn))
    rate, peer = count_actions(path) / ours, moves / theirs
    measured = f"{rate / peer:.1f} × ({rate:,.0f} actions a second to {peer:,.0f} moves)"
    row("Reading, against python-chess", measured, "1 ×", rate >= peer)


def scaling(what: str, small: Callable[[], object], large: Callable[[], object]) -> None:
    short, long = seconds(small, large, repeats=3)
    slower, bigger = long / short, peak_bytes(large) / peak_bytes(small)
    measured = f"time {slower:.1f} ×, memory {bigger:.1f} ×"
    row(f"Ten times {what}", measured, f"linear (≤ {LINEAR} ×)", max(slower, bigger) <= LINEAR)


def long_game(turns: int) -> str:
    movetext = (f"{n // 2 + 1}. {SHUFFLE[n % 4]} {{Turn {n}.}}" for n in range(turns))
    return '[Position "a1:* b1:* c1:* / a6:* b6:* c6:* / dark move"]\n' + "\n".join(movetext)


def wide_game(variations: int) -> str:
    first, *others = islice(Position().legal_turns(), variations)
    return f"1. {first}\n" + "\n".join(f"(1. {turn})" for turn in others)


def add_variations(count: int) -> None:
    root = Game().root
    for turn in islice(Position().legal_turns(), count):
        root.play(turn)


def annotate(game: Game) -> None:
    game = game.copy()
    for node in game.main_line():
        node.comment = "Another comment."


def add_chapters(count: int) -> None:
    study = Study([Game()])
    board = Board(study)
    for _ in range(count):
        study.add("1. c1-c2 c2:NE d1:NN")
    board.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="games in the smaller file")
    games = parser.parse_args().games
    heading("Records")
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.eigen"), Path(folder, "large.eigen")
        match("random", "random", games, path=small, progress=False)
        large.write_bytes(small.read_bytes() * 10)
        against_python_chess(small, games)
        scaling("the games", lambda: count_actions(small), lambda: count_actions(large))
    short, long = long_game(30 * games), long_game(300 * games)
    scaling("the turns, each with a comment", lambda: loads(short), lambda: loads(long))
    narrow, wide = wide_game(20 * games), wide_game(200 * games)
    scaling("the variations of one turn", lambda: loads(narrow), lambda: loads(wide))
    few = 5 * games
    scaling("the variations added", lambda: add_variations(few), lambda: add_variations(10 * few))
    brief, lengthy = loads(long_game(10 * games)), loads(long_game(100 * games))
    scaling("the turns annotated", lambda: annotate(brief), lambda: annotate(lengthy))
    scaling("the chapters added on a board", lambda: add_chapters(50), lambda: add_chapters(500))


if __name__ == "__main__":
    main()
