"""Judges a surveyed position. A score is SCORE_UNIT times the log-odds of a win.

Both judges speak for the *mover*, the side that makes the next move. The other side, the *waiter*,
may still have pegs to place, and `pending` is then 1.
"""

from .baseline import judge_by_hand
from .board import scramble
from .features import list_features
from .jit import compiled
from .layout import State, Weights
from .vectors import forward_pass

MAX_EVALUATION = 5000


@compiled
def evaluate(state: State, weights: Weights, side: int, pegs_due: int) -> int:
    """The score for the side to act."""
    pending = 1 if pegs_due else 0
    mover = side ^ pending
    if state.hand_written:
        score = judge_by_hand(state, mover, pending)
    else:
        count = list_features(state, mover, pending)
        score = forward_pass(weights.rows, state.features, weights.output[pending], count)
    if state.noise:
        # The misjudgement depends on where the pieces stand, so pegs cannot fish for a good one.
        luck = scramble(scramble(state.pieces[0] + state.seed) + state.pieces[1])
        error = ((luck & 255) + (luck >> 8 & 255) - 255) * state.noise >> 8
        score += -error if mover else error
    score = max(-MAX_EVALUATION, min(MAX_EVALUATION, score))
    return -score if pending else score
