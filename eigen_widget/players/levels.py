"""The engine as a player: at eight levels, or with limits of your own."""

import random
import threading
from dataclasses import dataclass
from typing import Literal

from ..engine.limits import MOST_THREADS, Limit, check_count
from ..engine.options import Judgement
from ..engine.searching import search
from ..rules import Position, Turn
from ..rules.errors import quoted
from .simple import BuiltinPlayer

#: For each level, its nodes a turn and the most that it misjudges a position by, in log-odds.
LEVELS = {
    1: (1, 6.0),
    2: (100, 4.0),
    3: (300, 2.5),
    4: (1_000, 1.5),
    5: (4_000, 0.8),
    6: (20_000, 0.3),
    7: (150_000, 0.1),
    8: (3_000_000, 0.02),
}
EVALUATIONS = ("fitted", "hand-written")


def _best_turn(
    position: Position,
    limit: Limit,
    judgement: Judgement,
    stop: threading.Event | None,
    threads: int = 1,
) -> Turn:
    analysis = search(position, limit, judgement, threads=threads, stop=stop)
    if analysis.interrupted:
        raise KeyboardInterrupt
    return analysis.lines[0].turns[0]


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
        nodes, noise = LEVELS[self.level]
        judgement = Judgement(noise=noise, seed=rng.getrandbits(62))
        return _best_turn(position, Limit(nodes=nodes), judgement, stop)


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
        judgement = Judgement()
        return _best_turn(
            position, Limit.of(self.seconds, self.nodes), judgement, stop, self.threads
        )
