"""Matches on two processes, the engine against MCTS, PettingZoo's steps, and a match's memory."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from eigen_widget.matches import match
from eigen_widget.players.levels import Engine
from eigen_widget.rules import Action, Position

from .report import heading, parts_parser, row

MCTS_TIME_ODDS = 10
ENGINE_SECONDS = 0.05


def scaled(count: int, scale: float) -> int:
    return max(2, round(count * scale))


def processes(scale: float) -> None:
    """The time of two processes includes starting them and loading the engine in each."""
    match(3, 3, games=2, progress=False)
    started = time.perf_counter()
    match(5, 4, games=scaled(10, scale), seed=1, progress=False)
    pace = (time.perf_counter() - started) / scaled(10, scale)
    games = scaled(round(60 / pace), scale)
    times, results = [], []
    for count in (1, 2):
        started = time.perf_counter()
        results.append(match(5, 4, games=games, processes=count, progress=False))
        times.append(time.perf_counter() - started)
    gain, same = times[0] / times[1], results[0] == results[1]
    measured = f"{gain:.2f} × ({games} games of levels 5 and 4; {times[0]:.0f} s on one)"
    row("A match on two processes", measured, "1.7 ×", gain >= 1.7)
    row("The same games on both", "yes" if same else "no", "yes", same)


class TimedMcts:
    """OpenSpiel's MCTS, with random rollouts and its solver, given some seconds for each turn."""

    name = "OpenSpiel's MCTS"

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        #: Seconds for a simulation, as last seen. The bot takes a count, not a time.
        self._pace = 0.002
        self.spent, self.turns, self.simulations = 0.0, 0, 0

    def __call__(self, position: Position) -> list[Action]:
        from open_spiel.python.algorithms import mcts

        from eigen_widget.learning.encoding import decode_action
        from eigen_widget.learning.openspiel_game import EigenstateGame

        game = EigenstateGame()
        state, actions = game.new_initial_state(position), list[Action]()
        rng = np.random.RandomState(np.random.randint(2**31))
        rollouts = mcts.RandomRolloutEvaluator(1, rng)
        self.turns += 1
        while not state.is_terminal() and state.position.side is position.side:
            # What earlier searches left over, or overspent, is carried forward.
            left = self.turns * self._seconds - self.spent
            count = max(2, round(left / (3 - len(actions)) / self._pace))
            started = time.perf_counter()
            root = mcts.MCTSBot(game, 2, count, rollouts, random_state=rng).mcts_search(state)
            elapsed = time.perf_counter() - started
            self._pace = (self._pace + elapsed / root.explore_count) / 2
            self.spent += elapsed
            self.simulations += root.explore_count
            actions.append(decode_action(root.best_child().action, position.side))
            state.apply_action(root.best_child().action)
        return actions


class TimedEngine:
    """The engine as a player that adds up the time that it takes."""

    name = "Engine"

    def __init__(self, seconds: float) -> None:
        self._engine = Engine(seconds=seconds)
        self._engine(Position())
        self.spent, self.turns = 0.0, 0

    def __call__(self, position: Position) -> Any:
        started = time.perf_counter()
        turn = self._engine(position)
        self.spent += time.perf_counter() - started
        self.turns += 1
        return turn


def against_mcts(scale: float) -> None:
    engine, bot = TimedEngine(ENGINE_SECONDS), TimedMcts(MCTS_TIME_ODDS * ENGINE_SECONDS)
    m = match(engine, bot, games=scaled(24, scale), progress=False)
    if m.forfeits:
        raise RuntimeError(m.forfeits[0].reason)
    low, high = m.interval
    measured = (
        f"{m.score:.0%} ({low:.0%} to {high:.0%}) of {len(m.games)} games; a turn took "
        f"{engine.spent / engine.turns:.3f} s against {bot.spent / bot.turns:.3f} s "
        f"({bot.simulations // bot.turns} simulations)"
    )
    row(
        "The engine against OpenSpiel's MCTS at ten times the time",
        measured,
        "95%",
        m.score >= 0.95,
    )


def steps_a_second(env: Any, steps: int) -> float:
    """Each step reads the observation and plays a random action of its mask."""
    rng, done, started = np.random.default_rng(0), 0, time.process_time()
    while done < steps:
        env.reset()
        for _ in env.agent_iter(steps - done):
            seen, _, terminated, truncated, _ = env.last()
            legal = np.flatnonzero(seen["action_mask"])
            env.step(None if terminated or truncated else int(legal[rng.integers(len(legal))]))
            done += 1
    return done / (time.process_time() - started)


def pettingzoo_steps(scale: float) -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from pettingzoo.classic.chess import chess

    from eigen_widget.learning.pettingzoo_env import env

    steps = scaled(3000, scale)
    # Chess is taken without its wrappers, which would only slow it.
    runs = [
        (steps_a_second(env(), steps), steps_a_second(chess.raw_env(), steps)) for _ in range(3)
    ]
    ours, theirs = map(max, zip(*runs, strict=True))
    measured = f"{ours / theirs:.1f} × ({ours:,.0f} a second to {theirs:,.0f})"
    row("PettingZoo steps, against its chess", measured, "2 ×", ours >= 2 * theirs)


# Linux carries ru_maxrss over from the parent process, so the peak is read from /proc.
MEMORY_SCRIPT = """
import pathlib, re, resource, sys
from eigen_widget.matches import match
match("greedy", "random", games=int(sys.argv[1]), path=sys.argv[2])
if (status := pathlib.Path("/proc/self/status")).exists():
    print(int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]) * 1024)
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def peak_megabytes(games: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "match.eigen")
        command = [sys.executable, "-c", MEMORY_SCRIPT, str(games), str(path)]
        return int(subprocess.check_output(command)) / 1e6


def memory(scale: float) -> None:
    games = scaled(1000, scale)
    few, many = peak_megabytes(games), peak_megabytes(10 * games)
    what = f"Peak memory of {10 * games:,} games written to disk, against {games:,}"
    row(what, f"{many / few:.2f} × ({many:.1f} MB to {few:.1f} MB)", "≤ 1.5 ×", many <= 1.5 * few)


PARTS: dict[str, Callable[[float], None]] = {
    "processes": processes,
    "mcts": against_mcts,
    "pettingzoo": pettingzoo_steps,
    "memory": memory,
}


def main() -> None:
    options = parts_parser(__doc__, PARTS).parse_args()
    heading("Research")
    for name in options.parts:
        PARTS[name](options.scale)


if __name__ == "__main__":
    main()
