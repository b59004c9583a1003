"""How each level is held back. `driver/levels.py` applies a handicap."""

from typing import NamedTuple


class Handicap(NamedTuple):
    nodes: int
    #: The most that the evaluation is wrong by, in log-odds.
    noise: float
    #: The chance that the move, and again that the pegs, are chosen at a glance.
    lapses: float = 0.0


#: Up to 7, each beats the one below about equally often. Having no lapses is most of 5's step.
LEVELS = {
    1: Handicap(1, 1.0, 0.7),
    2: Handicap(1, 1.0, 0.45),
    3: Handicap(1, 0.8, 0.22),
    4: Handicap(200, 0.55, 0.05),
    5: Handicap(350, 0.5),
    6: Handicap(1_500, 0.38),
    7: Handicap(8_000, 0.25),
    8: Handicap(2_400_000, 0.01),
}
