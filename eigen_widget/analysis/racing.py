"""The race to fill a piece, which decides a game at two against two."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .._wording import counted
from ..rules import Ending, Move, Peg, Phase, Piece, Position, PositionLike, Side, as_position
from .result import Result, is_mid_turn

_PEGS_A_TURN = 2


@dataclass(frozen=True)
class Trade:
    """A capture, or a capture and its recapture, that starts the race; and who would win it."""

    moves: tuple[Move, ...]
    winner: Side


@dataclass(frozen=True, repr=False)
class Race(Result):
    """A count of who fills a piece first, if both put every peg in their fullest and it stays."""

    position: Position
    #: Each side's fullest piece, and the turns that it needs. A turn under way counts as one.
    runners: dict[Side, Piece]
    turns: dict[Side, int]
    #: None if both have a full piece already, so that whoever makes it two against two wins.
    winner: Side | None
    #: The captures open to the side to move that lead straight to two against two.
    trades: tuple[Trade, ...]

    COLUMNS = ("side", "pieces", "square", "pegs", "empty_holes", "turns", "wins")

    @property
    def is_on(self) -> bool:
        """Whether it is two against two, so that a full piece wins at once."""
        return is_race(self.position)

    @property
    def verdict(self) -> str:
        """The outcome, in a sentence."""
        if self.winner is None:
            return "Both have a full piece: whoever makes it two against two wins"
        name, turns = self.winner.title(), self.turns
        if self.position.winner:
            by_race = self.position.ending is Ending.FULL_PIECE
            return f"{name} has won {'the race' if by_race else 'by captures, not by the race'}"
        lead = turns[self.winner.opponent] - turns[self.winner]
        margin = f"by {counted(lead, 'turn')}" if lead else "by going first"
        if self.is_on:
            return f"{name} wins the race {margin}"
        return f"{name} would win the race {margin}, if trades led there"

    def _records(self) -> list[tuple[Any, ...]]:
        return [
            (
                str(side),
                len(self.position.pieces(side)),
                runner.square,
                len(runner.pegs),
                len(runner.empty_holes),
                self.turns[side],
                side is self.winner,
            )
            for side, runner in self.runners.items()
        ]

    def __repr__(self) -> str:
        return f"<Race: {self.verdict}>"


def race(position: PositionLike) -> Race:
    """The turns that each side needs to fill a piece, and who gets there first."""
    position = as_position(position)
    runners = {side: max(position.pieces(side), key=lambda p: len(p.pegs)) for side in Side}
    turns = {side: _turns_to_fill(position, runner) for side, runner in runners.items()}
    winner = position.winner
    if not winner and any(turns.values()):
        winner = min(position.side, position.side.opponent, key=turns.__getitem__)
    return Race(position, runners, turns, winner, tuple(_trades(position)))


def is_race(position: Position) -> bool:
    return all(len(position.packed(side)) == 2 for side in Side)


def _turns_to_fill(position: Position, piece: Piece) -> int:
    holes = len(piece.empty_holes)
    if holes and piece.side is position.side and position.phase is Phase.PEG2:
        holes += 1
    return -(-holes // _PEGS_A_TURN)


def _captures(position: Position) -> list[Move]:
    return [a for a in position.legal_actions() if isinstance(a, Move) and a.captures]


def _trades(position: Position) -> Iterator[Trade]:
    for capture in _captures(position):
        moves, after = [capture], position.play(capture)
        if not is_race(after):
            after = _with_race_pegs(after, doomed=capture.target)
            # Whichever piece takes back, the same pieces are left.
            moves += [move for move in _captures(after) if move.target == capture.target][:1]
            after = after.play(moves[1:])
        if is_race(after) and (winner := race(after).winner):
            yield Trade(tuple(moves), winner)


def _with_race_pegs(position: Position, doomed: str) -> Position:
    """Finish the turn with pegs in the fullest piece that will outlive the trade."""
    while is_mid_turn(position):
        unfilled = (piece for piece in position.pieces(position.side) if not piece.is_full)
        piece = max(unfilled, key=lambda p: (p.square != doomed, len(p.pegs)))
        position = position.play(Peg(piece.square, piece.empty_holes[0]))
    return position
