"""The game tree for the front end: a snapshot, and the few nodes that have changed since.

Both are traits, so a reload restores them, and an action costs the same in a game of any length.
"""

from ..record import Node
from ..render.tree_data import Data, node_data, tree_data
from .session import Session

_MOST_CHANGES = 12


class TreeFeed:
    def __init__(self) -> None:
        self.snapshot: Data = {"serial": 0, "epoch": 0}
        self.changes: Data = {}
        #: The nodes that the front end has, by their ids.
        self.nodes: dict[int, Node] = {}

    def update(self, session: Session) -> None:
        pending = list(session.touched)
        session.touched.clear()
        changes = dict(self.changes)
        # Longer games send their snapshots more rarely, as each one costs more.
        most = _MOST_CHANGES + len(self.nodes) // 50
        while pending and len(changes) <= most:
            node = pending.pop()
            self.nodes[node._id] = node
            changes[str(node._id)] = node_data(node)
            pending += [child for child in node.children if child._id not in self.nodes]
        self.changes = changes
        if len(changes) > most or self.snapshot["serial"] != session.serial:
            stamp = {"serial": session.serial, "epoch": self.snapshot["epoch"] + 1}
            self.snapshot, self.changes = {**tree_data(session.game), **stamp}, {}
            self.nodes = {node._id: node for node in session.game.nodes()}
