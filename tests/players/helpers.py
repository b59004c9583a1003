"""Players for the tests of matches."""

import random

import numpy as np

from eigen_widget.players import random_player


def dice(position):
    """Depends on both global generators."""
    return random_player(position, rng=random.Random(random.random() + np.random.random()))


class Fuse:
    """Plays as `dice` does, until it has been asked so many times."""

    name = "dice"

    def __init__(self, calls=float("inf"), error=KeyboardInterrupt, once=False):
        self.calls, self.limit, self.error, self.once = 0, calls, error, once

    def __call__(self, position):
        self.calls += 1
        if self.calls > self.limit:
            self.limit = float("inf") if self.once else self.limit
            raise self.error
        return dice(position)
