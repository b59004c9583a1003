"""Players that do not search, and the base class of every built-in player."""

import random
import threading
from abc import ABC, abstractmethod
from dataclasses import dataclass

from ..engine.limits import check_stop
from ..rules import Action, Move, Peg, Phase, Position, PositionLike, Turn, as_position
from ..rules.geometry import HOLE_INDEX, SQUARE_INDEX, SQUARES, TARGETS
from .turn_context import current_context


class BuiltinPlayer(ABC):
    """A player that also takes a source of randomness, and an event that hurries its answer."""

    @property
    @abstractmethod
    def name(self) -> str: ...

    def __call__(
        self,
        position: PositionLike,
        *,
        rng: random.Random | None = None,
        stop: threading.Event | None = None,
    ) -> Turn:
        """The rest of the turn for the side to act."""
        check_stop(stop)
        position = as_position(position)
        if position.winner:
            raise ValueError(f"the game is over ({position.winner} has won): there is no turn")
        context = current_context()
        return self._choose(position, rng or context.rng or random.Random(), stop or context.stop)

    @abstractmethod
    def _choose(
        self, position: Position, rng: random.Random, stop: threading.Event | None
    ) -> Turn: ...


@dataclass(frozen=True)
class RandomPlayer(BuiltinPlayer):
    """A player that takes each action at random from the legal ones."""

    @property
    def name(self) -> str:
        return "Random"

    def _choose(self, position: Position, rng: random.Random, stop: threading.Event | None) -> Turn:
        side, actions = position.side, []
        while position.side is side and not position.winner:
            actions.append(rng.choice(self._candidates(position)))
            position = position.play(actions[-1])
        return Turn(actions)

    def _candidates(self, position: Position) -> list[Action]:
        return position.legal_actions()


@dataclass(frozen=True)
class GreedyPlayer(RandomPlayer):
    """A player that captures when it can, spares its own pieces, and aims pegs at the others."""

    @property
    def name(self) -> str:
        return "Greedy"

    def _candidates(self, position: Position) -> list[Action]:
        gains = {piece.square: 1 for piece in position.pieces(position.side.opponent)}
        if position.phase is Phase.MOVE:
            gains |= {piece.square: -1 for piece in position.pieces(position.side)}
        actions = position.legal_actions()
        values = [gains.get(aim_of(action), 0) for action in actions]
        most = max(values)
        return [action for action, value in zip(actions, values, strict=True) if value == most]


def aim_of(action: Action) -> str:
    """The square that a move lands on or a peg points at, or nothing."""
    if isinstance(action, Move):
        return action.target
    if isinstance(action, Peg):
        target = TARGETS[SQUARE_INDEX[action.square]][HOLE_INDEX[action.hole]]
        return "" if target is None else SQUARES[target]
    return ""


random_player = RandomPlayer()
greedy_player = GreedyPlayer()
