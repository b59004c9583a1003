"""Grows a new game's tree in linear time, with nothing to undo."""

from ..rules import Position, Turn
from .node import Node


class TreeBuilder:
    """Like `Node._attach`, but a turn may have thousands of variations. Call `finish` last."""

    def __init__(self) -> None:
        self._forks: dict[Node, dict[Turn, Node]] = {}

    def attach(self, parent: Node, turn: Turn, position: Position) -> Node:
        if not parent._children:
            return parent._attach(turn, position)
        if parent not in self._forks:
            self._forks[parent] = {child._turn: child for child in parent._children}
        children = self._forks[parent]
        if turn not in children:
            children[turn] = Node(parent._game, parent, turn, position)
        return children[turn]

    def finish(self) -> None:
        for parent, children in self._forks.items():
            parent._children = tuple(children.values())
