"""A finished drawing, as SVG or PNG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from os import PathLike
from pathlib import Path

from ..record.files import write_atomically
from ..rules import Drawable
from ..rules.errors import quoted
from .look import COLORS
from .raster import rasterize
from .svg import document, element, placed, safe

MOST_PIXELS = 100_000_000


@dataclass(frozen=True, repr=False)
class Picture(Drawable):
    """A drawing that shows itself in a cell and saves as SVG or PNG."""

    #: SVG markup in pixels, without the outer element.
    body: str
    width: float
    height: float
    #: What it shows, in words.
    description: str

    def svg(self) -> str:
        width, height = math.ceil(self.width), math.ceil(self.height)
        paper = element("rect", width=width, height=height, rx=6, fill=COLORS["paper"])
        return document(element("title", safe(self.description)) + paper + self.body, width, height)

    def png(self, scale: float | None = None) -> bytes:
        """The picture at `scale` device pixels for each of its own: 2, or less if it is huge."""
        area = self.width * self.height
        if scale is None:
            scale = 2.0
            while area * scale**2 > MOST_PIXELS:
                scale /= 2
        if isinstance(scale, bool) or not isinstance(scale, Real):
            raise TypeError(f"a scale is a number, not {quoted(scale)}")
        if not (scale > 0 and 1 <= area * scale * scale <= MOST_PIXELS):
            raise ValueError(f"a PNG has 1 to {MOST_PIXELS:,} pixels: the scale {scale} won't do")
        return rasterize(self.svg(), float(scale))

    def save(self, path: str | PathLike[str]) -> None:
        """Write an `.svg` or a `.png` file."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".svg", ".png"):
            raise ValueError(f"cannot tell the format of {path}: end its name in .svg or .png")
        write_atomically(path, self.png() if suffix == ".png" else self.svg().encode())

    def __repr__(self) -> str:
        return self.description


def arrange(pictures: Sequence[Picture], columns: int, gap: float = 4) -> Picture:
    """Pictures in rows of `columns`, left to right and then down."""
    parts, width, top = [], 0.0, 0.0
    for first in range(0, len(pictures), columns):
        row, left = pictures[first : first + columns], 0.0
        for picture in row:
            parts.append(placed(picture.body, left, top))
            left += picture.width + gap
        width, top = max(width, left - gap), top + max(p.height for p in row) + gap
    return Picture("".join(parts), width, top - gap, "\n\n".join(p.description for p in pictures))
