"""Drives the kernel's search on one thread: scores at a given depth, and whole turns to play."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..rules import Action, Position, Side, Turn
from .bridge import in_turn_of, new_state, play_ply, set_up, shipped_weights, whole_turns
from .kernel.entry import run_search
from .kernel.layout import SCORE_UNIT, Table
from .kernel.search import DECIDED, INFINITE, TURN, WIN
from .limits import MOST_NODES
from .options import Judgement

#: Iterations deepen by half a turn.
DEPTHS = range(TURN, 40 * TURN + 1, TURN // 2)
#: A search first looks this far either side of the last score.
ASPIRATION = 40


@dataclass(frozen=True)
class Found:
    """A score for the side to act, and the kernel's plies that lead to it."""

    score: int
    plies: tuple[int, ...]


class Searcher:
    """A kernel state with its budget of nodes. Several may share one table."""

    def __init__(self, table: Table, nodes: int, judgement: Judgement) -> None:
        self._states, self._table, self._budget = new_state(), table, nodes
        self._weights = shipped_weights()
        self._state = self._states[0]
        self._state["hand_written"] = judgement.hand_written
        self._state["noise"] = round(judgement.noise * SCORE_UNIT)
        self._state["seed"] = judgement.seed
        self._halted = False
        self._bound = False

    @property
    def nodes(self) -> int:
        return int(self._state["nodes"])

    @property
    def nodes_left(self) -> int:
        return self._budget - self.nodes

    @property
    def stopped(self) -> bool:
        return bool(self._state["stopped"])

    def halt(self) -> None:
        self._halted = True
        if self._bound:
            self._state["stopped"] = 1

    def spend(self, nodes: int) -> None:
        self._state["nodes"] += nodes

    def obey_limits(self, bound: bool = True) -> None:
        """Limits are off at first, as there has to be some answer however small they are."""
        self._bound = bound
        self._state["node_limit"] = self._budget if bound else MOST_NODES
        self._state["stopped"] = bound and (self._halted or self.nodes_left <= 0)

    def search(
        self,
        position: Position,
        depth: int,
        guess: int | None = None,
        excluded: Sequence[int] = (),
    ) -> Found | None:
        """The best line that starts with none of `excluded`, or None if there is none.

        When stopped, this is the best that had been searched in full, if any had.
        """
        side, pegs_due = set_up(self._states, position)
        state = self._state
        state["excluded_count"] = len(excluded)
        state["excluded"][: len(excluded)] = excluded
        alpha, beta, margin = -INFINITE, INFINITE, ASPIRATION
        if guess is not None and abs(guess) < DECIDED:
            margin += abs(guess) // 8
            alpha, beta = guess - margin, guess + margin
        found = None
        while True:
            score = run_search(
                self._states, self._weights, self._table, side, pegs_due, depth, alpha, beta
            )
            if length := state["line_length"][0]:
                found = Found(score, tuple(state["line"][0, :length].tolist()))
            if self.stopped or alpha < score < beta or score == -INFINITE:
                return found
            margin *= 3
            if score <= alpha:
                alpha, found = max(-INFINITE, score - margin), None
            else:
                beta = min(INFINITE, score + margin)

    def score_for(self, side: Side, position: Position, depth: int, guess: int | None) -> int:
        """One side's score in any position. It means nothing if the searcher has stopped."""
        if position.winner:
            return WIN if position.winner is side else -WIN
        sign = 1 if position.side is side else -1
        found = self.search(position, depth, None if guess is None else sign * guess)
        return sign * found.score if found else 0

    def turns_of(self, position: Position, found: Found) -> tuple[Turn, ...]:
        """The whole turns of a line. The first is completed if the line breaks off within it."""
        if turns := whole_turns(position, found.plies):
            return tuple(turns)
        side = position.side
        actions: list[Action]
        actions, position = play_ply(position, found.plies[0])
        if in_turn_of(position, side):
            bound = self._bound
            self.obey_limits(False)
            pegs = self.search(position, TURN)
            self.obey_limits(bound)
            assert pegs is not None
            actions += play_ply(position, pegs.plies[0])[0]
        return (Turn(actions),)
