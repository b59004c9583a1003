"""Turns the search's whole-number scores into chances to win."""

import math

from .kernel.protocol import SCORE_UNIT, WIN

__all__ = ["CALIBRATION", "DOUBT", "SMALL_EDGE", "WIN", "calibration_inputs", "chance"]

#: The weights of `calibration_inputs`. `python -m scripts.training.calibrate` fits them.
CALIBRATION = 1.557, 0.095, -0.083
#: Up to about this score, an edge is worth more in play than the network says.
SMALL_EDGE = 0.3 * SCORE_UNIT
#: Without a proof, a chance stays this far from certainty.
DOUBT = 0.001


def calibration_inputs(score: int) -> tuple[float, float, float]:
    """What the calibration weighs. The constant is there as a search overrates the chooser."""
    return score / SCORE_UNIT, math.tanh(score / SMALL_EDGE), 1.0


def chance(score: int) -> float:
    inputs = zip(CALIBRATION, calibration_inputs(score), strict=True)
    odds = math.exp(sum(weight * value for weight, value in inputs))
    return DOUBT + (1 - 2 * DOUBT) * odds / (1 + odds)
