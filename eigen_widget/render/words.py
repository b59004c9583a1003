"""Positions and games in words and plain text."""

import re

from ..record import Game
from ..rules import SQUARES, Ending, Phase, Position, Side
from ..rules.geometry import SIZE

_TASKS = {Phase.MOVE: "move", Phase.PEG1: "place the first peg", Phase.PEG2: "place the second peg"}


def state_of(position: Position) -> str:
    name = position.side.title()
    if position.ending is Ending.CAPTURE:
        return f"{name} wins: {position.side.opponent} is down to one piece"
    if position.ending is Ending.FULL_PIECE:
        return f"{name} wins: a full piece at two against two"
    return f"{name} to {_TASKS[position.phase]}"


def outcome_of(game: Game) -> str:
    """How the game ended, or how it stands."""
    if game.position.winner or game.result == "*":
        return state_of(game.position)
    if not game.winner:
        how = game.tags.get("Termination", "")
        return f"Drawn: {how}" if re.fullmatch(r"[0-9]+ turns", how) else "Drawn by agreement"
    how = game.tags.get("Termination", "resignation")
    reason = f"{game.winner.opponent} resigned" if how.lower() == "resignation" else how
    return f"{game.winner.title()} wins: {reason}"


def players_of(game: Game) -> str:
    """ "Ada – Room 4", or nothing if neither side is named."""
    names = [game.tags.get(side) for side in Side]
    if not any(names):
        return ""
    return " – ".join(n or s.title() for n, s in zip(names, Side, strict=True))


def text_board(position: Position) -> str:
    """The board for a terminal: each piece as its side's letter and its number of pegs."""
    cells = {p.square: f"{p.side[0].upper()}{len(p.pegs)}" for p in position.pieces()}
    rows = [
        f"{rank + 1}  " + "".join(f"{cells.get(s, '.'):<4}" for s in SQUARES[rank * SIZE :][:SIZE])
        for rank in reversed(range(SIZE))
    ]
    return "\n".join([*map(str.rstrip, rows), "   a   b   c   d   e   f", str(position)])
