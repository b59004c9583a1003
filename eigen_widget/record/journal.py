"""OLD NAMES"""

from .game import Step as Edit

__all__ = ["Edit"]
