"""Asks the kernel's solver questions, and turns its answers into turns."""

from ..rules import Action, Position, Side, Turn
from .bridge import in_turn_of, new_state, new_table, play_ply, set_up, shipped_weights, side_number
from .kernel.entry import run_proof
from .kernel.solver import EVERY_PEG
from .limits import MOST_NODES

#: Most wins need only likely pegs, so the attacker tries few before it tries them all.
BREADTHS = (4, 14, EVERY_PEG)


class UnfinishedError(Exception):
    """A proof ran out of nodes or was halted."""


class Prover:
    """Exact answers about forced wins. `turns` counts the attacker's, with one under way."""

    def __init__(self, expected_nodes: float) -> None:
        self._states, self._table = new_state(), new_table(expected_nodes)
        self._halted = False

    @property
    def nodes(self) -> int:
        return int(self._states["nodes"][0])

    def halt(self) -> None:
        self._halted = True
        self._states["stopped"] = 1

    def allow(self, nodes: int) -> None:
        """Grant so many more nodes, in place of what was left."""
        self._states["node_limit"] = min(MOST_NODES, self.nodes + nodes)
        self._states["stopped"] = self._halted

    def wins(self, position: Position, attacker: Side, turns: int, quick: bool = False) -> bool:
        """Whether the attacker forces a win. If `quick`, False may only mean that none was seen."""
        if position.winner:
            return position.winner is attacker
        breadths = BREADTHS[-1:] if turns <= 2 else BREADTHS[:-1] if quick else BREADTHS
        return any(self._ask(position, attacker, turns, breadth, ply=2) for breadth in breadths)

    def turn_that_succeeds(self, position: Position, attacker: Side, turns: int) -> Turn | None:
        """The attacker's turn that wins or the defender's that holds, whichever is to act."""
        side = position.side
        actions: list[Action] = []
        while in_turn_of(position, side):
            if side is attacker:
                found = any(self._ask(position, attacker, turns, each) for each in BREADTHS)
            else:
                found = not self._ask(position, attacker, turns, EVERY_PEG)
            if not found:
                return None
            played, position = play_ply(position, int(self._states["killers"][0, 0]))
            actions += played
        return Turn(actions)

    def winning_line(self, position: Position, attacker: Side, turns: int) -> list[Turn]:
        """Play out a win within `turns`: the quickest attack against the longest defence."""
        line = []
        while not position.winner:
            turns = next(n for n in range(1, turns + 1) if self.wins(position, attacker, n))
            if position.side is attacker:
                turn = self.turn_that_succeeds(position, attacker, turns)
            else:
                turn = self.turn_that_succeeds(position, attacker, turns - 1) if turns > 1 else None
            line.append(turn or last_stand(position))
            position = position.play(line[-1])
        return line

    def _ask(
        self, position: Position, attacker: Side, turns: int, breadth: int, ply: int = 0
    ) -> bool:
        """At ply 0 the solver also names the action that decides."""
        side, pegs_due = set_up(self._states, position)
        self._states["breadth"] = breadth
        wins = run_proof(
            self._states, shipped_weights(), self._table, side_number(attacker), side, pegs_due,
            turns, ply, breadth if position.side is attacker else EVERY_PEG,
        )  # fmt: skip
        if self._states["stopped"][0]:
            raise UnfinishedError
        return wins


def last_stand(position: Position) -> Turn:
    """A turn for a side that cannot hold: if possible, one that does not itself end the game."""
    side = position.side
    actions: list[Action] = []
    while in_turn_of(position, side):
        outcomes = {action: position.play(action) for action in position.legal_actions()}
        actions.append(min(outcomes, key=lambda action: outcomes[action].winner is side.opponent))
        position = outcomes[actions[-1]]
    return Turn(actions)
