"""Lets values draw themselves in a notebook without importing the layers that draw."""

from collections.abc import Callable
from typing import Any, ClassVar


class Drawable:
    """A value that is a picture as a cell's last line."""

    __slots__ = ()

    # Set by the package root, the one module that may know every layer.
    _painter: ClassVar[Callable[[Any], Any]]

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        return Drawable._painter(self)
