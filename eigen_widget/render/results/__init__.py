"""The picture of each kind of result. `display.py` loads this when it first meets one."""

from collections.abc import Callable
from typing import Any

from ... import analysis
from ..picture import Picture
from .race import draw_race
from .story import draw_story
from .threats import draw_threats

PAINTERS: dict[type, Callable[[Any], Picture]] = {
    analysis.PieceStory: draw_story,
    analysis.Race: draw_race,
    analysis.Threats: draw_threats,
}
