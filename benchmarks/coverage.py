"""How often the 95% intervals of matches and tournaments hold the truth, where that is known.

Outcomes are drawn from a model, so that thousands of contests take seconds. With `--played`, equal
players also play real games. Every figure follows from the seed.
"""

import argparse
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from eigen_widget.matches import bradley_terry, match, ratings, tournament

from .report import heading, row

#: Dark's edge in log-odds, near that of level 5.
FIRST_MOVE = 0.45


@dataclass(frozen=True)
class Population:
    """Players of known strength, and the ways in which their games depend on each other."""

    name: str
    elos: tuple[float, ...]
    games: int
    #: The spread, in log-odds, of how far an opening favours a colour, and suits a player.
    colour: float = 0.0
    taste: float = 0.0
    #: The chance of a game's being unfinished.
    unfinished: float = 0.0
    #: Without chance, the players meet only so many openings, over and over.
    openings: int | None = None
    #: The first so many are one program without chance, so their pairings repeat each other.
    clones: int = 0

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.elos)), 2))

    def draw(self, rng: np.random.Generator, games: int) -> tuple[NDArray[np.float64], ...]:
        """The first player's points, and a number that stands for the game, by pairing and game."""
        count = self.openings or (games + 1) // 2
        programs = np.maximum(np.arange(len(self.elos)), self.clones - 1)
        form = np.array(self.elos)[:, None] / ratings.ELO_PER_LOGIT
        form = (form + rng.normal(0, self.taste, (len(self.elos), count)))[programs]
        edge = form[:, None] - form[None, :] + rng.normal(FIRST_MOVE, self.colour, count)
        # By dark's program, light's, and the opening.
        luck = rng.random(edge.shape)[programs][:, programs]
        darks = (luck < 1 / (1 + np.exp(-edge))).astype(float)
        darks[rng.random(edge.shape)[programs][:, programs] < self.unfinished] = 0.5
        first, second = np.array(self.pairings).T[:, :, None]
        opening = np.arange(games) // 2 % count
        is_dark = np.arange(games) % 2 == 0
        as_dark, as_light = (first, second, opening), (second, first, opening)
        points = np.where(is_dark, darks[as_dark], 1 - darks[as_light])
        return points, np.where(is_dark, luck[as_dark], luck[as_light])

    def contest(self, rng: np.random.Generator) -> tuple[list[str], list[list[int]]]:
        points, luck = self.draw(rng, self.games)
        return _letters(points), (luck * 2**53).astype(int).tolist()

    def truth(self) -> list[float]:
        """A match's score, or a tournament's ratings, over endless fresh openings."""
        endless = replace(self, openings=None)
        points, _ = endless.draw(np.random.default_rng(0), 400_000 // len(self.elos) ** 2 * 2)
        if len(self.elos) == 2:
            return [float(points.mean())]
        outcomes = dict(zip(self.pairings, _letters(points), strict=True))
        return [elo for elo, _ in bradley_terry.fit(len(self.elos), outcomes)]

    def coverage(self, contests: int, seed: int = 1) -> float:
        rng, truth = np.random.default_rng(seed), self.truth()
        held = [
            low <= true <= high
            for _ in range(contests)
            for true, (low, high) in zip(truth, self._intervals(rng), strict=True)
        ]
        return sum(held) / len(held)

    def _intervals(self, rng: np.random.Generator) -> list[tuple[float, float]]:
        outcomes, prints = self.contest(rng)
        if len(self.elos) == 2:
            return [ratings.score_interval(outcomes[0], prints[0])]
        fitted = bradley_terry.fit(
            len(self.elos),
            dict(zip(self.pairings, outcomes, strict=True)),
            dict(zip(self.pairings, prints, strict=True)),
        )
        return [(elo - margin, elo + margin) for elo, margin in fitted]


def _letters(points: NDArray[np.float64]) -> list[str]:
    codes = np.frombuffer(b"LUW", np.uint8)[(2 * points).astype(int)]
    return [letters.tobytes().decode() for letters in codes]


def _spread(players: int, reach: float) -> tuple[float, ...]:
    return tuple(np.linspace(-reach, reach, players).tolist())


FIELDS = [
    Population("Match: equal players, 20 games", (0, 0), 20),
    Population("Match: equal players, 100 games", (0, 0), 100),
    Population("Match: 200 Elo apart, 100 games", (200, 0), 100),
    Population("Match: 500 Elo apart, 100 games", (500, 0), 100),
    Population("Match: openings that favour a colour", (100, 0), 100, colour=2),
    Population("Match: openings that suit a player", (100, 0), 100, taste=2),
    Population("Match: a third unfinished", (100, 0), 100, unfinished=1 / 3),
    Population("Match: 200 games that repeat 20 openings", (100, 0), 200, taste=1, openings=20),
    Population("Tournament: 8 equal players, 10 games", (0,) * 8, 10),
    Population("Tournament: 3 equal players, 20 games", (0,) * 3, 20),
    Population("Tournament: 8 players over 800 Elo, 10 games", _spread(8, 400), 10),
    Population("Tournament: 20 players over 800 Elo, 2 games", _spread(20, 400), 2),
    Population("Tournament: openings that favour a colour", _spread(8, 200), 20, colour=2),
    Population("Tournament: openings that suit a player", _spread(8, 200), 20, taste=1),
    Population("Tournament: 40 games that repeat 5 openings", _spread(8, 200), 40, openings=5),
    Population("Tournament: 5 of 8 are one program", (0,) * 5 + (-150, 100, 200), 20, clones=5),
]


def played(contests: int) -> None:
    """Equal players, so that the true score is a half and every true rating 0."""
    intervals = [match("random", "random", 40, seed).interval for seed in range(4 * contests)]
    _report("Played: random against itself, 40 games", [a <= 0.5 <= b for a, b in intervals])
    tables = (tournament(["greedy"] * 6, 10, seed).standings for seed in range(contests))
    held = [standing.elo_low <= 0 <= standing.elo_high for table in tables for standing in table]
    _report("Played: 6 greedy players, 10 games", held)


def _report(name: str, held: list[bool]) -> None:
    share = sum(held) / len(held)
    row(name, f"{share:.1%} of {len(held):,} intervals", "93 to 98%", 0.93 <= share <= 0.98)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contests", type=int, default=1000, help="of each modelled kind")
    parser.add_argument("--played", type=int, default=0, help="real tournaments; 4 matches to each")
    options = parser.parse_args()
    heading("Coverage of 95% intervals")
    for field in FIELDS:
        share = field.coverage(options.contests * (4 if len(field.elos) == 2 else 1))
        row(field.name, f"{share:.1%}", "93 to 98%", 0.93 <= share <= 0.98)
    if options.played:
        played(options.played)


if __name__ == "__main__":
    main()
