"""Lets values draw themselves in a notebook. Nothing that draws is loaded until one does."""

from typing import Any


class Drawable:
    """A value that is a picture as a cell's last line."""

    __slots__ = ()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        from ..render.display import mimebundle

        return mimebundle(self)
