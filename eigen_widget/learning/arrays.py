"""The encoding of `encoding.py` for many positions at once, in compiled code."""

import numpy as np
from numpy.typing import NDArray

from ..engine.kernel.toolkit.request_layout import Tool
from ..engine.toolkit import SIDE, Rows, run
from .encoding import ACTION_COUNT, OBSERVATION_SHAPE


def observations_of(positions: Rows, viewers: Rows | None = None) -> NDArray[np.int8]:
    """Each position as its viewer sees it: 0 is dark, and by default it is the side to act."""
    planes = np.zeros((len(positions), *OBSERVATION_SHAPE), np.int8)
    sides = np.ascontiguousarray(positions[:, SIDE] if viewers is None else viewers, np.int64)
    run(Tool.OBSERVE, positions, numbers=sides, planes=planes)
    return planes


def masks_of(positions: Rows) -> NDArray[np.int8]:
    marks = np.zeros((len(positions), ACTION_COUNT), np.int8)
    run(Tool.MASK, positions, planes=marks)
    return marks
