"""The policy's likely turns, for searches that people write themselves."""

import numpy as np

from ..rules import PositionLike, Turn, as_position
from .job import read_action
from .kernel.driver.job_layout import TURN_BITS
from .kernel.toolkit.request_layout import Tool
from .limits import MAX_NODES, check_count
from .toolkit import COLUMNS, Rows, row_of, run

#: No position has more: a piece with k pegs adds at most k moves, and 24 - k holes.
_MAX_TURNS = 1 << 19
_ONE_ACTION = (1 << TURN_BITS) - 1


def candidates(position: PositionLike, n: int = 20) -> list[Turn]:
    """The `n` turns that the engine's policy likes best, best first, with no search.

    Each is the whole rest of the turn, and one that wins at once comes first. There are fewer
    only if the position has fewer.
    """
    if n.__class__ is not int or n < 1:
        n = check_count("n", n, MAX_NODES)
    rows = np.array([row_of(as_position(position))], np.int64)
    codes = np.zeros(min(n, _MAX_TURNS), np.int64)
    run(Tool.CANDIDATES, rows, len(codes), turns=codes)
    return list(map(turn_of, codes[: np.count_nonzero(codes)].tolist()))


def expand(positions: Rows, width: int) -> tuple[Rows, Rows]:
    """Each position's candidates as codes, which 0 pads, and the positions that they lead to."""
    codes = np.zeros((len(positions), width), np.int64)
    results = np.zeros((len(positions), width, COLUMNS), np.int64)
    run(Tool.CANDIDATES, positions, width, turns=codes, results=results)
    return codes, results


def turn_of(code: int) -> Turn:
    first, second, third = (
        code & _ONE_ACTION,
        code >> TURN_BITS & _ONE_ACTION,
        code >> 2 * TURN_BITS,
    )
    if third:
        return Turn((read_action(first), read_action(second), read_action(third)))
    return Turn([read_action(action) for action in (first, second) if action])
