"""A line played out by the rules, and the facts that can be read from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ...rules import SQUARES, Move, Peg, Piece, Position, Side, Turn
from ...rules.geometry import HOLE_INDEX, SQUARE_INDEX, TARGETS, holes_in
from ...rules.pieces import SHIFT

#: A gain has to last for this many more turns of a line, or it is only half of a trade.
_LASTING = 3


@lru_cache(maxsize=4096)
def _reach(piece: int) -> frozenset[str]:
    targets = (TARGETS[piece >> SHIFT][hole] for hole in holes_in(piece))
    return frozenset(SQUARES[target] for target in targets if target is not None)


def squares_of(position: Position, side: Side) -> list[str]:
    return [SQUARES[piece >> SHIFT] for piece in position.packed(side)]


def reaching(position: Position, side: Side, square: str) -> list[str]:
    """The squares of a side's pieces that could jump to a square."""
    return [SQUARES[piece >> SHIFT] for piece in position.packed(side) if square in _reach(piece)]


def attacked(position: Position, side: Side) -> list[str]:
    """The squares of a side's pieces that the other side could take."""
    return [own for own in squares_of(position, side) if reaching(position, side.opponent, own)]


def aim_of(peg: Peg) -> str | None:
    """The square that a peg points at, or None off the board."""
    target = TARGETS[SQUARE_INDEX[peg.square]][HOLE_INDEX[peg.hole]]
    return None if target is None else SQUARES[target]


@dataclass(frozen=True)
class ReplayedTurn:
    """One turn of a line."""

    before: Position
    turn: Turn
    after: Position
    #: None for a pass, and for a turn that is only pegs.
    move: Move | None
    victim: Piece | None

    @property
    def side(self) -> Side:
        return self.before.side

    @property
    def takes_own(self) -> bool:
        return self.victim is not None and self.victim.side is self.side


@dataclass(frozen=True)
class Replay:
    """Turns from a position. A place in it is the number of turns that have been played."""

    start: Position
    steps: tuple[ReplayedTurn, ...] = ()

    def then(self, turns: Iterable[Turn]) -> "Replay":
        steps, position = list(self.steps), self.end
        for turn in turns:
            move = turn.move if isinstance(turn.move, Move) else None
            victim = position.piece_at(move.target) if move else None
            steps.append(
                ReplayedTurn(position, turn, position := position.play(turn), move, victim)
            )
        return Replay(self.start, tuple(steps))

    def cut(self, place: int) -> "Replay":
        return Replay(self.start, self.steps[:place])

    def at(self, place: int) -> Position:
        return self.steps[place - 1].after if place else self.start

    @property
    def end(self) -> Position:
        return self.at(len(self.steps))

    @property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(step.turn for step in self.steps)

    def follow(self, square: str, place: int, to: int) -> str | None:
        """Where the piece on a square at one place stands at another. None once it is taken."""
        for step in self.steps[place:to]:
            if step.move and step.move.target == square:
                return None
            square = step.move.target if step.move and step.move.origin == square else square
        for step in reversed(self.steps[to:place]):
            square = step.move.origin if step.move and step.move.target == square else square
        return square

    @property
    def captures(self) -> list[Move]:
        return [step.move for step in self.steps if step.move and step.victim]

    def lost_by(self, side: Side, place: int | None = None) -> list[Piece]:
        return [s.victim for s in self.steps[:place] if s.victim and s.victim.side is side]

    def lead(self, side: Side, place: int | None = None) -> int:
        """How many more pieces the other side has lost than this one."""
        return len(self.lost_by(side.opponent, place)) - len(self.lost_by(side, place))

    def is_settled(self, place: int) -> bool:
        """Whether no exchange is under way: what has just captured cannot be taken."""
        position, last = self.at(place), self.steps[place - 1]
        if position.winner or not (last.move and last.victim):
            return True
        return not reaching(position, position.side, last.move.target)

    def until_gain(self, side: Side) -> "Replay | None":
        """The line as far as it takes for a side to be a piece up, with nothing left to take back.

        The gain must last. The other side must have no capture, or else have let a turn go by.
        """
        places = [p for p in range(1, len(self.steps) + 1) if self.is_settled(p)]
        gains = [
            place
            for place in places
            if self.at(place).winner is not side.opponent
            and all(self.lead(side, p) > 0 for p in places if place <= p <= place + _LASTING)
        ]
        safe = (p for p in gains if self.at(p).winner or not attacked(self.at(p), side))
        declined = (p for p in gains if self.at(p).side is side and not self.steps[p - 1].victim)
        first_safe, first_declined = next(safe, None), next(declined, None)
        is_near = first_safe and first_safe <= (first_declined or first_safe) + 2
        place = first_safe if is_near else first_declined
        return self.cut(place) if place else None
