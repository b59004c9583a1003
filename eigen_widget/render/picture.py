"""A finished drawing, as SVG or PNG."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from ..record.files import write_atomically
from ..rules import Drawable
from .look import COLORS
from .svg import element, placed, safe

MOST_PIXELS = 100_000_000
_FONTS = Path(__file__).parent / "fonts"
_BEYOND_OUR_FONT = re.compile("[^\x00-\u017f\u2010-\u2027\u2190-\u2193\u2212\u221e\u2264\u2265]")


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
        return element(
            "svg",
            element("title", safe(self.description)),
            element("rect", width=width, height=height, rx=6, fill=COLORS["paper"]),
            self.body,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width} {height}",
            width=width,
            height=height,
            role="img",
            font_family="Inter,system-ui,Helvetica,Arial,sans-serif",
        )

    def png(self, scale: float = 2) -> bytes:
        """The picture at `scale` device pixels for each of its own."""
        from resvg_py import svg_to_bytes

        if not (scale > 0 and 1 <= self.width * self.height * scale**2 <= MOST_PIXELS):
            raise ValueError(f"a PNG has 1 to {MOST_PIXELS:,} pixels: the scale {scale} won't do")
        return bytes(
            svg_to_bytes(
                svg_string=self.svg(),
                zoom=float(scale),
                font_dirs=[str(_FONTS)],
                # Scanning the system's fonts is slow, so do it only for letters that we lack.
                skip_system_fonts=not _BEYOND_OUR_FONT.search(self.body),
            )
        )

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
