"""The engine as a player: at eight levels, or with limits of your own."""

import random
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..engine import Line
from ..engine.limits import MOST_THREADS, Limit, check_count
from ..engine.options import Judgement
from ..engine.searching import search
from ..rules import Action, Move, Position, Turn
from ..rules.errors import quoted
from .simple import BuiltinPlayer, aim_of


class Handicap(NamedTuple):
    nodes: int
    #: The most that the evaluation is wrong by, in log-odds.
    noise: float
    #: The chance that the move, and again that the pegs, are chosen at a glance.
    lapses: float = 0.0


LEVELS = {
    1: Handicap(1, 1.0, 0.7),
    2: Handicap(1, 1.0, 0.45),
    3: Handicap(1, 0.8, 0.22),
    4: Handicap(200, 0.6, 0.06),
    5: Handicap(1_000, 0.4),
    6: Handicap(8_000, 0.2),
    7: Handicap(80_000, 0.1),
    8: Handicap(2_400_000, 0.01),
}
EVALUATIONS = ("fitted", "hand-written")
#: With every hole filled positions can recur, and this much noise keeps the engine from circling.
RESTLESSNESS = 0.1


def _best_line(
    position: Position,
    limit: Limit,
    judgement: Judgement,
    stop: threading.Event | None,
    threads: int = 1,
) -> Line:
    analysis = search(position, limit, judgement, threads=threads, stop=stop)
    if analysis.interrupted:
        raise KeyboardInterrupt
    return analysis.lines[0]


def _careful_moves(position: Position) -> list[Action]:
    """The moves that look sensible at a glance. Threats against other pieces go unnoticed."""
    side = position.side
    own = {piece.square for piece in position.pieces(side)}
    watched = {square for piece in position.pieces(side.opponent) for square in piece.reach}

    def recklessness(move: Action) -> int:
        if not isinstance(move, Move):
            return 0
        if move.target in own or position.play(move).winner is side.opponent:
            return 2
        return int(not move.captures and move.target in watched)

    ratings = {move: recklessness(move) for move in position.legal_actions()}
    least = min(ratings.values())
    return [move for move, rating in ratings.items() if rating == least]


def _pegs_at_a_glance(position: Position, rng: random.Random) -> list[Action]:
    """Pegs that at least point at the board."""
    side, pegs = position.side, []
    while position.side is side and not position.winner:
        legal = position.legal_actions()
        pegs.append(rng.choice([peg for peg in legal if aim_of(peg)] or legal))
        position = position.play(pegs[-1])
    return pegs


@dataclass(frozen=True)
class Level(BuiltinPlayer):
    """An opponent from 1 (a beginner) to 8 (the full engine, about two seconds a turn).

    Levels are limited by nodes, so the same `rng` gives the same turn on any machine.
    """

    level: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "level", check_count("a level", self.level, len(LEVELS)))

    @property
    def name(self) -> str:
        return f"Level {self.level}"

    def _choose(self, position: Position, rng: random.Random, stop: threading.Event | None) -> Turn:
        nodes, noise, lapses = LEVELS[self.level]
        limit, judgement = Limit(nodes=nodes), Judgement(noise=noise, seed=rng.getrandbits(62))
        line = _best_line(position, limit, judgement, stop)
        turn = line.turns[0]
        if not lapses or line.win_in == 1:
            return turn
        side = position.side
        move: Action | None = turn.move
        if move:
            careful = _careful_moves(position)
            # To a beginner even a sound sacrifice looks like a piece thrown away.
            if move not in careful or rng.random() < lapses:
                move = rng.choice(careful)
            position = position.play(move)
        pegs: Sequence[Action] = turn.pegs
        if position.side is not side or position.winner:
            pegs = ()
        elif rng.random() < lapses:
            pegs = _pegs_at_a_glance(position, rng)
        elif move != turn.move:
            pegs = _best_line(position, limit, judgement, stop).turns[0].pegs
        return Turn([move, *pegs] if move else pegs)


@dataclass(frozen=True)
class Engine(BuiltinPlayer):
    """The engine at full strength within a limit for each turn: one second if none is given."""

    seconds: float | None = None
    nodes: int | None = None
    threads: int = 1
    evaluation: Literal["fitted", "hand-written"] = "fitted"

    def __post_init__(self) -> None:
        Limit.of(self.seconds, self.nodes)
        object.__setattr__(self, "threads", check_count("threads", self.threads, MOST_THREADS))
        if self.evaluation not in EVALUATIONS:
            choices = " or ".join(map(repr, EVALUATIONS))
            raise ValueError(f"evaluation must be {choices}, not {quoted(self.evaluation)}")

    @property
    def name(self) -> str:
        limit = Limit.of(self.seconds, self.nodes)
        details = [f"{limit.seconds:g} s"] if self.seconds or not self.nodes else []
        details += [f"{limit.nodes:,} nodes"] if self.nodes else []
        details += [f"{self.threads} threads"] if self.threads > 1 else []
        details += [self.evaluation] if self.evaluation != "fitted" else []
        return f"Engine ({', '.join(details)})"

    def _choose(self, position: Position, rng: random.Random, stop: threading.Event | None) -> Turn:
        may_recur = all(piece.is_full for piece in position.pieces(position.side))
        judgement = Judgement(
            self.evaluation == "hand-written", RESTLESSNESS * may_recur, rng.getrandbits(62)
        )
        limit = Limit.of(self.seconds, self.nodes)
        return _best_line(position, limit, judgement, stop, self.threads).turns[0]
