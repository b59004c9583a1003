"""OLD NAMES"""

from .game import Correction, Node, Place, _nth_node

__all__ = ["Correction", "Node", "Place", "_nth_node"]
