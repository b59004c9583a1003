"""Draws a picture's markup with matplotlib's own patches and text, and so as a vector PDF."""

import math
from dataclasses import replace
from io import BytesIO
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from ..rules.errors import quoted
from . import typefaces
from .outlines import Label, Outline, Shape, numbers, shapes_of
from .svg import ANCHORS
from .typefaces import Face

_PIXELS_TO_AN_INCH = 96
#: The longest side of a page that readers of PDF accept.
_MAX_INCHES = 200
_CODES = {"moveTo": Path.MOVETO, "lineTo": Path.LINETO, "qCurveTo": Path.CURVE3}


def pdf(markup: str, width: float, height: float, title: str) -> bytes:
    inches = min(1 / _PIXELS_TO_AN_INCH, _MAX_INCHES / max(width, height))
    figure, output = Figure(figsize=(width * inches, height * inches)), BytesIO()
    plot(markup, width, height, figure.add_axes((0, 0, 1, 1)))
    with matplotlib.rc_context():
        # The user's matplotlib style must not change our PDF. Journals refuse the default Type 3
        # fonts.
        matplotlib.rcdefaults()
        matplotlib.rcParams["pdf.fonttype"] = 42
        about = {"Title": title, "Creator": "eigen-widget", "CreationDate": None}
        figure.savefig(output, format="pdf", facecolor="white", metadata=about)
    return output.getvalue()


def plot(markup: str, width: float, height: float, ax: object) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        size = width / _PIXELS_TO_AN_INCH, height / _PIXELS_TO_AN_INCH
        ax = pyplot.figure(figsize=size).add_axes((0, 0, 1, 1))
    if not isinstance(ax, Axes):
        raise TypeError(f"expected one matplotlib Axes to draw on, not {quoted(ax)}")
    for shape in shapes_of(markup):
        for artist in [_patch(shape)] if isinstance(shape, Outline) else _lettering(shape):
            # Artists with equal zorder are painted in the order added. This one is below whatever
            # the user plots.
            artist.set(zorder=0.5, in_layout=False)
            ax.add_artist(artist)
    ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal")
    ax.set_axis_off()
    return ax


def _points_to_a_pixel(artist: Any) -> float:
    """As the axes stand now: matplotlib would keep lines and letters one size as they change."""
    (left, _), (right, _) = artist.axes.transData.transform([(0, 0), (1, 0)])
    return float(abs(right - left) * 72 / artist.figure.dpi)


class _ScaledPatch(PathPatch):
    """A patch whose line is `pixels` wide in the picture, however large the axes are."""

    pixels = 0.0

    def draw(self, renderer: Any) -> None:
        self.set_linewidth(self.pixels * _points_to_a_pixel(self))
        super().draw(renderer)


class _ScaledText(Text):
    """A text whose letters are `pixels` high in the picture, however large the axes are."""

    pixels = 0.0

    def draw(self, renderer: Any) -> None:
        self.set_fontsize(max(self.pixels * _points_to_a_pixel(self), 1))
        super().draw(renderer)


def _color(shape: Shape, kind: str, default: str) -> tuple[float, float, float, float]:
    opacity = shape.opacity * float(shape.style.get(f"{kind}-opacity", 1))
    return to_rgba(shape.style.get(kind, default), opacity)


def _patch(outline: Outline) -> PathPatch:
    points, codes, style = [], [], outline.style
    for step, ends in outline.steps:
        if step == "closePath":
            points.append((0.0, 0.0))
            codes.append(Path.CLOSEPOLY)
        else:
            points += outline.transform.transformPoints(ends)
            codes += [_CODES.get(step, Path.CURVE4)] * len(ends)
    width = float(style.get("stroke-width", 1))
    patch = _ScaledPatch(
        Path(points, codes),
        facecolor=_color(outline, "fill", "black"),
        edgecolor=_color(outline, "stroke", "none"),
        capstyle=style.get("stroke-linecap", "butt").replace("square", "projecting"),
        joinstyle=style.get("stroke-linejoin", "miter"),
        snap=False,
    )
    if width and (dashes := numbers(style.get("stroke-dasharray", ""))):
        patch.set_linestyle((0, [dash / width for dash in dashes * (1 + len(dashes) % 2)]))
    patch.pixels = width * outline.zoom
    return patch


def _lettering(label: Label) -> list[Artist]:
    bold, size = label.style.get("font-weight") == "bold", float(label.style.get("font-size", 16))
    anchor, ours = ANCHORS[label.style.get("text-anchor", "start")], typefaces.INTER[bold]
    if typefaces.is_inters(label.words):
        return [_text(label, ours, size, {0.0: "left", 0.5: "center", 1.0: "right"}[anchor])]
    runs = typefaces.typeset(label.words, bold)
    left = -anchor * max((run.end for run in runs), default=0)
    artists: list[Artist] = []
    for run in runs:
        at = label.transform.translate((left + run.start) * size, 0)
        part = replace(label, words=run.words, transform=at)
        traced = None if run.face is ours else _traced(part, run.face, size)
        artists.append(traced or _text(part, ours, size, "left"))
    return artists


def _text(label: Label, face: Face, size: float, side: Any) -> Text:
    x, y = label.transform.transformPoint((0, 0))
    text = _ScaledText(
        x,
        y,
        text=label.words,
        color=_color(label, "fill", "black"),
        fontproperties=FontProperties(fname=face.path),
        horizontalalignment=side,
        verticalalignment="baseline",
        rotation=-math.degrees(math.atan2(label.transform.xy, label.transform.xx)),
        rotation_mode="anchor",
        # "$" and "_" are somebody's text, not mathematics.
        parse_math=False,
        usetex=False,
    )
    text.pixels = size * label.zoom
    return text


def _traced(label: Label, face: Face, size: float) -> PathPatch | None:
    """Letters as outlines, since a PDF cannot hold every kind of font that a system has."""
    try:
        points, codes = text_to_path.get_text_path(FontProperties(fname=face.path), label.words)
    except (OSError, RuntimeError):
        # A font of bitmaps, such as most emoji, has no outlines.
        return None
    zoom = size / text_to_path.FONT_SCALE
    placed = label.transform.scale(zoom, -zoom).transformPoints(points)
    color = _color(label, "fill", "black")
    return PathPatch(Path(placed, codes), facecolor=color, linewidth=0) if placed else None
