"""What was played from a position, and how it scored."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..._wording import counted
from ...matches.ratings import wilson_interval
from ...record import Arrow, Color
from ...record.tree import RESULTS, UNFINISHED
from ...rules import Action, Move, Peg, Position, Side
from ..result import Result
from . import visits as v
from .keys import END, action_of, keys_of, mirrored_code

# A row counts the games with each of `RESULTS`, and then the different ones that have a result.
_NO_RESULT, _DISTINCT = RESULTS.index(UNFINISHED), len(RESULTS)


class Play(NamedTuple):
    """One action from a position, and the games in which it was played."""

    action: Action
    #: Its mirror image, if the position is symmetrical and the two are counted as one.
    twin: Action | None
    games: int
    #: Wins for each side. Games that are neither these nor draws have no result.
    dark: int
    light: int
    draws: int
    #: The share of the points won by the side that played it, and its 95% interval.
    score: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True, repr=False)
class Exploration(Result):
    """The actions that were played from a position, commonest first."""

    position: Position
    plays: tuple[Play, ...]
    #: The games that reached the position, and those of them that went no further.
    games: int
    ended: int
    mirrors: bool
    #: The name of the database.
    source: str

    COLUMNS = ("action", "games", "dark", "light", "draws", "score", "low", "high")

    @property
    def side(self) -> Side:
        return self.position.side

    def arrows(self, most: int = 6) -> list[tuple[Arrow, float]]:
        """The commonest moves, each with its share of the games. A twin has no arrow of its own."""
        return [
            (Arrow(play.action.origin, play.action.target, Color.BLUE), play.games / self.games)
            for play in self.plays[:most]
            if isinstance(play.action, Move)
        ]

    def counts(self) -> dict[str, int]:
        """The games for each peg, in the form that a board or a diagram takes as values."""
        return {str(p.action): p.games for p in self.plays if isinstance(p.action, Peg)}

    def _records(self) -> list[tuple[Any, ...]]:
        return [(str(play.action), *play[2:]) for play in self.plays]

    def __repr__(self) -> str:
        plays = "".join(f", {play.action} {play.games:,}" for play in self.plays[:3])
        more = ", …" if len(self.plays) > 3 else ""
        return f"<Exploration of {counted(self.games, 'game')}{plays}{more}>"


def explored(
    position: Position, counts: Iterable[tuple[int, int]], mirrors: bool, source: str
) -> Exploration:
    """`counts` is each packed visit under the position's key, with how often it occurs."""
    key, mirror = keys_of(position)
    is_merged = mirrors and key == mirror
    here_before = v.ALIKE_POSITION if mirrors else v.SAME_POSITION
    played_before = v.ALIKE_PLAY if mirrors else v.SAME_PLAY
    rows: dict[int, list[int]] = {}
    as_played: dict[int, int] = {}
    games, is_flipped = 0, mirror < key
    for visit, count in counts:
        code, result = visit >> v.CODE_SHIFT, visit >> v.RESULT_SHIFT & 3
        if visit & v.FLIPPED != is_flipped:
            if not mirrors:
                continue
            code = mirrored_code(code)
        games += 0 if visit & here_before else count
        if not visit & played_before:
            as_played[code] = as_played.get(code, 0) + count
            row = rows.setdefault(min(code, mirrored_code(code)) if is_merged else code, [0] * 5)
            row[result] += count
            row[_DISTINCT] += 0 if visit & v.COPY or result == _NO_RESULT else count
    ended = sum(rows.pop(END, [0])[:_DISTINCT])
    plays = []
    for code in sorted(rows):
        codes = [code]
        if is_merged and mirrored_code(code) != code:
            codes = sorted([code, mirrored_code(code)], key=lambda each: -as_played.get(each, 0))
        plays.append(_play(position, codes, *rows[code]))
    plays.sort(key=lambda play: -play.games)
    return Exploration(position, tuple(plays), games, ended, mirrors, source)


def _play(position: Position, codes: list[int], *row: int) -> Play:
    dark, light, draws, unfinished, distinct = row
    action, *twin = (_written(position, action_of(code)) for code in codes)
    finished = dark + light + draws
    counts = action, twin[0] if twin else None, finished + unfinished, dark, light, draws
    if not finished:
        return Play(*counts, None, None, None)
    score = ((dark if position.side is Side.DARK else light) + draws / 2) / finished
    return Play(*counts, score, *wilson_interval(score, distinct))


def _written(position: Position, action: Action) -> Action:
    return position.step(action)[0] if isinstance(action, Move) else action
