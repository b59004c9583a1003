"""Sizes and colours. The live board is built from the same file."""

import json
from importlib.resources import files
from typing import Any

LOOK: dict[str, Any] = json.loads((files(__package__) / "look.json").read_text(encoding="utf-8"))
SIZES: dict[str, float] = LOOK["size"]
COLORS: dict[str, str] = LOOK["board"]
PENS: dict[str, str] = LOOK["pen"]


def heat_color(fraction: float) -> str:
    """A colour on the viridis scale, which reads the same to colour-blind eyes and in grey."""
    stops = [bytes.fromhex(stop[1:]) for stop in LOOK["heat"]]
    along = min(max(fraction, 0), 1) * (len(stops) - 1)
    index = min(int(along), len(stops) - 2)
    mix = (a + (b - a) * (along - index) for a, b in zip(*stops[index : index + 2], strict=True))
    return "#" + bytes(map(round, mix)).hex()
