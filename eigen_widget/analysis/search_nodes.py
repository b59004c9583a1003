"""The nodes of a recorded search, and what their values tell about how it works."""

import math
from collections.abc import Sequence
from enum import StrEnum

from ..rules import Action, Move, Peg, Phase, Position, Turn
from .result import is_mid_turn


class Scoring(StrEnum):
    """The convention by which a recorded search gives its values."""

    #: Each value is for the side to move, and changes its sign on the way up.
    NEGAMAX = "negamax"
    #: All values are for the side to move at the root.
    ROOT_MAXIMISES = "root maximises"
    #: All values are for its opponent.
    ROOT_MINIMISES = "root minimises"
    #: Mean rewards, for the side to move at the root.
    PLAYOUTS = "playouts"
    UNKNOWN = "unknown"


class SearchNode:
    """One call of a recursive search, or one position of a Monte Carlo tree."""

    __slots__ = (
        *("alpha", "beta", "children", "depth", "is_cutoff", "is_partial", "is_roots_move"),
        *("number", "parent", "position", "skipped", "value", "visits"),
    )

    def __init__(self, number: int, parent: "SearchNode | None", position: Position) -> None:
        self.number, self.parent, self.position = number, parent, position
        self.children: list[SearchNode] = []
        self.depth: int = parent.depth + 1 if parent else 0
        # This is worked out from the parent, because the `side` of a finished position is its
        # winner.
        self.is_roots_move: bool = parent.is_roots_move == is_mid_turn(position) if parent else True
        self.value: float | None = None
        self.alpha: float | None = None
        self.beta: float | None = None
        self.visits = 0
        self.is_cutoff = False
        #: How many turns were never searched, if that is known.
        self.skipped: int | None = None
        #: Whether the record ran out of room for its children.
        self.is_partial = False
        if parent:
            parent.children.append(self)

    @property
    def turn(self) -> str | None:
        """What leads here from its parent, if that is one turn or a part of one."""
        turn = self.parent and turn_between(self.parent.position, self.position)
        return str(turn) if turn else None

    def best_child(self, scoring: Scoring) -> "SearchNode | None":
        """The child that gave it its value, or the most visited."""
        if scoring is Scoring.PLAYOUTS:
            return max(self.children, key=lambda child: child.visits, default=None)
        if (
            scoring is Scoring.UNKNOWN
            or self.value is None
            or self.bound() == _fails(self, scoring)
        ):
            return None
        return next((c for c in self.children if _passed_up(c, scoring) == self.value), None)

    def bound(self) -> str:
        """ "≥" or "≤" where the value lies outside the window, and so is only a bound."""
        if self.value is None or not self.children:
            return ""
        if self.beta is not None and self.beta <= self.value < math.inf:
            return "≥"
        return "≤" if self.alpha is not None and -math.inf < self.value <= self.alpha else ""


def turn_between(before: Position, after: Position) -> Turn | None:
    """A turn, or a part of one, that leads from one position to the other."""
    if before.winner or before == after:
        return None
    side = before.side
    pegs_after = {piece.square: piece.pegs for piece in after.pieces(side)}
    firsts: list[list[Action]] = [[]]
    if before.phase is Phase.MOVE:
        legal = before.legal_actions()
        firsts = [[a] for a in legal if not isinstance(a, Move) or a.origin not in pegs_after]
    for actions in firsts:
        reached = before.play(actions)
        new = [
            Peg(piece.square, hole)
            for piece in reached.pieces(side)
            for hole in pegs_after.get(piece.square, ())
            if hole not in piece.pegs
        ]
        for peg in new:
            if not is_mid_turn(reached):
                break
            reached = reached.play(peg)
            actions.append(peg)
        if reached == after:
            return Turn(actions)
    return None


def judge(nodes: Sequence[SearchNode]) -> tuple[Scoring, bool]:
    """The convention that the values fit best, and whether no other fits as well.

    It also marks the cut-offs that follow from it.
    """
    inner = [node for node in nodes if node.children and node.value is not None]
    conventions = (Scoring.NEGAMAX, Scoring.ROOT_MAXIMISES, Scoring.ROOT_MINIMISES)
    fits = {each: sum(_fits(node, each) for node in inner) for each in conventions}
    scoring = max(conventions, key=fits.__getitem__)
    if 2 * fits[scoring] <= len(inner):
        return Scoring.UNKNOWN, False
    for node in inner:
        assert node.value is not None
        if maximises(node, scoring):
            node.is_cutoff = node.beta is not None and node.value >= node.beta
        else:
            node.is_cutoff = node.alpha is not None and node.value <= node.alpha
    if not nodes[0].visits:
        # The caller chose among the root's turns by itself.
        nodes[0].value = _best_value(nodes[0], scoring)
    return scoring, list(fits.values()).count(fits[scoring]) == 1


def maximises(node: SearchNode, scoring: Scoring) -> bool:
    return scoring is Scoring.NEGAMAX or node.is_roots_move == (scoring is Scoring.ROOT_MAXIMISES)


def _fails(node: SearchNode, scoring: Scoring) -> str:
    """The bound that says that none of its turns was good enough."""
    return "≤" if maximises(node, scoring) else "≥"


def _changes_sign(child: SearchNode, scoring: Scoring) -> bool:
    return scoring is Scoring.NEGAMAX and not is_mid_turn(child.position)


def _passed_up(child: SearchNode, scoring: Scoring) -> float | None:
    return -child.value if child.value and _changes_sign(child, scoring) else child.value


def _best_value(node: SearchNode, scoring: Scoring) -> float | None:
    values = [v for child in node.children if (v := _passed_up(child, scoring)) is not None]
    return (max if maximises(node, scoring) else min)(values, default=None)


def _fits(node: SearchNode, scoring: Scoring) -> bool:
    best = _best_value(node, scoring)
    if best is None or node.alpha is None or node.beta is None:
        return best == node.value
    # Some searches keep their result inside the window, at one end or at both.
    if node.value not in (best, max(best, node.alpha), min(best, node.beta)):
        return False
    # Where all values are 0, only the windows tell: each side leaves its opponent's end alone.
    last = node.children[-1]
    if last.alpha is None or last.beta is None:
        return True
    low, high = last.alpha, last.beta
    if _changes_sign(last, scoring):
        low, high = -high, -low
    return high == node.beta if maximises(node, scoring) else low == node.alpha
