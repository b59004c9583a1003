"""A game's review: what each turn gave away, with its move and with its pegs."""

from .annotating import states_verdict
from .driver import explain, review, review_turn
from .game_review import Review
from .turn_review import TurnReview

__all__ = ["Review", "TurnReview", "explain", "review", "review_turn", "states_verdict"]
