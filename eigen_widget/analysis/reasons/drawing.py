"""Makes a reason, with its arrows and marks on the position after the turn that it explains."""

from ...record import Arrow, Color, Mark, Reason
from ...rules import Move, Peg
from .replay import Replay


class Sketch:
    """Collects what a sentence speaks of. Pieces are ringed where they stand after that turn."""

    def __init__(self, played: Replay, line: Replay, color: Color) -> None:
        self.line, self._played, self._color = line, played, color
        self._arrows: list[Arrow] = []
        self._marks: list[Mark] = []

    def arrow(self, move: Move | None, color: Color | None = None) -> None:
        """The turn's own move has been made, and the board shows that already."""
        if move and move != self._played.steps[0].move:
            self._arrows.append(Arrow(move.origin, move.target, color or self._color))

    def piece(self, square: str, place: int, hole: str | None = None) -> None:
        """Ring the piece, or its hole, that is on a square at a place in the line."""
        origin = self.line.follow(square, place, 0)
        if now := origin and self._played.follow(origin, 0, 1):
            self._marks.append(Mark(now, hole, self._color))

    def peg(self, peg: Peg, place: int = 1) -> None:
        self.piece(peg.square, place, peg.hole)

    def reason(self, kind: str, text: str) -> Reason:
        arrows, marks = tuple(dict.fromkeys(self._arrows)), tuple(dict.fromkeys(self._marks))
        return Reason(kind, f"{text[0].upper()}{text[1:]}.", self.line.turns, arrows, marks)
