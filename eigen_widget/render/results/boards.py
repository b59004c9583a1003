"""Boards and pieces as the pictures of results draw them."""

import math
from collections.abc import Iterable
from dataclasses import replace

from ...record import Arrow, Color, Mark
from ...rules import Move, Piece, Position, Turn
from .. import shapes
from ..diagram import diagram, on_board
from ..layout import WIDTH, icon, legend
from ..look import COLORS, LOOK, PENS, SIZES
from ..picture import Picture
from ..svg import element, number, placed

GOLD: str = LOOK["piece"]["dark"]["fresh"]


def board(position: Position, size: float, over: str = "", marks: Iterable[Mark] = ()) -> Picture:
    """A diagram with no caption, and markup in board units on top of it."""
    plain = diagram(position, caption="", size=size, marks=marks)
    return replace(plain, body=plain.body + on_board(over, size))


def bare_board(markup: str, size: float) -> Picture:
    """The squares with no pieces, and markup in board units on them."""
    body = shapes.squares(False) + shapes.coordinates(False) + markup
    return Picture(on_board(body, size), size, size + 2, "")


def piece_on_square(piece: Piece) -> str:
    return placed(shapes.piece_face(piece, False), *shapes.square_centre(piece.square, False))


def large_piece(piece: Piece, size: float, over: str = "") -> Picture:
    """A piece `size` wide, and markup in pixels about its centre."""
    face = placed(shapes.piece_face(piece, False), 0, 0, size / SIZES["tile"])
    return icon(face + over, size + 4, size + 4)


def turn_board(
    position: Position, turn: Turn, size: float, color: Color, over: str = ""
) -> Picture:
    """A turn still to be played: its move as an arrow, and its pegs as marks in their holes."""
    move = turn.move
    parts, origins = [], {}
    if isinstance(move, Move):
        parts.append(shapes.arrows([Arrow(move.origin, move.target, color)], position, False))
        origins[move.target] = move.origin
    for peg in turn.pegs:
        square = origins.get(peg.square, peg.square)
        new = _new_peg(*shapes.hole_offset(peg.hole, False))
        parts.append(placed(new, *shapes.square_centre(square, False)))
    return board(position, size, over + "".join(parts))


def _new_peg(x: float, y: float) -> str:
    ink = {"stroke": COLORS["ink"], "stroke_width": 2}
    disc = element("circle", r=8.6, fill=GOLD, **ink)
    return placed(disc + element("path", d="M-5 0H5M0 -5V5", **ink), x, y)


def thin_arrow(
    start: tuple[float, float],
    end: tuple[float, float],
    color: str,
    width: float,
    dashed: bool = False,
) -> str:
    length = math.dist(start, end)
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    neck, wing = number(length - 3.2 * width), number(1.9 * width)
    dashes = f"{number(2 * width)} {number(width)}" if dashed else None
    shaft = {"d": f"M0 0H{neck}", "stroke_dasharray": dashes}
    head = f"M{neck} {wing}L{number(length)} 0L{neck} -{wing}z"
    return element(
        "g",
        element("path", **shaft, stroke=COLORS["paper"], stroke_width=1.5 * width),
        element("path", d=head, fill=color, stroke=COLORS["paper"], stroke_width=width / 4),
        element("path", **shaft, stroke=color, stroke_width=width),
        transform=f"translate({number(start[0])} {number(start[1])}) rotate({number(angle)})",
    )


def arrow_symbol(color: Color, dashed: bool = False) -> Picture:
    return icon(thin_arrow((-16, 0), (16, 0), PENS[color], 3.6, dashed), 32)


def towards(start: tuple[float, float], end: tuple[float, float], by: float) -> tuple[float, float]:
    """The point that lies a distance from `start` on the way to `end`."""
    share = by / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def turn_legend(width: float = WIDTH) -> Picture:
    pegs = "a new peg, drawn before the move"
    return legend(
        (arrow_symbol(Color.GREEN), "the move"), (icon(_new_peg(0, 0)), pegs), width=width
    )
