"""The engine's strength, by matches from random openings with the colours swapped.

The parts `levels` and `calibration` are limited by nodes, so they give the same figures anywhere.
They and `default_calibration` take long, and run only when named.
"""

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
from .report import heading, parts_parser, row

#: Games of each level against the one below.
LEVEL_GAMES = {2: 400, 3: 400, 4: 400, 5: 400, 6: 400, 7: 200, 8: 4}
CALIBRATION_GAMES, CALIBRATION_NODES = 1000, 4000
#: At the default limit, each position is played out a few times. It is not one as good as decided.
CALIBRATION_POSITIONS, PLAYOUTS, PLAYOUT_NODES = 200, 8, 3000
QUICK_NODES, CONTESTED, FOLLOWED_TURNS = 1000, 0.04, 4
#: Games from this seed on played no part in fitting the weights or the chances.
CALIBRATION_SEED = 100_000
MAX_TURNS = 200


@dataclass(frozen=True)
class Options:
    """The sizes and the seed that every part of this benchmark shares."""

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


def _opening(rng: random.Random) -> Position:
    position = Position()
    for _ in range(rng.randint(2, 6)):
        position = position.play(Level(1)(position, rng=rng))
    return position


def _self_play(position: Position, nodes: int, hopeless: float = 0) -> list[tuple[Position, float]]:
    """Each position with the mover's chance, until the game is proven or hopeless for one side."""
    judged: list[tuple[Position, float]] = []
    while len(judged) < MAX_TURNS:
        analysis = engine.analyze(position, nodes=nodes)
        judged.append((position, analysis.score))
        if not hopeless < analysis.score < 1 - hopeless:
            break
        position = position.play(analysis.lines[0].turns[0])
    return judged


def _points(side: Side, end: Position, chance: float) -> float:
    """A side's points from a game that stopped with the mover's `chance`."""
    return chance if side is end.side else 1 - chance


def judged_game(seed: int) -> list[tuple[float, float]]:
    """Before each turn of a fresh game: the mover's chance to win, and what it went on to score."""
    game = _self_play(_opening(random.Random(seed)), CALIBRATION_NODES)
    end, last = game[-1] if len(game) < MAX_TURNS else (game[-1][0], 0.5)
    return [(chance, _points(position.side, end, last)) for position, chance in game]


def judged_position(seed: int) -> list[tuple[float, float]]:
    """A chance at the default limit, and the mean score of some quicker games from its position.

    Whole games at that limit would take forty times as long. The quicker ones start with the
    search's own line, or they would miss the very thing that it saw.
    """
    rng, contested = random.Random(seed), list[Position]()
    while not contested:
        game = _self_play(_opening(rng), QUICK_NODES)
        contested = [position for position, chance in game if CONTESTED < chance < 1 - CONTESTED]
    start, points = rng.choice(contested), 0.0
    line = engine.analyze(start).lines[0]
    if (later := start.play(line.turns[:FOLLOWED_TURNS])).winner:
        return [(line.score, float(later.winner is start.side))]
    for _ in range(PLAYOUTS):
        # Limits that differ a little give games that differ.
        end = _self_play(later, rng.randint(PLAYOUT_NODES, 2 * PLAYOUT_NODES), CONTESTED / 2)[-1]
        points += _points(start.side, *end)
    return [(line.score, points / PLAYOUTS)]


def _show_calibration(
    judge: Callable[[int], list[tuple[float, float]]], count: int, parts: int, options: Options
) -> None:
    groups: list[list[tuple[float, float]]] = [[] for _ in range(parts)]
    count = max(1, round(count * options.scale))
    first = CALIBRATION_SEED + options.seed * count
    for seed in range(first, first + count):
        for chance, points in judge(seed):
            groups[min(parts - 1, int(parts * chance))].append((chance, points))
    for part, pairs in enumerate(groups):
        if pairs:
            said, won = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
            measured = f"said {said:.3f}, scored {won:.3f} ({len(pairs):,} positions)"
            what = f"Chances from {part / parts:.1f} to {(part + 1) / parts:.1f}"
            row(what, measured, "within 0.05", abs(said - won) <= 0.05)


def calibration(options: Options) -> None:
    _show_calibration(judged_game, CALIBRATION_GAMES, 10, options)


def default_calibration(options: Options) -> None:
    _show_calibration(judged_position, CALIBRATION_POSITIONS, 5, options)


TIMED: list[Callable[[Options], None]] = [simple, evaluation, sparring, threads]
PARTS = {part.__name__: part for part in (*TIMED, levels, calibration, default_calibration)}


def main() -> None:
    parser = parts_parser(__doc__, PARTS, default=[part.__name__ for part in TIMED])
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
