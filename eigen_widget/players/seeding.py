"""Lends one game the global random generators, which users' functions draw on."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_LOCK = threading.RLock()


def global_generator(library: str) -> Any:
    """The object behind the functions of "random" or of "numpy"."""
    if library == "random":
        return random._inst
    from numpy.random import mtrand

    return mtrand._rand


@contextmanager
def seeded_globals(seed: str) -> Iterator[None]:
    """Seed `random` and `numpy.random`, and put them back afterwards."""
    import numpy as np

    with _LOCK, _other_threads_diverted():
        standard, numeric = random.getstate(), np.random.get_state()
        random.seed(seed)
        np.random.seed(random.getrandbits(32))
        try:
            yield
        finally:
            random.setstate(standard)
            np.random.set_state(numeric)


@contextmanager
def _other_threads_diverted() -> Iterator[None]:
    """Dask's threads call `random.sample` for every message, which would shift a game's draws.

    `sample`, `choice` and the rest all draw through two methods, so those are shadowed.
    """
    shared, spare, owner = global_generator("random"), random.Random(), threading.get_ident()

    def source() -> Any:
        return shared if threading.get_ident() == owner else spare

    before = {name: vars(shared).get(name) for name in ("random", "getrandbits")}
    shared.random = lambda: random.Random.random(source())
    shared.getrandbits = lambda bits: random.Random.getrandbits(source(), bits)
    try:
        yield
    finally:
        for name, method in before.items():
            if method is None:
                delattr(shared, name)
            else:
                setattr(shared, name, method)
