"""What a notebook gets for a value: a picture in forms that survive saving, and text."""

import math
from base64 import b64encode
from functools import singledispatch
from typing import Any, TypeAlias

from ..record import Game, Node
from ..rules import Position
from .animation import Animation
from .diagram import diagram
from .picture import Picture

Bundle: TypeAlias = tuple[dict[str, Any], dict[str, Any]]


def png_bundle(picture: Picture) -> Bundle:
    """PNG and text, which GitHub and an untrusted notebook show too."""
    data = {"image/png": b64encode(picture.png()).decode(), "text/plain": picture.description}
    size = {"width": math.ceil(picture.width), "height": math.ceil(picture.height)}
    return data, {"image/png": size}


@singledispatch
def mimebundle(value: object) -> Bundle:
    return {"text/plain": repr(value)}, {}


@mimebundle.register
def _picture(picture: Picture) -> Bundle:
    data, metadata = png_bundle(picture)
    return {**data, "image/svg+xml": picture.svg()}, metadata


@mimebundle.register
def _board(value: Position | Game | Node) -> Bundle:
    return _picture(diagram(value))


@mimebundle.register
def _animation(animation: Animation) -> Bundle:
    data, metadata = png_bundle(animation.still)
    source = f"data:image/gif;base64,{b64encode(animation.gif).decode()}"
    return {**data, "text/html": f'<img alt="The game, turn by turn" src="{source}">'}, metadata
