"""The three functions that Python calls, and their one signature each."""

from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache

from .jit import exported, int64
from .layout import STATE, WEIGHTS, State, Table, Weights
from .perft import count_sequences
from .search import search
from .solver import prove


@exported
def run_perft(states: State, side: int, pegs_due: int, depth: int) -> int:
    return count_sequences(states[0], side, pegs_due, depth)


@exported
def run_search(
    states: State,
    weights: Weights,
    table: Table,
    side: int,
    pegs_due: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    return search(states[0], weights[0], table, side, pegs_due, int64(0), depth, alpha, beta)


@exported
def run_proof(
    states: State,
    weights: Weights,
    table: Table,
    attacker: int,
    side: int,
    pegs_due: int,
    turns: int,
    ply: int,
    breadth: int,
) -> bool:
    return prove(states[0], weights[0], table, attacker, side, pegs_due, turns, ply, breadth)


class _QuickCache(FunctionCache):
    """Numba's cache, without the second that it spends importing all that a compile might need.

    The kernel uses none of that once it is compiled, not even Numba's allocator.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]


def build(cache: Path | None) -> None:
    """Load the functions from a cache folder, or else compile them and save them there."""
    states, weights = numba.from_dtype(STATE)[::1], numba.from_dtype(WEIGHTS)[::1]
    number = numba.int64
    signatures: dict[Any, tuple[Any, ...]] = {
        run_perft: (states, *[number] * 3),
        run_search: (states, weights, number[::1], *[number] * 5),
        run_proof: (states, weights, number[::1], *[number] * 6),
    }
    for function, signature in signatures.items():
        if function.signatures:
            continue
        if cache is not None:
            # Numba reads its one global cache folder at this moment only.
            config: Any = numba.config
            usual, config.CACHE_DIR = config.CACHE_DIR, str(cache)
            try:
                function._cache = _QuickCache(function.py_func)  # type: ignore[no-untyped-call]
            finally:
                config.CACHE_DIR = usual
        function.compile(signature)
        function.disable_compile()
