"""Writes SVG elements. Text is always escaped, and no element has an id that could collide."""

import math
import re
import unicodedata
from html import escape

from .look import COLORS

NAMESPACE = "http://www.w3.org/2000/svg"
#: The share of a text that lies left of its place.
ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAKING_SPACES = re.compile(r"[^\S\xa0]+")


def safe(text: object) -> str:
    """Anybody's text, as it may stand in XML or HTML."""
    return escape(_NOT_XML.sub("\ufffd", str(text)))


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def element(name: str, *children: str, **attributes: object) -> str:
    """`stroke_width=2` is written stroke-width="2". Children are markup."""
    written = "".join(
        f' {key.replace("_", "-")}="{number(value) if isinstance(value, float) else safe(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def text(words: object, x: float, y: float, size: float = 14, **attributes: object) -> str:
    attributes.setdefault("fill", COLORS["ink"])
    return element("text", safe(words), x=x, y=y, font_size=size, **attributes)


def placed(markup: str, x: float, y: float, scale: float = 1) -> str:
    zoom = f" scale({scale:.4g})" if scale != 1 else ""
    return element("g", markup, transform=f"translate({number(x)} {number(y)}){zoom}")


def document(body: str, width: float, height: float) -> str:
    """A whole SVG file, with no background."""
    width, height = math.ceil(width), math.ceil(height)
    return element(
        "svg",
        body,
        xmlns=NAMESPACE,
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        font_family="Inter,system-ui,Helvetica,Arial,sans-serif",
    )


def text_width(words: str, size: float) -> float:
    """A generous estimate, as the reader's font is not known."""
    return size * sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@%—…ЖМФШЩЫЮжмфшщыюΜΦΨω":
        return 1.0
    if unicodedata.combining(letter):
        return 0.0
    return 0.32 if letter in " \xa0.,:;!'iIjl" else 0.72 if letter.isupper() else 0.59


def wrap(words: str, width: float, size: float) -> list[str]:
    """Lines that fit a width, broken at spaces where there are any."""
    lines = []
    for paragraph in words.splitlines():
        line, used = "", 0.0
        for letter in _BREAKING_SPACES.sub(" ", paragraph).strip():
            line, used = line + letter, used + size * _letter_width(letter)
            if used > width and len(line) > 1:
                cut = line.rfind(" ") if " " in line else len(line) - 1
                lines.append(line[:cut])
                line = line[cut:].lstrip()
                used = text_width(line, size)
        lines.append(line)
    return lines
