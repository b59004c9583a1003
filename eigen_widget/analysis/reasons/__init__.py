"""Why a turn is good or bad, in sentences that are each checked on a line of play.

The engine only proposes the lines. What is said of them is worked out by the rules.
"""

from .case import Case
from .explanation import Explanation, explanation_of, reasons_for

__all__ = ["Case", "Explanation", "explanation_of", "reasons_for"]
