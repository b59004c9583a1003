"""One piece, followed through a game."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from .._wording import counted
from ..record import Game, GameLike, as_game
from ..rules import HOLES, SQUARES, Move, Peg, Piece, Position, Side
from ..rules.errors import quoted
from ..rules.geometry import SQUARE_INDEX, hole_between, square_index
from .result import Result


@dataclass(frozen=True)
class Jump:
    """A move, with the peg that it used and the piece that it took."""

    ply: int
    #: The turn's number as records write it, such as "3." or "3...".
    number: str
    move: Move
    hole: str
    captured: Piece | None


@dataclass(frozen=True)
class PegStory:
    """One peg's history: when it came, and how often the piece jumped by it. Ply 0 is the start."""

    hole: str
    ply: int
    number: str
    #: Where the piece stood at the time.
    square: str
    uses: int


@dataclass(frozen=True, repr=False)
class PieceStory(Result):
    """A piece's path, pegs and captures along a game's main line."""

    #: The game's start, and the square that the piece had in it.
    start: Position
    origin: str
    #: The piece as it was last seen.
    piece: Piece
    jumps: tuple[Jump, ...]
    pegs: tuple[PegStory, ...]
    #: The move that took it, if one did.
    taken_by: Jump | None

    COLUMNS = ("ply", "turn", "event", "action", "square", "hole", "uses")

    @property
    def side(self) -> Side:
        return self.piece.side

    @property
    def path(self) -> tuple[str, ...]:
        return (self.origin, *(jump.move.target for jump in self.jumps))

    @property
    def captures(self) -> tuple[Jump, ...]:
        return tuple(jump for jump in self.jumps if jump.captured)

    @property
    def used(self) -> tuple[str, ...]:
        """The holes whose pegs it ever jumped by."""
        return tuple(peg.hole for peg in self.pegs if peg.uses)

    def _records(self) -> list[tuple[Any, ...]]:
        moves = [(jump, "capture" if jump.captured else "move") for jump in self.jumps]
        moves += [(self.taken_by, "captured")] if self.taken_by else []
        records: list[tuple[Any, ...]] = [
            (j.ply, j.number, event, str(j.move), j.move.target, j.hole, None) for j, event in moves
        ]
        records += [
            (p.ply, p.number, "peg", str(Peg(p.square, p.hole)), p.square, p.hole, p.uses)
            for p in self.pegs
        ]
        return sorted(records, key=lambda record: record[0])

    def __repr__(self) -> str:
        return (
            f"<PieceStory of {self.side}'s {self.origin}: {counted(len(self.jumps), 'move')}, "
            f"{counted(len(self.pegs), 'peg')}, {counted(len(self.captures), 'capture')}>"
        )


def piece_story(game: GameLike, square: str, *, ply: int = 0) -> PieceStory:
    """The whole story of the piece that stood on `square` after `ply` turns of the main line.

    By default that is the start; -1 is the end.
    """
    played, square = as_game(game).copy(), SQUARES[square_index(square)]
    last = played.end.ply
    if isinstance(ply, bool) or not isinstance(ply, int) or not -last - 1 <= ply <= last:
        raise ValueError(f"ply is from 0 (the start) to {last} or -1 (the end), not {quoted(ply)}")
    ply %= last + 1
    standing = {}
    for story in _stories(played):
        if not story.taken_by or story.taken_by.ply > ply:
            standing[story.path[sum(jump.ply <= ply for jump in story.jumps)]] = story
    if square not in standing:
        when = f"after {counted(ply, 'turn')}" if ply else "at the start"
        raise ValueError(
            f"there is no piece on {square} {when}: choose from {' '.join(standing)}, "
            "or give another ply (-1 is the end)"
        )
    return standing[square]


def hole_used(move: Move) -> str:
    hole = hole_between(SQUARE_INDEX[move.origin], SQUARE_INDEX[move.target])
    assert hole is not None
    return HOLES[hole]


@dataclass
class _PieceHistory:
    """What has happened to one piece so far, while a game is being replayed."""

    first: Piece
    #: For each hole: the ply, the turn's number and the piece's square when its peg came.
    pegs: dict[str, tuple[int, str, str]]
    jumps: list[Jump] = field(default_factory=list)
    taken_by: Jump | None = None

    def piece(self) -> Piece:
        square = self.jumps[-1].move.target if self.jumps else self.first.square
        return Piece(self.first.side, square, tuple(hole for hole in HOLES if hole in self.pegs))

    def story(self, start: Position) -> PieceStory:
        uses = Counter(jump.hole for jump in self.jumps)
        pegs = tuple(PegStory(hole, *came, uses[hole]) for hole, came in self.pegs.items())
        origin = self.first.square
        return PieceStory(start, origin, self.piece(), tuple(self.jumps), pegs, self.taken_by)


def _stories(game: Game) -> list[PieceStory]:
    lives = [
        _PieceHistory(p, dict.fromkeys(p.pegs, (0, "", p.square))) for p in game.start.pieces()
    ]
    board = {life.first.square: life for life in lives}
    for node in game.main_line():
        for action in node.turn:
            if isinstance(action, Peg):
                board[action.square].pegs[action.hole] = node.ply, node.number, action.square
            elif isinstance(action, Move):
                victim = board.get(action.target)
                captured = victim.piece() if victim else None
                jump = Jump(node.ply, node.number, action, hole_used(action), captured)
                if victim:
                    victim.taken_by = jump
                board[action.target] = board.pop(action.origin)
                board[action.target].jumps.append(jump)
    return [life.story(game.start) for life in lives]
