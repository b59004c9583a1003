"""What a match and a tournament return."""

import math
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from .._extras import require
from .._wording import counted
from ..migrations.matches import games_without_fingerprints
from ..migrations.pickles import restore_with
from ..record import Game
from ..record.saving import Record, save, save_export
from ..rules import Drawable, Side
from ..rules.errors import quoted
from . import ratings
from .match_file import FileStore, lock_of, locked
from .stores import Games


@dataclass(frozen=True)
class Forfeit:
    """A game that was lost because a player failed."""

    #: The index of the game in `games`, who lost it, and why.
    game: int
    player: str
    reason: str


class _SavableGames:
    """A match's games as a file to save. Their trees are held only to compare with an old file."""

    def __init__(self, games: Sequence[Game], with_trees: bool) -> None:
        self._games, self._with_trees = games, with_trees
        self.file_digests: dict[bytes, str | None] = {}

    def records(self) -> list[Record]:
        return [
            Record(game.dumps(), game.tree if self._with_trees else None) for game in self._games
        ]


class _ContestResult(Drawable):
    """The base class of the results of a match and of a tournament."""

    games: Sequence[Game]

    __setstate__ = restore_with("logs", "load_errors")

    def rows(self) -> list[dict[str, Any]]:
        raise NotImplementedError

    def to_pandas(self) -> Any:
        """`rows()` as a DataFrame."""
        return require("pandas", "pandas").DataFrame(self.rows())

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write every game to one file, which `load_all` reads.

        The match's own file has them already, and keeps any others that it has. Any other file
        that holds other games raises `FileExistsError`, unless `overwrite` is true.
        """
        store = self.games.store if isinstance(self.games, Games) else None
        if isinstance(store, FileStore) and store.is_at(path):
            store.complete()
            return
        with locked(path) if lock_of(path).exists() else nullcontext():
            is_compared = not overwrite and Path(path).expanduser().exists()
            save(path, _SavableGames(self.games, is_compared), overwrite=overwrite, is_study=False)


@dataclass(frozen=True, repr=False)
class MatchResult(_ContestResult):
    """A match, from the side of its first player."""

    first: str
    second: str
    #: A letter for each game planned: W, L, U (unfinished) or - (not played). `first` has dark
    #: in the even ones.
    outcomes: str
    games: Sequence[Game]
    forfeits: tuple[Forfeit, ...]
    seed: int
    max_turns: int
    #: A number for each game in `outcomes`. Equal games have equal numbers.
    fingerprints: Sequence[int] = field(default=(), compare=False, kw_only=True)
    #: The output of each player that ran in a process of its own.
    logs: dict[str, str] = field(default_factory=dict, compare=False, kw_only=True)
    #: The error of each program that failed to load.
    load_errors: dict[str, str] = field(default_factory=dict, compare=False, kw_only=True)

    @property
    def distinct(self) -> int:
        """How many of the games differ."""
        return _distinct([self])

    @property
    def wins(self) -> int:
        return self.outcomes.count(ratings.WON)

    @property
    def losses(self) -> int:
        return self.outcomes.count(ratings.LOST)

    @property
    def unfinished(self) -> int:
        """Games stopped at `max_turns`."""
        return self.outcomes.count(ratings.UNFINISHED)

    @property
    def interrupted(self) -> bool:
        return ratings.UNPLAYED in self.outcomes

    @property
    def score(self) -> float:
        """From 0 to 1, with half a point for an unfinished game."""
        return ratings.score(self.outcomes)

    @property
    def interval(self) -> tuple[float, float]:
        """The score's 95% interval, in which a repeated game counts once."""
        return ratings.score_interval(self.outcomes, self.fingerprints)

    @property
    def dark_score(self) -> float:
        """The share of the points that went to whoever had dark."""
        return ratings.score(ratings.for_dark(self.outcomes))

    @property
    def dark_interval(self) -> tuple[float, float]:
        return ratings.dark_interval(self.outcomes, self.fingerprints)

    @property
    def elo(self) -> float:
        """How much stronger `first` is: infinite at a score of 0 or 1."""
        return ratings.elo(self.score)

    @property
    def elo_interval(self) -> tuple[float, float]:
        low, high = self.interval
        return ratings.elo(low), ratings.elo(high)

    def rows(self) -> list[dict[str, Any]]:
        """One for each game. `side` and `score` are the first player's."""
        played = ((n, letter) for n, letter in enumerate(self.outcomes) if letter in ratings.POINTS)
        return [
            {
                "game": index,
                "pair": number // 2,
                "dark": game.tags["Dark"],
                "light": game.tags["Light"],
                "side": str(Side.LIGHT if number % 2 else Side.DARK),
                "score": ratings.POINTS[letter],
                "result": game.result,
                "turns": game.end.ply,
                "ending": str(game.position.ending or game.tags.get("Termination", "")),
                "forfeit": game.tags.get("Forfeit", ""),
            }
            for index, ((number, letter), game) in enumerate(zip(played, self.games, strict=True))
        ]

    def __repr__(self) -> str:
        lines = [
            f"{self.first} v {self.second}: {self.wins} won, {self.losses} lost, "
            f"{self.unfinished} unfinished after {self.max_turns} turns",
        ]
        if self.games:
            lines += [
                f"{self.first} scored {_scored(self.score, self.interval)}, "
                f"Elo {_signed(self.elo)} ({' to '.join(map(_signed, self.elo_interval))})",
                f"Dark scored {_scored(self.dark_score, self.dark_interval)}, whoever had it",
            ]
        return "\n".join(lines + _remarks(self, len(self.outcomes)))


