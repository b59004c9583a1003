"""Reads the SVG that this package writes as a flat list of outlines and labels."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias
from xml.etree import ElementTree

from fontTools.misc.transform import Transform
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path

from .svg import number

Point: TypeAlias = tuple[float, float]
Style: TypeAlias = Mapping[str, str]

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_DOT = re.compile(rf"M({_NUMBER.pattern}) ({_NUMBER.pattern})h0(?![\d.])")
_INHERITED = ("fill", "stroke", "font", "text-anchor")


@dataclass(frozen=True)
class Shape:
    #: From its own coordinates to the picture's pixels.
    transform: Any
    style: Style
    opacity: float

    @property
    def zoom(self) -> float:
        return math.hypot(self.transform.xx, self.transform.xy)


@dataclass(frozen=True)
class Outline(Shape):
    #: A pen's steps, such as ("lineTo", ((1, 2),)).
    steps: list[tuple[str, tuple[Point, ...]]]


@dataclass(frozen=True)
class Label(Shape):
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
        path = _path(node)
        if path and not _DOT.sub("", path):
            # Pegs are lines of no length with round ends, which some readers of PDF leave out.
            radius = float(style.get("stroke-width", 1)) / 2
            path = "".join(_disc(float(x), float(y), radius) for x, y in _DOT.findall(path))
            style = {"fill": style.get("stroke", "none")}
        pen = RecordingPen()
        parse_path(path, pen)
        if pen.value:
            yield Outline(transform, style, opacity, pen.value)


def _transformed(transform: Any, written: str) -> Any:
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


def _path(node: ElementTree.Element) -> str:
    def get(*names: str) -> list[float]:
        return [float(node.get(name, 0)) for name in names]

    match node.tag:
        case "path":
            return node.get("d", "")
        case "polygon" | "polyline":
            points = node.get("points")
            return f"M{points}{'z' * (node.tag == 'polygon')}" if points else ""
        case "line":
            return "M{} {}L{} {}".format(*get("x1", "y1", "x2", "y2"))
        case "circle":
            return _disc(*get("cx", "cy", "r"))
        case "rect":
            return _rectangle(*get("x", "y", "width", "height", "rx"))
    raise ValueError(f"cannot draw the SVG element <{node.tag}>")


def _disc(x: float, y: float, radius: float) -> str:
    return _rectangle(x - radius, y - radius, 2 * radius, 2 * radius, radius)


def _rectangle(x: float, y: float, width: float, height: float, radius: float) -> str:
    if width <= 0 or height <= 0:
        return ""
    r = min(radius, width / 2, height / 2)
    # A quarter of a circle is very nearly this Bézier curve.
    near, w, h = r * 0.5523, width - 2 * r, height - 2 * r
    far = r - near
    corners = [
        (near, 0, r, far, r, r),
        (0, near, -far, r, -r, r),
        (-near, 0, -r, -far, -r, -r),
        (0, -near, far, -r, r, -r),
    ]
    sides = (f"h{number(w)}", f"v{number(h)}", f"h{number(-w)}", f"v{number(-h)}")
    curves = ("c" + " ".join(map(number, corner)) if r else "" for corner in corners)
    round_it = "".join(side + curve for side, curve in zip(sides, curves, strict=True))
    return f"M{number(x + r)} {number(y)}{round_it}z"
