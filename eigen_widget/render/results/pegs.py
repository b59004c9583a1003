"""Peg values as colours and words, for their picture and for the live board."""

from bisect import bisect_left, bisect_right

from ..._wording import percent, whole_percent
from ...analysis import PegValues
from ...rules import Piece
from .. import shapes
from ..charts import heat_cell, heat_scale
from ..heat import Heat
from ..layout import beside, card, heading, small_print, stack, table, unspoken, words
from ..look import SIZES, heat_color
from ..picture import Picture, arrange
from ..svg import placed
from ..words import state_of
from .boards import board, large_piece

_PIECE_SIZE = 236
#: If no chance is further than this from certainty, percentages would all read alike.
_DECIDED = 0.045


def peg_heat(found: PegValues) -> tuple[Heat, str]:
    """The colours and labels of the holes, and a caption that says what they mean."""
    values, name = found.values, found.side.title()
    low, high = min(values.values(), default=0.5), max(values.values(), default=0.5)
    ranks = found.ranks or {
        peg: sum(v > own for v in values.values()) for peg, own in values.items()
    }
    order = sorted(ranks.values())
    ahead = {peg: bisect_left(order, rank) for peg, rank in ranks.items()}
    behind = {peg: len(order) - bisect_right(order, rank) for peg, rank in ranks.items()}
    # Half of a peg's shade comes from its rank, so that close values can still be told apart.
    shades = {peg: 0.5 + (behind[peg] - ahead[peg]) / (2 * len(order)) for peg in values}
    if high > _DECIDED and low < 1 - _DECIDED:
        shades = {p: shade + (values[p] - low) / (high - low or 1) for p, shade in shades.items()}
        labels = {peg: percent(value) for peg, value in values.items()}
        rough = f", give or take {whole_percent(found.error)} points" if found.error else ""
        return Heat(shades, "", labels=labels), f"{name}’s chance to win with that peg{rough}"
    labels = {peg: f"#{1 + ahead[peg]}" for peg in values}
    standing = "losing" if high <= _DECIDED else "winning"
    bound = f"{percent(high)} at best" if high <= _DECIDED else f"{percent(low)} at worst"
    ranking = "The holes are ranked, roughly, from #1" if order[0] < order[-1] else "All are alike"
    return Heat(
        shades, "", labels=labels
    ), f"{name} is {standing} with any peg ({bound}). {ranking}"


def draw_peg_values(found: PegValues) -> Picture:
    title, position = f"What a peg is worth to {found.side}", found.position
    state = state_of(position) + (" · the search was cut short" if found.interrupted else "")
    if not found.values:
        return card(title, state, board(position, 380), words("There is no peg to value."))
    heat, caption = peg_heat(found)
    parts = heat.fractions()
    best = [
        (p, small_print(str(found.turns.get(p, ""))), percent(v)) for p, v in found.best(6).items()
    ]
    how = " Each takes the place of a peg of the best turn." if found.turns else ""
    facts = stack(
        table(("Peg", "In the turn" if found.turns else "", ">Chance"), best, 330),
        stack(heat_scale(*heat.extremes()), small_print(f"{caption}.{how}", 320), gap=4),
        gap=20,
    )
    pieces = sorted(position.pieces(found.side), key=lambda piece: piece.square)
    return card(
        title,
        state,
        beside(board(position, 400, _heat(parts)), facts, gap=24, centred=True),
        unspoken(arrange([_piece(heat, piece, parts) for piece in pieces], 3, gap=20)),
    )


def _piece(heat: Heat, piece: Piece, parts: dict[str, float]) -> Picture:
    pegs = {hole: f"{piece.square}:{hole}" for hole in piece.empty_holes}
    cells = "".join(
        heat_cell(hole, _PIECE_SIZE, parts[peg], heat.label(peg).rstrip("%"))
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
