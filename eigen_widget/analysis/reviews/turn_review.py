"""What a review found about one turn."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ...record import Evaluation, Node, Reason
from ...rules import Drawable, Position, Side, Turn
from ..reasons import Case, Explanation, explanation_of
from ..result import is_mid_turn, legal_part

GLYPH_FOR = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}
#: A side is losing below the first of these chances, and winning above the second.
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
    #: The best line from the position after it.
    sequel: tuple[Turn, ...] = ()
    #: The reasons that the review stored. If there are none, `why` searches for some.
    reasons: tuple[Reason, ...] = ()

    @staticmethod
    def of(node: Node, before: Evaluation, after: Evaluation) -> "TurnReview":
        """A turn of a game, with the evaluations on either side of it."""
        assert node.parent
        position = node.parent.position
        start, end = (e.score if node.side is Side.DARK else 1 - e.score for e in (before, after))
        return TurnReview(
            node.ply,
            node.number,
            position,
            node.turn,
            before=round(start, 9),
            after=round(end, 9),
            move_loss=after.move_loss,
            peg_loss=after.peg_loss,
            judgement=after.judgement,
            line=legal_part(position, before.best),
            sequel=legal_part(node.position, after.best),
            reasons=tuple(r for r in after.reasons if legal_part(position, r.line) == r.line),
        )

    @cached_property
    def why(self) -> Explanation:
        """Why the turn is good or bad, in words."""
        return explanation_of(self.as_case(), self.judgement, self.reasons)

    def as_case(self) -> Case:
        """What reasons are sought from. A turn still being played is given its best finish."""
        played = self.turn, *self.sequel
        if self.sequel and is_mid_turn(self.position.play(self.turn)):
            played = Turn((*self.turn, *self.sequel[0])), *self.sequel[1:]
        # A proof that comes or goes is worth explaining, however little the chance moves.
        changes_proof = self.loss > 0 and (self.before == 1 or self.after == 0)
        is_fault = bool(self.judgement) or changes_proof
        chances = self.before, self.after, self.peg_loss
        return Case(self.position, played, self.line, *chances, is_fault)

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