@dataclass(frozen=True)
class Standing:
    """One player's line in a tournament's table. Ratings have a mean of 0."""

    name: str
    elo: float
    elo_low: float
    elo_high: float
    score: float
    wins: int
    losses: int
    unfinished: int


@dataclass(frozen=True, repr=False)
class TournamentResult(_ContestResult):
    """A finished or interrupted tournament: its standings, its matches and its games."""

    #: One for each player, strongest first.
    standings: tuple[Standing, ...]
    #: Each pairing's match, by the two names in the order that the players were given.
    matches: dict[tuple[str, str], MatchResult]
    games: Sequence[Game]
    forfeits: tuple[Forfeit, ...]
    #: The output of each player that ran in a process of its own.
    logs: dict[str, str] = field(default_factory=dict, compare=False, kw_only=True)
    #: The error of each program that failed to load.
    load_errors: dict[str, str] = field(default_factory=dict, compare=False, kw_only=True)

    @property
    def interrupted(self) -> bool:
        return any(match.interrupted for match in self.matches.values())

    @property
    def distinct(self) -> int:
        """How many of the games differ, whoever played them."""
        return _distinct(list(self.matches.values()))

    @property
    def places(self) -> tuple[int, ...]:
        """Each standing's place, from 1. Equal ratings share one."""
        elos = [round(standing.elo, 6) for standing in self.standings]
        return tuple(elos.index(elo) + 1 for elo in elos)

    def score(self, player: str, opponent: str) -> float:
        """One player's share of the points against another."""
        if match := self.matches.get((player, opponent)):
            return match.score
        if match := self.matches.get((opponent, player)):
            return 1 - match.score
        names = ", ".join(standing.name for standing in self.standings)
        raise KeyError(f"{quoted(player)} did not play {quoted(opponent)}: choose from {names}")

    def save_html(
        self, path: str | os.PathLike[str], *, logs: bool = False, overwrite: bool = False
    ) -> None:
        """One offline page: the standings, a cross table, the forfeits and the games to replay.

        logs: add what each program printed, and each forfeit's message and line of code.
        """
        save_export(path, self._html_file(logs=logs), ".html", overwrite=overwrite)

    def rows(self) -> list[dict[str, Any]]:
        """One for each player, strongest first."""
        return [asdict(standing) for standing in self.standings]

    def __repr__(self) -> str:
        width = max(len("Player"), *(len(standing.name) for standing in self.standings))
        lines = [f"{'Player':{width}}    Elo    95% interval   Score    Won   Lost  Unfinished"]
        lines += [
            f"{s.name:{width}} {_signed(s.elo):>6} {_signed(s.elo_low):>6} to "
            f"{_signed(s.elo_high):>5} {s.score:7.1%} {s.wins:6} {s.losses:6} {s.unfinished:11}"
            for s in self.standings
        ]
        planned = sum(len(match.outcomes) for match in self.matches.values())
        return "\n".join(lines + _remarks(self, planned))


def _distinct(matches: list[MatchResult]) -> int:
    unknown = games_without_fingerprints(matches)
    games = (zip(match.fingerprints, match.outcomes, strict=False) for match in matches)
    return unknown + len({same for each in games for same, how in each if how != ratings.UNPLAYED})


def _scored(score: float, interval: tuple[float, float]) -> str:
    return f"{score:.1%} (95% interval {interval[0]:.1%} to {interval[1]:.1%})"


def _signed(elo: float) -> str:
    """In ASCII, which every terminal prints."""
    return f"{round(elo):+}" if math.isfinite(elo) else f"{elo:+}"


def repeats_remark(played: int, distinct: int, where: str = "an interval") -> str:
    if distinct >= played:
        return ""
    if distinct == 1:
        return f"All {played:,} games are the same: a repeat counts once in {where}."
    return f"Only {distinct:,} of the {played:,} games differ: a repeat counts once in {where}."


def _remarks(result: MatchResult | TournamentResult, planned: int) -> list[str]:
    played = len(result.games)
    remarks = [f"Interrupted after {played:,} of {planned:,} games"] if played < planned else []
    remarks += filter(None, [repeats_remark(played, result.distinct)])
    return remarks + forfeit_remarks(result)


def forfeit_remarks(result: MatchResult | TournamentResult) -> list[str]:
    """Who did not load; and each other player's count, with its first reason."""
    counts = Counter(forfeit.player for forfeit in result.forfeits)
    firsts = {forfeit.player: forfeit for forfeit in reversed(result.forfeits)}
    return [*result.load_errors.values()] + [
        f"{name} forfeited {counted(count, 'game')}. In game {firsts[name].game}, "
        f"{firsts[name].reason}"
        for name, count in counts.items()
        if name not in result.load_errors
    ]
