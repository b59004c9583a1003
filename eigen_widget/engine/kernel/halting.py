"""Counts nodes for every search, and stops it at its limit or when the host says so."""

from .jit import compiled, inlined, time_is_up
from .layout import State
from .protocol import ABANDON

#: The search checks for a halt this often, which is about once a millisecond.
NODES_BETWEEN_CHECKS = 1024


@compiled
def is_halted(state: State) -> bool:
    """Python writes `halted` from another thread. A browser's worker has only its clock."""
    if state.halted == ABANDON:
        return True
    return bool(state.has_answer and (state.halted or time_is_up()))


@inlined
def count_node(state: State) -> bool:
    """Count a node, and say whether it may be searched."""
    state.nodes += 1
    if state.nodes > state.node_limit:
        state.stopped = 1
    if state.nodes >= state.next_check:
        state.next_check = state.nodes + NODES_BETWEEN_CHECKS
        if is_halted(state):
            state.stopped = 1
    return not state.stopped
