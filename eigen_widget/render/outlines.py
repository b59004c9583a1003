"""Reads the SVG that this package writes as a flat list of outlines and labels, for matplotlib.

fontTools turns each shape into curves. This file adds what it leaves out: groups, styles and text.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias
from xml.etree import ElementTree

from fontTools.misc.transform import Transform
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from fontTools.svgLib.path.shapes import PathBuilder

Point: TypeAlias = tuple[float, float]
Style: TypeAlias = Mapping[str, str]

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_DOT = re.compile(rf"M({_NUMBER.pattern}) ({_NUMBER.pattern})h0(?![\d.])")
_INHERITED = ("fill", "stroke", "font", "text-anchor")


@dataclass(frozen=True)
class Shape:
    """Something to paint, with the transform, style and opacity that it inherits."""

    #: From its own coordinates to the picture's pixels.
    transform: Any
    style: Style
    opacity: float

    @property
    def zoom(self) -> float:
        return math.hypot(self.transform.xx, self.transform.xy)


@dataclass(frozen=True)
class Outline(Shape):
    """A path to fill or to stroke."""

    #: A pen's steps, such as ("lineTo", ((1, 2),)).
    steps: list[tuple[str, tuple[Point, ...]]]


@dataclass(frozen=True)
class Label(Shape):
    """A line of text."""

    words: str


def numbers(text: str) -> list[float]:
    return [float(found) for found in _NUMBER.findall(text)]


def shapes_of(markup: str) -> Iterator[Outline | Label]:
    """In the order of painting."""
    return _shapes(ElementTree.fromstring(f"<g>{markup}</g>"), Shape(Transform(), {}, 1.0))


def _shapes(node: ElementTree.Element, outer: Shape) -> Iterator[Outline | Label]:
    transform = _transformed(outer.transform, node.get("transform", ""))
    style = {**outer.style, **{k: v for k, v in node.items() if k.startswith(_INHERITED)}}
    opacity = outer.opacity * float(node.get("opacity", 1))
    if node.tag == "g":
        for child in node:
            yield from _shapes(child, Shape(transform, style, opacity))
    elif node.tag == "text":
        at = transform.translate(float(node.get("x", 0)), float(node.get("y", 0)))
        yield Label(at, style, opacity, " ".join(filter(None, "".join(node.itertext()).split(" "))))
    elif node.tag != "title":
        path = _path(node.tag, node.attrib)
        if path and not _DOT.sub("", path):
            # Pegs are lines of no length with round ends, which some readers of PDF leave out.
            radius = float(style.get("stroke-width", 1)) / 2
            path = "".join(
                _path("circle", {"cx": x, "cy": y, "r": radius}) for x, y in _DOT.findall(path)
            )
            style = {"fill": style.get("stroke", "none")}
        pen = RecordingPen()
        parse_path(path, pen)
        if pen.value:
            yield Outline(transform, style, opacity, pen.value)


def _transformed(transform: Any, written: str) -> Any:
    """Apply a `transform` attribute, of which fontTools reads only the form `matrix(...)`."""
    for name, inside in re.findall(r"(\w+)\((.*?)\)", written):
        given = numbers(inside)
        if name == "rotate":
            x, y = given[1:] or (0, 0)
            transform = transform.translate(x, y).rotate(math.radians(given[0])).translate(-x, -y)
        elif name in ("translate", "scale"):
            transform = getattr(transform, name)(*given)
        else:
            raise ValueError(f"cannot draw the SVG transform {name}()")
    return transform


def _path(tag: str, attributes: Mapping[str, object]) -> str:
    """A shape as path data, with no transform."""
    given = {name: str(value) for name, value in attributes.items() if name != "transform"}
    if tag == "rect":
        # SVG draws no empty rectangle and limits the corners' radius, and fontTools does neither.
        shorter_side = min(float(given["width"]), float(given["height"]))
        if shorter_side <= 0:
            return ""
        given["rx"] = str(min(float(given.get("rx", 0)), shorter_side / 2))
    builder = PathBuilder()
    if not builder.add_path_from_element(ElementTree.Element(tag, given)):
        raise ValueError(f"cannot draw the SVG element <{tag}>")
    return "".join(builder.paths)
