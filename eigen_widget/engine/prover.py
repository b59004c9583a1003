"""Many small questions about forced wins, which share one table and one allowance of nodes."""

from ..rules import Position, Side
from .kernel.protocol import UNKNOWN, WON, Task
from .limits import MAX_NODES, Limit
from .loading import require_ready


class UnfinishedError(Exception):
    """A proof ran out of nodes."""


class Prover:
    """It works on the calling thread, so give it an allowance that is over soon."""

    def __init__(self, expected_nodes: int) -> None:
        self._job = require_ready(None).job(Task.PROVE, Position(), Limit(nodes=expected_nodes))
        self._most = MAX_NODES

    @property
    def nodes(self) -> int:
        return self._job["nodes"]

    def allow(self, nodes: int) -> None:
        """Grant so many more nodes, in place of what was left."""
        self._most = min(MAX_NODES, self.nodes + nodes)

    def wins(self, position: Position, attacker: Side, turns: int) -> bool:
        """Whether the attacker forces a win within `turns` of its own, counting one under way."""
        left = self._most - self.nodes
        self._job.ask(position, side=attacker is Side.LIGHT, turns=turns, nodes=left)
        self._job.step()
        if self._job["verdict"] == UNKNOWN:
            raise UnfinishedError
        return self._job["verdict"] == WON
