"""A turn's reasons, together."""

from dataclasses import dataclass, replace
from typing import Any

from ...record import Arrow, Color, Reason
from ...rules import Move, Position, Turn
from ..result import Result, is_mid_turn
from .case import Case
from .faults import faults_of
from .merits import merits_of
from .replay import Replay, attacked

_LOPSIDED = 0.05


@dataclass(frozen=True, repr=False)
class Explanation(Result):
    """Why a turn is good or bad. Each reason's line starts in `position`."""

    position: Position
    turn: Turn
    #: The most important first. There is always at least one.
    reasons: tuple[Reason, ...]
    #: "inaccuracy", "mistake", "blunder" or None.
    judgement: str | None = None
    #: The better turn, if one was found.
    better: Turn | None = None

    COLUMNS = ("kind", "text", "line")

    @property
    def text(self) -> str:
        return " ".join(reason.text for reason in self.reasons)

    def _records(self) -> list[tuple[Any, ...]]:
        return [(r.kind, r.text, ", ".join(map(str, r.line))) for r in self.reasons]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Explanation of {self.turn}: {self.text}>"


def reasons_for(case: Case) -> tuple[Reason, ...]:
    """What is worth storing. A sound turn may have nothing, but a fault always has a reason."""
    if case.before == 0:
        return ()
    if _hides_material(case):
        case = replace(case, best=case.search(case.position, 2))
    elif not case.is_fault and case.after >= case.before and case.after < 1:
        case = replace(case, best=())
    has_better = bool(case.best) and case.best[0] != case.played[0]
    faults = faults_of(case) if has_better and case.after < 1 else []
    if faults or not (case.is_fault and has_better):
        return tuple(faults or (merits_of(case) if case.after else ()))
    move = case.best[0].move
    arrows = (Arrow(move.origin, move.target, Color.GREEN),) if isinstance(move, Move) else ()
    text = f"No concrete reason was found. The engine prefers {case.best[0]}."
    return (Reason("positional", text, case.best, arrows),)


def _hides_material(case: Case) -> bool:
    """Near 0% or 100% a piece hardly moves the chance, so the review has sought nothing better."""
    is_lopsided = 0 < case.after <= _LOPSIDED or 1 - _LOPSIDED <= case.after < 1
    if case.is_fault or not is_lopsided or case.best[:1] != case.played[:1]:
        return False
    line = Replay(case.position).then(case.played[:2])
    could_take = attacked(case.position, case.side.opponent) and not is_mid_turn(case.position)
    return line.lead(case.side) < bool(could_take)


def explanation_of(
    case: Case, judgement: str | None = None, stored: tuple[Reason, ...] = ()
) -> Explanation:
    turn, text = case.played[0], "No concrete gain or loss was found for this turn."
    if case.before == 0:
        text = f"The game was already lost: {case.side.opponent} wins by force after any turn."
    elif case.after == 0:
        text = f"{case.side.opponent.title()} now wins by force, but no better turn was found."
    reasons = stored or reasons_for(case) or (Reason("positional", text, (turn,)),)
    is_bettered = bool(case.best) and case.best[0] != turn and case.after < case.before
    return Explanation(
        case.position, turn, reasons, judgement, case.best[0] if is_bettered else None
    )
