"""What a process of its own costs a player, and a class tournament in which five misbehave."""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from eigen_widget.matches import match, tournament
from eigen_widget.players import Player, ask
from eigen_widget.players.folders import load_players
from eigen_widget.rules import Position, Turn

from .report import heading, row

FIRST_TURN = "def player(position):\n    return next(position.legal_turns())\n"
GREEDY = "import eigen_widget as ew\ndef player(position):\n    return ew.greedy_player(position)\n"
ACCIDENTS = {
    "loops": "def player(position):\n    while True: print('thinking')\n",
    "exits": "import os\ndef player(position):\n    os._exit(1)\n",
    "crashes": "import ctypes\ndef player(position):\n    ctypes.memset(0, 0, 1)\n",
    "eats": "def player(position):\n    return [b'x' * 2**20 for _ in range(10**4)]\n",
    "imports": "import no_such_module\n",
}


def first_turn(position: Position) -> Turn:
    return next(position.legal_turns())


def milliseconds(player: Player, positions: list[Position]) -> float:
    started = time.perf_counter()
    for position in positions:
        ask(player, position)
    return 1000 * (time.perf_counter() - started) / len(positions)


def overhead(folder: Path, games: int) -> None:
    played = match("random", "random", games, progress=False).games
    positions = [node.position for game in played for node in game.main_line()[:-1]]
    (folder / "first.py").write_text(FIRST_TURN)
    program = load_players(folder)["first"]
    program(Position())
    runs = [[milliseconds(p, positions) for p in (first_turn, program)] for _ in range(5)]
    here, apart = map(median, zip(*runs, strict=True))
    measured = f"{apart - here:.2f} ms ({apart:.2f} against {here:.2f}; {len(positions):,} turns)"
    row("What a process of its own adds to a turn", measured, "≤ 2 ms", apart - here <= 2)


def class_tournament(folder: Path, students: int, processes: int, page: str | None) -> None:
    sources = {f"student{n:02}": GREEDY for n in range(1, students - len(ACCIDENTS) + 1)}
    for name, source in (sources | ACCIDENTS).items():
        (folder / f"{name}.py").write_text(source)
    started = time.perf_counter()
    bots = load_players(folder, megabytes=200)
    t = tournament(bots, games=2, seconds_per_turn=0.5, processes=processes, progress=True)
    seconds = time.perf_counter() - started
    forfeits = Counter(forfeit.player for forfeit in t.forfeits)
    others = sum(count for name, count in forfeits.items() if name not in ACCIDENTS)
    row(
        f"{students} programs, of which five misbehave, with processes={processes}",
        f"{len(t.games)} games in {seconds:.0f} s; the five forfeit {forfeits.total() - others}, "
        f"the others {others}",
        "it ends, and only the five forfeit",
        not t.interrupted and set(forfeits) == set(ACCIDENTS),
    )
    if page:
        t.save_html(page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=20)
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--page", help="save the tournament's page here")
    options = parser.parse_args()
    heading("Students' programs")
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as many:
        overhead(Path(one), options.students)
        class_tournament(Path(many), options.students, options.processes, options.page)


if __name__ == "__main__":
    main()
