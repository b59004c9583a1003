"""Eigenstate in a notebook: play it, annotate it, analyse it and teach it."""

from typing import Any

from .rules import *


def _paint(value: object) -> Any:
    from .render.display import mimebundle

    return mimebundle(value)


Drawable._painter = _paint
