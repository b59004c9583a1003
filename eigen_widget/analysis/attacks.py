"""Threats: who reaches which square now, and who would with one more peg."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from ..rules import HOLES, SQUARES, Move, Peg, Position, PositionLike, Side, as_position
from ..rules.geometry import SQUARE_INDEX, hole_between
from .result import Result


@dataclass(frozen=True)
class PegThreat:
    """A threat by one peg: the piece on `target` is not attacked, but `peg` would attack it."""

    target: str
    peg: Peg


@dataclass(frozen=True, repr=False)
class Threats(Result):
    """A map of what both sides attack and defend, whoever is to act."""

    position: Position
    #: For each side, the squares that it reaches and with how many pieces.
    control: dict[Side, dict[str, int]]
    #: Every capture of an opposing piece that the pegs allow.
    attacks: tuple[Move, ...]
    #: The squares of the pieces that the other side reaches, and that their own side does not.
    attacked: tuple[str, ...]
    undefended: tuple[str, ...]
    one_peg_away: tuple[PegThreat, ...]

    COLUMNS = ("square", "piece", "dark", "light", "attacked", "undefended", "one_peg_away")

    @property
    def hanging(self) -> tuple[str, ...]:
        """The squares of the pieces that are both attacked and undefended."""
        return tuple(square for square in self.attacked if square in self.undefended)

    def _records(self) -> list[tuple[Any, ...]]:
        owners = {piece.square: str(piece.side) for piece in self.position.pieces()}
        return [
            (
                square,
                owners.get(square),
                *(self.control[side].get(square, 0) for side in Side),
                square in self.attacked,
                square in self.undefended,
                " ".join(str(near.peg) for near in self.one_peg_away if near.target == square),
            )
            for square in SQUARES
        ]

    def __repr__(self) -> str:
        near = dict.fromkeys(threat.target for threat in self.one_peg_away)
        attacked, away = (" ".join(squares) or "none" for squares in (self.attacked, near))
        return f"<Threats: attacked {attacked}; one peg away {away}>"


def threats(position: PositionLike) -> Threats:
    """The squares that each side controls, and the pieces in danger now or after one more peg."""
    position = as_position(position)
    control = {
        side: dict(Counter(square for piece in position.pieces(side) for square in piece.reach))
        for side in Side
    }
    attacks: list[Move] = []
    near: list[PegThreat] = []
    for victim in position.pieces():
        target, foe = victim.square, victim.side.opponent
        for piece in position.pieces(foe):
            hole = hole_between(SQUARE_INDEX[piece.square], SQUARE_INDEX[target])
            if hole is None:
                continue
            if HOLES[hole] in piece.pegs:
                attacks.append(Move(piece.square, target, captures=True))
            elif target not in control[foe]:
                near.append(PegThreat(target, Peg(piece.square, HOLES[hole])))
    return Threats(
        position,
        control,
        tuple(attacks),
        attacked=tuple(dict.fromkeys(attack.target for attack in attacks)),
        undefended=tuple(p.square for p in position.pieces() if p.square not in control[p.side]),
        one_peg_away=tuple(near),
    )
