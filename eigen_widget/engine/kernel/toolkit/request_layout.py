"""The layout of a request, which is the one record through which a host and the toolkit talk.

Each tool works on `count` positions. The host gives the addresses of the arrays that the tool
names, and zeroes those that it writes.
"""

from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np

from ..driver.job_layout import POSITION, WORD
from ..geometry import CELL_OF, HOLE_COUNT
from ..layout import MAX_ACTIONS, STATE


class Tool(IntEnum):
    """What a host asks the toolkit to do."""

    #: Writes up to `width` `turns` for each of `positions`, and the `results` that they lead to.
    CANDIDATES = 0
    #: Writes the `planes` of `positions`, each as the side in `numbers` sees it.
    OBSERVE = 1
    #: Writes the `planes` that mark the legal actions of `positions`.
    MASK = 2
    #: Plays the actions in `numbers`, and writes the `results`. Returns how many were legal
    #: before the first that was not.
    STEP = 3
    #: Replaces each random number in `numbers` with a legal action.
    SAMPLE = 4


# The encoding of `learning/encoding.py`. Tests hold the two equal.
SQUARE_COUNT = len(CELL_OF)
FIRST_PEG = SQUARE_COUNT * HOLE_COUNT
PASS_NUMBER = 2 * FIRST_PEG
ACTION_COUNT = PASS_NUMBER + 1
SIDE_PLANES = HOLE_COUNT + 1
PHASE_PLANE = 2 * SIDE_PLANES
TO_ACT_PLANE = PHASE_PLANE + 3
PLANES = TO_ACT_PLANE + 1

#: The words that a host writes. The last six are addresses.
HEAD = ("tool", "count", "width", "weights", "positions", "results", "turns", "numbers", "planes")

TOOL_REQUEST = np.dtype(
    [
        *((name, WORD) for name in HEAD),
        # Scratch space.
        ("kept", WORD),
        ("root", POSITION),
        ("after", POSITION),
        ("legal", WORD, MAX_ACTIONS),
        ("state", STATE),
    ],
    align=True,
)

ToolRequest: TypeAlias = Any
