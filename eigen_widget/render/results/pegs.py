"""The picture of `peg_values`."""

from ...analysis import PegValues
from ...rules import Piece
from .. import shapes
from ..charts import heat_cell, heat_scale, percent
from ..layout import beside, card, heading, note, stack, table, unspoken, words
from ..look import SIZES, heat_color
from ..picture import Picture, arrange
from ..svg import placed
from ..words import state_of
from .boards import board, large_piece

_PIECE_SIZE = 236
#: Differences smaller than this are noise, and should not get the whole range of colours.
_LEAST_SPAN = 0.04


def draw_peg_values(found: PegValues) -> Picture:
    title, position = f"What a peg is worth to {found.side}", found.position
    state = state_of(position) + " · the search was cut short" * found.interrupted
    if not found.values:
        return card(title, state, board(position, 380), words("There is no peg to value."))
    low = min(found.values.values())
    high = max(*found.values.values(), min(1, low + _LEAST_SPAN))
    low = min(low, high - _LEAST_SPAN)
    parts = {peg: (value - low) / (high - low) for peg, value in found.values.items()}
    when = "with that peg in its best turn" if found.side is position.side else "with that peg"
    best = [(p, note(str(found.turns.get(p, ""))), percent(v)) for p, v in found.best(6).items()]
    facts = stack(
        table(("Peg", "In the turn" * bool(found.turns), ">Chance"), best, 330),
        stack(
            heat_scale(percent(low), percent(high)),
            note(f"Each number is {found.side}’s chance to win, in percent, {when}.", 320),
            gap=4,
        ),
        gap=20,
    )
    pieces = sorted(position.pieces(found.side), key=lambda piece: piece.square)
    return card(
        title,
        state,
        beside(board(position, 400, _heat(parts)), facts, gap=24, centred=True),
        unspoken(arrange([_piece(found, piece, parts) for piece in pieces], 3, gap=20)),
    )


def _piece(found: PegValues, piece: Piece, parts: dict[str, float]) -> Picture:
    pegs = {hole: f"{piece.square}:{hole}" for hole in piece.empty_holes}
    cells = "".join(
        heat_cell(hole, _PIECE_SIZE, parts[peg], percent(found.values[peg]).rstrip("%"))
        for hole, peg in pegs.items()
    )
    return stack(large_piece(piece, _PIECE_SIZE, cells), heading(piece.square), gap=0, centred=True)


def _heat(parts: dict[str, float]) -> str:
    cells = []
    for peg, part in parts.items():
        square, hole = peg.split(":")
        x, y = shapes.hole_offset(hole, False)
        cell = shapes.box(x, y, SIZES["pitch"] - 1.4, rx=3, fill=heat_color(part))
        cells.append(placed(cell, *shapes.square_centre(square, False)))
    return "".join(cells)
