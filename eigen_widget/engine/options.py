"""How the engine judges positions."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Judgement:
    """The evaluation to use, and how far to misjudge with it.

    `noise` is the largest error in log-odds, and `seed` picks which positions get which error.
    """

    hand_written: bool = False
    noise: float = 0.0
    seed: int = 0
