"""What a review found about one turn."""

from dataclasses import dataclass
from typing import Literal

from ...rules import Drawable, Position, Side, Turn

GLYPH_FOR = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}
#: Below the first a side is losing, and above the second it is winning.
LEVEL = 0.35, 0.65
#: Without a proof a chance is at least this far from certainty, so a loss this small says nothing.
_DOUBT = 0.01


@dataclass(frozen=True, repr=False)
class TurnReview(Drawable):
    """A turn, weighed against the best. Chances and losses are those of the side that played it."""

    ply: int
    #: The turn's number as records write it, such as "3." or "3...".
    number: str
    #: The position that it was played in.
    position: Position
    turn: Turn
    #: The chance to win before and after it, which is 0 or 1 only by proof.
    before: float
    after: float
    #: What the move gave away even with its best pegs, and what the pegs then gave away.
    move_loss: float
    peg_loss: float
    #: "inaccuracy", "mistake", "blunder" or None.
    judgement: str | None
    #: The best line from `position`.
    line: tuple[Turn, ...]

    @property
    def side(self) -> Side:
        return self.position.side

    @property
    def loss(self) -> float:
        """The fall from `before` to `after`."""
        return round(self.move_loss + self.peg_loss, 9)

    @property
    def best(self) -> Turn | None:
        return self.line[0] if self.line else None

    @property
    def blame(self) -> Literal["move", "pegs"] | None:
        """Which gave away more, for a turn that has a judgement."""
        if not self.judgement:
            return None
        return "move" if self.move_loss >= self.peg_loss else "pegs"

    @property
    def glyph(self) -> str:
        return GLYPH_FOR.get(self.judgement or "", "")

    @property
    def missed_win(self) -> bool:
        """Whether the side had a proven win, and the search sees none after this turn."""
        return self.before == 1 and self._had_better

    @property
    def allowed_win(self) -> bool:
        """Whether it gave the opponent a proven win that another turn would have avoided."""
        return self.after == 0 and self._had_better

    @property
    def _had_better(self) -> bool:
        return self.loss > _DOUBT and self.best != self.turn

    @property
    def is_turning_point(self) -> bool:
        """Whether it is a mistake that took the side from winning to level, or on to losing."""
        return bool(self.judgement) and any(self.before > edge >= self.after for edge in LEVEL)

    def __str__(self) -> str:
        return f"{self.number} {self.turn}{self.glyph}"

    def __repr__(self) -> str:
        return f"<TurnReview {self}: move loss {self.move_loss:.0%}, peg loss {self.peg_loss:.0%}>"
