"""What a notebook gets for a value: a picture in forms that survive saving, and text."""

import math
from base64 import b64encode
from functools import singledispatch
from typing import Any, TypeAlias

from ..record import Game, Node
from ..rules import Position
from ..rules.errors import quoted
from .animation import Animation
from .diagram import diagram
from .picture import Picture, themed

Bundle: TypeAlias = tuple[dict[str, Any], dict[str, Any]]


def png_bundle(picture: Picture) -> Bundle:
    """PNG and text, which GitHub and an untrusted notebook show too."""
    data = {"image/png": b64encode(picture.png()).decode(), "text/plain": picture.description}
    size = {"width": math.ceil(picture.width), "height": math.ceil(picture.height)}
    return data, {"image/png": size}


def draw(value: object, *, theme: str = "screen") -> Picture:
    """The picture that a position, a game or a result shows in a cell, to save or to arrange.

    The theme "print" reads in greyscale.
    """
    picture = _painted(value)
    if picture is None:
        raise TypeError(f"expected a position, a game or a result to draw, not {quoted(value)}")
    return themed(picture, theme)


def _painted(value: object) -> Picture | None:
    if isinstance(value, Picture):
        return value
    if isinstance(value, Position | Game | Node):
        return diagram(value)
    if paint := getattr(type(value), "_picture_", None):
        own: Picture = paint(value)
        return own
    # Imported late, so that drawing a position loads none of the layers that make results.
    from .results import PAINTERS

    painter = next((PAINTERS[kind] for kind in type(value).__mro__ if kind in PAINTERS), None)
    return painter(value) if painter else None


@singledispatch
def mimebundle(value: object) -> Bundle:
    picture = _painted(value)
    if picture is None:
        return {"text/plain": repr(value)}, {}
    # No SVG: with one among a notebook's outputs, export to LaTeX needs Inkscape.
    return png_bundle(picture)


@mimebundle.register
def _animation(animation: Animation) -> Bundle:
    data, metadata = png_bundle(animation.still)
    source = f"data:image/gif;base64,{b64encode(animation.gif).decode()}"
    return {**data, "text/html": f'<img alt="The game, turn by turn" src="{source}">'}, metadata
