"""The print theme, which redraws any picture's markup so that it reads in greyscale.

Colours become greys. Where a grey alone would not tell two things apart, a shape that is marked
with `data-part` is drawn in another way.
"""

import re
from collections.abc import Callable
from copy import copy
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ..rules.errors import quoted
from .look import COLORS, LOOK, PENS, SIZES
from .svg import element, number

THEMES = ("screen", "print")
BLACK, WHITE = "#000000", "#ffffff"
_DARK, _LIGHT = LOOK["piece"]["dark"], LOOK["piece"]["light"]
#: These greys are far enough apart to survive a photocopier.
PEN_GREYS = {"red": "#010101", "blue": "#707070", "yellow": "#bcbcbc", "green": "#fefefe"}
_PENS = {PENS[name]: grey for name, grey in PEN_GREYS.items()}
_GREYS = {
    COLORS["light"]: WHITE,
    COLORS["dark"]: "#dadada",
    COLORS["ink"]: BLACK,
    COLORS["faint"]: "#404040",
    _DARK["tile"]: "#1c1c1c",
    _DARK["peg"]: WHITE,
    _DARK["hole"]: "#808080",
    _LIGHT["tile"]: WHITE,
    _LIGHT["edge"]: BLACK,
    _LIGHT["hole"]: "#9c9c9c",
    LOOK["judgement"]["blunder"]: BLACK,
    LOOK["judgement"]["mistake"]: "#555555",
    LOOK["judgement"]["inaccuracy"]: "#8a8a8a",
}
_HEX = re.compile("#([0-9a-fA-F]{3}){1,2}")


def check_theme(theme: object) -> None:
    if theme not in THEMES:
        raise ValueError(f"a theme is 'screen' or 'print', not {quoted(theme)}")


def for_print(markup: str) -> str:
    root = ElementTree.fromstring(f"<g>{markup}</g>")
    _redraw_children(root)
    return ElementTree.tostring(root, "unicode")


def _redraw_children(parent: Element) -> None:
    redrawn: list[Element] = []
    for shape in parent:
        _redraw_children(shape)
        part = _PARTS.get(shape.attrib.pop("data-part", ""))
        if part:
            redrawn += ElementTree.fromstring(f"<g>{part(shape)}</g>")
            continue
        if shape.tag == "text" and redrawn and shape.get("fill") in ("#fff", WHITE):
            # White letters would not show on a badge or a bar that has just become pale.
            is_pale = redrawn[-1].get("fill") in (PEN_GREYS["green"], PEN_GREYS["yellow"])
            shape.set("fill", BLACK if is_pale else WHITE)
        redrawn += _in_grey(shape)
    parent[:] = redrawn


def _in_grey(shape: Element) -> list[Element]:
    """The shape in greys. A pen's may be as pale as the paper, so it gets a black edge."""
    fill, stroke = shape.get("fill", ""), shape.get("stroke", "")
    for name, color in (("fill", fill), ("stroke", stroke)):
        if _HEX.fullmatch(color):
            is_letters = shape.tag in ("text", "g") and color in _PENS
            shape.set(name, BLACK if is_letters else _PENS.get(color) or _grey(color))
    width = float(shape.get("stroke-width", 1))
    if fill in _PENS and shape.tag not in ("text", "g") and fill != PENS["red"]:
        shape.attrib |= {"stroke": BLACK, "stroke-width": number(max(width, 1.0))}
    elif stroke in _PENS and fill not in _PENS and stroke != PENS["red"]:
        edge = copy(shape)
        edge.attrib = shape.attrib | {"stroke": BLACK, "stroke-width": number(width * 1.25)}
        shape.set("stroke-width", number(width * 0.6))
        return [edge, shape]
    return [shape]


def _grey(color: str) -> str:
    if color in _GREYS:
        return str(_GREYS[color])
    digits = color[1:] if len(color) == 7 else "".join(2 * digit for digit in color[1:])
    red, green, blue = bytes.fromhex(digits)
    return "#" + f"{round(0.299 * red + 0.587 * green + 0.114 * blue):02x}" * 3


def _board(ground: Element) -> str:
    side = float(ground.attrib["width"]) + 2.5
    frame = {"x": -1.25, "y": -1.25, "width": side, "height": side}
    return element("rect", **frame, fill=WHITE, stroke=BLACK, stroke_width=2.5)


def _last_move(tint: Element) -> str:
    """Hatching, and black corners that show round a piece too."""
    side, corner = int(SIZES["square"]), 19
    lines = "".join(
        f"M{max(at - side, 0)} {min(at, side)}L{min(at, side)} {max(at - side, 0)}"
        for at in range(10, 2 * side, 10)
    )
    corners = "".join(
        f"M{x} {y}h{-corner if x else corner}L{x} {abs(y - corner)}z"
        for x in (0, side)
        for y in (0, side)
    )
    return element(
        "g",
        element("path", d=lines, stroke="#505050", stroke_width=1.4),
        element("path", d=corners, fill=BLACK),
        element("rect", width=side, height=side, fill="none", stroke=BLACK, stroke_width=2),
        transform=f"translate({tint.get('x')} {tint.get('y')})",
    )


def _centre(diamond: Element) -> str:
    """A diamond within a diamond, which is like neither a peg nor a hole, on either side."""
    shape = "M0-9 9 0 0 9-9 0z"
    return element(
        "g",
        element("path", d=shape, fill=WHITE, stroke=BLACK, stroke_width=1.3),
        element("path", d="M0-4.4 4.4 0 0 4.4-4.4 0z", fill=BLACK),
    )


def _fresh_pegs(rings: Element) -> str:
    """A ring in the peg's own colour, with a gap inside it."""
    on_dark = rings.get("stroke") == _DARK["fresh"]
    colors = (WHITE, _GREYS[_DARK["tile"]]) if on_dark else (BLACK, WHITE)
    return "".join(
        element("path", d=rings.get("d"), stroke=color, stroke_width=width)
        for color, width in zip(colors, (17, 13.6), strict=True)
    )


def _arrow(arrow: Element) -> str:
    """A white halo shows it on a dark piece, and a black edge on a white square."""
    shape = {name: arrow.get(name) for name in ("points", "transform", "stroke-linejoin")}
    halo = element("polygon", **shape, fill=WHITE, stroke=WHITE, stroke_width=6)
    grey = _PENS[arrow.attrib["fill"]]
    return halo + element("polygon", **shape, fill=grey, stroke=BLACK, stroke_width=2.2)


_PARTS: dict[str, Callable[[Element], str]] = {
    "board": _board,
    "last": _last_move,
    "centre": _centre,
    "fresh": _fresh_pegs,
    "arrow": _arrow,
    # In grey this ring would say that the peg is new.
    "used": lambda _: "",
}
