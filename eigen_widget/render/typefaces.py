"""Chooses a font for each letter: Inter, which comes with the package, or the system's nearest.

resvg's own fallback is not good enough for people's names. It takes the first font that has a
letter, even a bold or an italic one, and sets the whole line in it. It draws boxes for a line that
needs two such fonts, and it turns "1-0" round after an Arabic name.
"""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from .svg import document, element, safe

_FOLDER = Path(__file__).parent / "fonts"
#: Inter has every letter that this does not match, so most text needs no font file to be read.
_UNUSUAL = re.compile(
    "[^\x00-\u0148\u014a-\u017f\u2013\u2014\u2018-\u2026\u2190-\u2193\u2212\u2264\u2265]"
)
_SPACES = re.compile("[ \t\r\n]+")
_BETWEEN_WORDS = re.compile(r"(?<=[^\x00-\x7f])[ -@]+(?=[^\x00-\x7f])")
#: The width of a space, in ems.
_SPACE = 0.27
_SANS = re.compile("sans|segoe|helvetica|arial|pingfang|gothic|hei|nirmala|leelawadee|geeza", re.I)
_ORNATE = re.compile("serif|mono|math|times|courier|nastaliq|kufi|looped|unifont", re.I)
_PLACEHOLDERS = re.compile(r"^\.|last ?resort|adobe blank", re.I)


@dataclass(frozen=True)
class Face:
    """One font in a file, at one weight and in one style."""

    path: Path
    #: Its place in a file that holds several.
    index: int
    family: str
    weight: int
    is_plain: bool = True

    def attributes(self) -> dict[str, str]:
        return {"font-family": f"'{self.family}'", "font-weight": str(round(self.weight, -2))}


INTER = {
    False: Face(_FOLDER / "Inter-Regular.ttf", 0, "Inter", 400),
    True: Face(_FOLDER / "Inter-Bold.ttf", 0, "Inter", 700),
}


def is_inters(words: str) -> bool:
    unusual = _UNUSUAL.findall(words)
    return not unusual or _letters(INTER[False]).issuperset(map(ord, unusual))


class TextRun(NamedTuple):
    """A stretch of text in one face. `start` and `end` are in ems from the start of its line."""

    face: Face
    words: str
    start: float
    end: float


def typeset(words: str, bold: bool) -> list[TextRun]:
    """A line as runs, each to be drawn by itself, since renderers garble a mixture of scripts."""
    runs, left = [], 0.0
    line = _SPACES.sub(" ", words).strip(" ")
    for face, stretch in groupby(zip(_faces(line, bold), line, strict=True), lambda pair: pair[0]):
        spaced = "".join(letter for _, letter in stretch)
        left += _SPACE if spaced.startswith(" ") else 0
        if bare := spaced.strip(" "):
            runs.append(TextRun(face, bare, left, left + _advance(face, bare)))
            left = runs[-1].end + (_SPACE if spaced.endswith(" ") else 0)
    return runs


def _faces(line: str, bold: bool) -> list[Face]:
    """The face of each letter."""
    ours = INTER[bold]
    faces: list[Face] = []
    for letter in line:
        last = faces[-1] if faces else ours
        is_attached = unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf")
        if is_attached and (last is not ours or ord(letter) in _letters(ours)):
            faces.append(last)
        elif ord(letter) in _letters(ours):
            faces.append(ours)
        else:
            faces.append(
                last if ord(letter) in _letters(last) else _face_with(letter, bold) or ours
            )
    # A phrase that reads from the right must stay in one piece, with its spaces and commas.
    for gap in _BETWEEN_WORDS.finditer(line):
        face = faces[gap.start() - 1]
        if face == faces[gap.end()] and _letters(face).issuperset(map(ord, gap[0])):
            faces[gap.start() : gap.end()] = [face] * len(gap[0])
    return faces


@lru_cache(maxsize=4096)
def _advance(face: Face, words: str) -> float:
    """The width in ems: how far the ink shifts when the text is anchored at its other end.

    resvg has no call that measures text. Pillow has one, but it joins Arabic and Indic letters
    only on a system that has FriBiDi, so elsewhere its widths would not be those that are drawn.
    """
    from PIL import Image
    from resvg_py import svg_to_bytes

    size = 64 if len(words) < 60 else 16
    row, half, font = 3 * size, size * (len(words) + 3) * 3 // 2, face.attributes()
    rows = [
        element("text", safe(words), x=half, y=y * size, font_size=size, text_anchor=anchor, **font)
        for y, anchor in ((2, "start"), (5, "end"))
    ]
    svg = document("".join(rows), 2 * half, 2 * row)
    png = svg_to_bytes(svg_string=svg, font_files=[str(face.path)], skip_system_fonts=True)
    ink = Image.open(BytesIO(bytes(png))).getchannel("A")
    first, second = (ink.crop((0, y, ink.width, y + row)).getbbox() for y in (0, row))
    return (first[0] - second[0]) / size if first and second else 0.0


def _opened(path: Path, index: int) -> Any:
    from fontTools.ttLib import TTFont

    return TTFont(path, fontNumber=index, lazy=True)


@cache
def _letters(face: Face) -> frozenset[int]:
    # A damaged font can raise anything, and is then only a font with no letters.
    with suppress(Exception), _opened(face.path, face.index) as font:
        # Reading the real glyph names is most of the work, so we supply made-up ones.
        font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
        return frozenset(font.getBestCmap())
    return frozenset()


@cache
def _face_with(letter: str, bold: bool) -> Face | None:
    return next((face for face in _by_likeness(bold) if ord(letter) in _letters(face)), None)


@cache
def _by_likeness(bold: bool) -> list[Face]:
    """The system's faces, those that look most like Inter first."""

    def unlikeness(face: Face) -> tuple[object, ...]:
        weight = abs(face.weight - INTER[bold].weight)
        style = bool(_ORNATE.search(face.family)), not _SANS.search(face.family)
        return not face.is_plain, weight > 150, style, weight, face.family

    return sorted(_system_faces(), key=unlikeness)


@cache
def _system_faces() -> list[Face]:
    paths = {path for folder in _font_folders() for path in folder.rglob("*.[oOtT][tT][fFcC]")}
    faces = (face for path in sorted(paths) for face in _faces_in(path))
    return [f for f in faces if f.family != "Inter" and not _PLACEHOLDERS.search(f.family)]


def _faces_in(path: Path) -> Iterator[Face]:
    index, count = 0, 1
    with suppress(Exception):
        while index < count:
            with _opened(path, index) as font:
                count, metrics = getattr(font.reader, "numFonts", 1), font["OS/2"]
                is_plain = metrics.usWidthClass == 5 and not metrics.fsSelection & 0x201
                family = font["name"].getDebugName(16) or font["name"].getDebugName(1)
                yield Face(path, index, family.strip(), metrics.usWeightClass, is_plain)
            index += 1


def _font_folders() -> list[Path]:
    if sys.platform == "win32":
        names = [r"%SystemRoot%\Fonts", r"%LocalAppData%\Microsoft\Windows\Fonts"]
    elif sys.platform == "darwin":
        names = ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
        names += map(str, Path("/System/Library/AssetsV2").glob("com_apple_MobileAsset_Font*"))
    else:
        names = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.fonts", "~/.local/share/fonts"]
    return [Path(os.path.expanduser(os.path.expandvars(name))) for name in names]  # noqa: PTH111
