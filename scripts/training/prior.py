"""The hand-written policy that orders the first generation's moves and pegs."""

from typing import Any

import numpy as np

from eigen_widget.engine.kernel import layout as at
from eigen_widget.engine.kernel.geometry import DIRECTIONS, PLACES


def prior_policy() -> Any:
    """Logits, in natural units, that say little more than "attack, defend and capture"."""
    policy = np.zeros(at.POLICY.size, np.float32)

    def group(start: int) -> Any:
        shape = at.POLICY.shapes[start]
        return policy[start : start + int(np.prod(shape))].reshape(shape)

    occupant, ours, theirs, near, _ = np.indices((3, 3, 3, 4, 3)).reshape(5, -1)
    empty, own, enemy = (occupant == kind for kind in range(3))
    group(at.P_CELL)[:-1] = (
        0.6
        + enemy * (3.0 - 0.5 * ours)
        + own * np.where(theirs > ours, 4.5, 0.8 * (near > ours))
        + empty * (0.5 * (ours == 0) * (1 + (theirs > 0)))
    )
    north = np.arange(DIRECTIONS) // 5 - 2
    group(at.P_HOLE)[: PLACES // 2] = 0.25 * north
    group(at.P_RACE)[1] = np.array([3.0, 0.8, 0.3])[:, None]
    group(at.P_PAIR)[3] = -1.0
    group(at.M_CELL)[:, :-1] = (
        enemy * (4.0 - 1.5 * (theirs > 0)) - 5.0 * own - empty * (theirs > 0) * (3.0 - (ours > 1))
    )
    group(at.M_PIECE)[at.PIECE_STATES // 2 :] = 1.5
    return policy
