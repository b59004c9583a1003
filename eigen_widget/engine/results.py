"""What the engine answers with."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, TypeAlias

from .._extras import require
from .._wording import counted, percent
from ..rules import Drawable, Position, Turn
from .chances import DOUBT

#: Changes whenever the search or the weights do, so that stored analysis says what made it.
VERSION = "2.0"
#: What made an analysis that does not say.
FIRST_VERSION = "1.0"

Cause: TypeAlias = Literal["time", "nodes", "stop", "Ctrl-C"]
_CAUSE_WORDING: dict[Cause | None, str] = {
    "time": "ran out of time",
    "nodes": "ran out of nodes",
    "stop": "was stopped",
    "Ctrl-C": "was interrupted",
    None: "was cut short",
}


def _written(turns: tuple[Turn, ...]) -> str:
    return ", ".join(map(str, turns))


def _turns(count: int) -> str:
    return counted(count, "turn")


class _Tabular(Drawable):
    """A result that can be read as rows of a table."""

    def rows(self) -> list[dict[str, Any]]:
        raise NotImplementedError

    def to_pandas(self) -> Any:
        """The rows as a DataFrame."""
        return require("pandas", "pandas").DataFrame(self.rows())


@dataclass(frozen=True, repr=False)
class Line:
    """A way to finish the turn, what is expected to follow, and the chance to win with it.

    `win_in` and `loss_in` are set only by a proof. The first counts the side's own turns, this one
    included, and the second the opponent's.
    """

    turns: tuple[Turn, ...]
    score: float
    win_in: int | None = None
    loss_in: int | None = None

    @property
    def verdict(self) -> str:
        """`63%`, `wins in 2` or `loses in 1`. Only a proof is shown as certain."""
        if self.win_in is not None:
            return f"wins in {self.win_in}"
        if self.loss_in is not None:
            return f"loses in {self.loss_in}"
        return percent(min(1 - DOUBT, max(DOUBT, self.score)))

    def __str__(self) -> str:
        return f"{self.verdict}: {_written(self.turns)}"

    def __repr__(self) -> str:
        return f"<Line {self}>"


@dataclass(frozen=True, repr=False)
class Analysis(_Tabular):
    """The best lines for the side to act, best first. `depth` is the nominal depth in turns.

    `interrupted` says that Ctrl-C ended the search, so a loop over many searches should end too.
    """

    position: Position
    lines: tuple[Line, ...]
    depth: int
    nodes: int
    seconds: float = field(compare=False)
    engine: str = FIRST_VERSION
    interrupted: bool = field(default=False, compare=False)

    @property
    def best(self) -> Turn | None:
        """The rest of the turn, or None when the game is over."""
        return self.lines[0].turns[0] if self.lines else None

    @property
    def score(self) -> float:
        """The chance to win for `position.side`, which in a finished game is the winner."""
        return self.lines[0].score if self.lines else 1.0

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "turn": str(line.turns[0]),
                "score": line.score,
                "win_in": line.win_in,
                "loss_in": line.loss_in,
                "line": _written(line.turns),
            }
            for line in self.lines
        ]

    def __str__(self) -> str:
        if not self.lines:
            return f"The game is over: {self.position.winner} has won."
        effort = f"depth {self.depth}, {self.nodes:,} nodes, {self.seconds:.2f} s"
        return "\n".join([f"For {self.position.side} ({effort})", *map(str, self.lines)])

    def __repr__(self) -> str:
        if not self.lines:
            return f"<Analysis: {self.position.winner} has won>"
        verdict = f"{self.position.side} {self.lines[0].verdict}"
        return f"<Analysis: {verdict} with {self.best}, depth {self.depth}>"


class Status(StrEnum):
    """The verdict of a proof."""

    WIN = "win"
    NO_WIN = "no win"
    UNKNOWN = "unknown"


@dataclass(frozen=True, repr=False)
class Solution(_Tabular):
    """Whether the side to act can force a win, and whether it is lost.

    `win_in` is the fewest of its turns that do it, and `line` plays that out against the longest
    defence. `turns` is how far the search got: with any status but a win, no win is that quick.
    If the status is "unknown", `stopped_by` is "time", "nodes", "stop" or "Ctrl-C".

    A side that is proven lost has "no win", and `loss_in` is the fewest turns that its opponent
    needs. `is_shortest` is False if the search ended after it had proven a win or a loss, but
    before it had ruled out a quicker one: `win_in` or `loss_in` is then the fewest that it found.
    `is_drawn` marks an ending of full pieces that neither side can win in any number of turns.
    """

    position: Position
    status: Status
    win_in: int | None
    line: tuple[Turn, ...]
    turns: int
    interrupted: bool = field(default=False, compare=False)
    stopped_by: Cause | None = field(default=None, compare=False)
    loss_in: int | None = None
    is_shortest: bool = True
    is_drawn: bool = False

    def rows(self) -> list[dict[str, Any]]:
        sides = self.position.side, self.position.side.opponent
        return [
            {"number": index // 2 + 1, "side": str(sides[index % 2]), "turn": str(turn)}
            for index, turn in enumerate(self.line)
        ]

    def __str__(self) -> str:
        side = self.position.side.capitalize()
        if self.position.winner:
            return f"{side} has already won."
        within = "in" if self.is_shortest else "in at most"
        if self.win_in is not None:
            return f"{side} wins {within} {_turns(self.win_in)}: {_written(self.line)}"
        if self.loss_in is not None:
            opponent = self.position.side.opponent
            return f"{side} is lost: {opponent} wins {within} {_turns(self.loss_in)}."
        if self.is_drawn:
            return "Drawn: neither side can ever force a win."
        if self.status is Status.NO_WIN:
            return f"{side} cannot force a win within {_turns(self.turns)}."
        known = f" {side} cannot force a win within {_turns(self.turns)}." if self.turns else ""
        return f"Unknown: the search {_CAUSE_WORDING[self.stopped_by]}.{known}"

    def __repr__(self) -> str:
        return f"<Solution: {self}>"


@dataclass(frozen=True)
class Defence:
    """The longest resistance for the side to act. `status` is that of the opponent's attack.

    With "no win", `turn` holds. With "win", every turn loses within `loss_in` of the opponent's,
    and `turn` lasts that long. With "unknown", `turn` is the best found so far, and
    `stopped_by` says why the search ended.
    """

    position: Position
    status: Status
    turn: Turn | None
    loss_in: int | None = None
    stopped_by: Cause | None = field(default=None, compare=False)

    @property
    def holds(self) -> bool:
        return self.status is Status.NO_WIN
