"""The kernel's own records, for code that calls its Python source through Numba."""

import numpy as np

from eigen_widget.engine.job import PEGS_DUE
from eigen_widget.engine.kernel.driver.job_memory import words_for
from eigen_widget.engine.kernel.geometry import CELL_OF, STEP_OF, word
from eigen_widget.engine.kernel.layout import STATE, State, Table
from eigen_widget.engine.kernel.protocol import NO_LIMIT
from eigen_widget.engine.kernel.tuning import TUNING
from eigen_widget.rules import HOLES, SQUARES, Position, Side


def new_state() -> State:
    states = np.zeros(1, STATE)
    states["node_limit"] = NO_LIMIT
    states["tuning"] = tuple(TUNING.values())
    return states


def new_table(nodes: float) -> Table:
    return np.zeros(words_for(nodes), np.int64)


def side_number(side: Side) -> int:
    return int(side is Side.LIGHT)


def set_up(states: State, position: Position) -> tuple[int, int]:
    """Put an undecided position in a state. Returns the side to act and the pegs due."""
    states["pieces"] = 0
    for piece in position.pieces():
        cell = CELL_OF[SQUARES.index(piece.square)]
        states["pieces"][0, side_number(piece.side)] |= 1 << cell
        states["pegs"][0, cell] = word([cell + STEP_OF[HOLES.index(hole)] for hole in piece.pegs])
    return side_number(position.side), PEGS_DUE[position.phase]
