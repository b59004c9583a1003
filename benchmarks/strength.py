"""The engine's strength, by matches from random openings with the colours swapped.

The parts `levels` and `calibration` are limited by nodes, so they give the same figures anywhere.
They take long, and run only when named.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import dataclass

from eigen_widget import engine
from eigen_widget.matches import match
from eigen_widget.matches.results import MatchResult
from eigen_widget.players.levels import Engine, Level
from eigen_widget.players.resolve import PlayerLike
from eigen_widget.rules import Position, Side

from .baselines import Sparring
from .report import heading, row

#: Games of each level against the one below.
LEVEL_GAMES = {2: 200, 3: 200, 4: 200, 5: 200, 6: 100, 7: 40, 8: 10}
CALIBRATION_GAMES, CALIBRATION_NODES = 3000, 4000
#: Games from this seed on played no part in fitting the weights or the chances.
CALIBRATION_SEED = 100_000
MOST_TURNS = 200


@dataclass(frozen=True)
class Options:
    scale: float
    processes: int
    seconds: float
    seed: int

    def play(
        self, first: PlayerLike, second: PlayerLike, games: int, alone: bool = False
    ) -> MatchResult:
        games, processes = 2 * max(1, round(games * self.scale / 2)), 1 if alone else self.processes
        result = match(first, second, games, self.seed, processes=processes, progress=False)
        if result.forfeits:
            raise AssertionError(result.forfeits[0])
        return result


def described(result: MatchResult) -> str:
    low, high = result.interval
    tally = f"{result.wins} won, {result.losses} lost, {result.unfinished} unfinished"
    return f"{result.score:.1%} ({low:.0%} to {high:.0%}; {tally})"


def simple(options: Options) -> None:
    for opponent, target in (("random", 0.99), ("greedy", 0.95)):
        result = options.play(Engine(0.1), opponent, 60)
        what = f"Against {opponent} play, at 0.1 s a turn"
        row(what, described(result), f"{target:.0%}", result.score >= target)


def evaluation(options: Options) -> None:
    seconds = options.seconds / 2
    result = options.play(Engine(seconds), Engine(seconds, evaluation="hand-written"), 120)
    low, high = result.elo_interval
    measured = f"{result.elo:+.0f} Elo ({low:+.0f} to {high:+.0f}), {described(result)}"
    what = f"The fitted evaluation against the hand-written, at {seconds} s a turn"
    row(what, measured, "+200 Elo", result.elo >= 200)


def sparring(options: Options) -> None:
    Sparring(1.0)(Position().play("c1-c2 c2:NN d1:NN d6-d5 d5:SS c6:SS"))
    nodes, depth = Sparring.last_search()
    row(
        "The alpha-beta program in C, in 1 s", f"{nodes / 1e6:.1f} million positions, {depth} turns"
    )
    result = options.play(Engine(options.seconds), Sparring(options.seconds), 80)
    what = f"Against it, at {options.seconds} s a turn each"
    row(what, described(result), "70%", result.score >= 0.7)


def threads(options: Options) -> None:
    seconds = options.seconds / 4
    result = options.play(Engine(seconds, threads=2), Engine(seconds), 400, alone=True)
    what = f"Two threads against one, at {seconds} s a turn"
    row(what, described(result), "over 50%", result.score > 0.5)


def levels(options: Options) -> None:
    for opponent in ("random", "greedy"):
        row(f"Level 1 against {opponent} play", described(options.play(Level(1), opponent, 200)))
    for level, games in LEVEL_GAMES.items():
        result = options.play(Level(level), Level(level - 1), games)
        row(f"Level {level} against {level - 1}", described(result), "70%", result.score >= 0.7)


def judged_game(seed: int) -> list[tuple[float, float]]:
    """Before each turn of a fresh game: the mover's chance to win, and what it went on to score."""
    rng, position = random.Random(seed), Position()
    said: list[tuple[float, Side]] = []
    for _ in range(rng.randint(2, 6)):
        position = position.play(Level(1)(position, rng=rng))
    while not position.winner and len(said) < MOST_TURNS:
        analysis = engine.analyze(position, nodes=CALIBRATION_NODES)
        said.append((analysis.score, position.side))
        position = position.play(analysis.lines[0].turns[0])
    winner = position.winner
    return [(chance, float(side is winner) if winner else 0.5) for chance, side in said]


def calibration(options: Options) -> None:
    tenths: list[list[tuple[float, float]]] = [[] for _ in range(10)]
    games = max(1, round(CALIBRATION_GAMES * options.scale))
    first = CALIBRATION_SEED + options.seed * games
    for seed in range(first, first + games):
        for chance, points in judged_game(seed):
            tenths[min(9, int(10 * chance))].append((chance, points))
    for tenth, pairs in enumerate(tenths):
        if pairs:
            said, won = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
            measured = f"said {said:.3f}, scored {won:.3f} ({len(pairs):,} positions)"
            what = f"Chances from {tenth / 10:.1f} to {(tenth + 1) / 10:.1f}"
            row(what, measured, "within 0.05", abs(said - won) <= 0.05)


TIMED: list[Callable[[Options], None]] = [simple, evaluation, sparring, threads]
PARTS = {part.__name__: part for part in (*TIMED, levels, calibration)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=[p.__name__ for p in TIMED])
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of games")
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--seconds", type=float, default=0.1, help="a turn against the C program")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    engine.prepare()
    heading("The engine's strength")
    for part in given.parts:
        PARTS[part](Options(given.scale, given.processes, given.seconds, given.seed))


if __name__ == "__main__":
    main()
