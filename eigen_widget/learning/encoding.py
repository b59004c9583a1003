"""Actions as numbers and positions as planes, for the learning environments.

Each side sees the board from its own seat: for light it is turned half a circle, so that square
`s` is `35 - s` and hole `h` is `23 - h`.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..players.arguments import whole_number
from ..record import Game, Tree
from ..rules import (
    HOLES,
    PASS,
    SQUARES,
    Action,
    IllegalActionError,
    Move,
    Peg,
    Phase,
    Position,
    PositionLike,
    Side,
    Turn,
    as_position,
)
from ..rules.errors import quoted
from ..rules.geometry import FULL, SIZE, TARGETS
from ..rules.pieces import SHIFT, open_pegs

#: A move is `24 * square + hole`, a peg is that plus FIRST_PEG, and the pass comes last.
FIRST_PEG = len(SQUARES) * len(HOLES)
PASS_NUMBER = 2 * FIRST_PEG
ACTION_COUNT = PASS_NUMBER + 1

# Planes: for the viewer and then the opponent, 24 of pegs and one of pieces; then the phase.
_SIDE_PLANES = len(HOLES) + 1
_PHASE_PLANE = {Phase.MOVE: 50, Phase.PEG1: 51, Phase.PEG2: 52}
_TO_ACT_PLANE = 53
OBSERVATION_SHAPE = (SIZE, SIZE, _TO_ACT_PLANE + 1)

_PIECE_BIT = 1 << len(HOLES)
_LIGHT_PLANES = [*reversed(range(len(HOLES))), len(HOLES)]


def _actions_by_number(side: Side) -> list[Action | None]:
    """None stands for a move off the board."""
    seen = [(square, hole) for square in range(len(SQUARES)) for hole in range(len(HOLES))]
    places = seen if side is Side.DARK else seen[::-1]
    moves = [
        None
        if (target := TARGETS[square][hole]) is None
        else Move(SQUARES[square], SQUARES[target])
        for square, hole in places
    ]
    return [*moves, *(Peg(SQUARES[square], HOLES[hole]) for square, hole in places), PASS]


def _numbers_by_action(actions: list[Action | None]) -> dict[Action, int]:
    numbers = {action: number for number, action in enumerate(actions) if action}
    moves = ((move, number) for move, number in numbers.items() if isinstance(move, Move))
    return numbers | {Move(move.origin, move.target, True): number for move, number in moves}


_ACTIONS = {side: _actions_by_number(side) for side in Side}
_NUMBERS = {side: _numbers_by_action(_ACTIONS[side]) for side in Side}


def encode_action(action: Action, side: Side) -> int:
    return _NUMBERS[side][action]


def decode_action(number: int, side: Side) -> Action:
    """A move comes back with a dash: only the position knows whether it captures."""
    if isinstance(number, np.ndarray) and number.size == 1:
        number = number.item()
    if not isinstance(number, int | np.integer) or not 0 <= number < ACTION_COUNT:
        raise IllegalActionError(
            f"an action is a whole number from 0 to {ACTION_COUNT - 1}, not {quoted(number)}"
        )
    if (action := _ACTIONS[side][number]) is None:
        raise IllegalActionError(f"action {number} is a move off the board")
    return action


def legal_numbers(position: Position) -> list[int]:
    """In rising order."""
    side = position.side
    if position.phase in (Phase.PEG1, Phase.PEG2):
        return sorted(chain(*(_open_peg_numbers(piece, side) for piece in position.packed(side))))
    return sorted(map(_NUMBERS[side].__getitem__, position.legal_actions()))


# Pegs are most of what a random rollout lists, and most pieces are the same from step to step.
@lru_cache(maxsize=4096)
def _open_peg_numbers(piece: int, side: Side) -> list[int]:
    return [_NUMBERS[side][peg] for peg in open_pegs(piece)]


def observation(position: Position, viewer: Side) -> NDArray[np.int8]:
    """Zeros and ones by rank, file and plane, with the viewer's own first rank as rank 0."""
    words = np.zeros((len(SQUARES), 2, 1), "<u4")
    for owner, side in enumerate((viewer, viewer.opponent)):
        for piece in position.packed(side):
            words[piece >> SHIFT, owner] = piece & FULL | _PIECE_BIT
    bits = np.unpackbits(words.view(np.uint8), axis=2, count=_SIDE_PLANES, bitorder="little")
    if viewer is Side.LIGHT:
        bits = bits[::-1, :, _LIGHT_PLANES]
    planes = np.zeros(OBSERVATION_SHAPE, np.int8)
    planes[:, :, : 2 * _SIDE_PLANES] = bits.reshape(SIZE, SIZE, -1)
    if not position.winner:
        planes[:, :, _PHASE_PLANE[position.phase]] = 1
        planes[:, :, _TO_ACT_PLANE] = position.side is viewer
    return planes


@dataclass(frozen=True, slots=True)
class Episode:
    """A game played one numbered action at a time, up to a number of turns. Immutable."""

    start: Position
    position: Position
    turns_left: int
    numbers: tuple[int, ...] = ()

    @classmethod
    def begin(cls, start: PositionLike | None, max_turns: int) -> Self:
        position = Position() if start is None else as_position(start)
        if position.winner:
            raise ValueError(f"an episode cannot start from a game that is won: {position}")
        return cls(position, position, whole_number("max_turns", max_turns, 1))

    @property
    def truncated(self) -> bool:
        return not self.turns_left and not self.position.winner

    @property
    def over(self) -> bool:
        return not self.turns_left or self.position.winner is not None

    def reward(self, side: Side) -> float:
        winner = self.position.winner
        return 0.0 if winner is None else 1.0 if winner is side else -1.0

    def after(self, number: int) -> "Episode":
        if self.truncated:
            raise IllegalActionError("the episode has reached its last turn")
        position = self.position.play(decode_action(number, self.position.side))
        turns_left = self.turns_left - (position.phase is Phase.MOVE)
        return Episode(self.start, position, turns_left, (*self.numbers, int(number)))

    def game(self) -> Game:
        tree, position, actions = Tree(self.start), self.start, []
        for count, number in enumerate(self.numbers, 1):
            action, position = position.step(decode_action(number, position.side))
            actions.append(action)
            if position.phase is Phase.MOVE or count == len(self.numbers):
                tree.grow(tree.end, Turn(actions), position)
                actions = []
        if self.truncated:
            tree.tags = {"Termination": "turn limit"}
        return Game.from_tree(tree)

    def __deepcopy__(self, memo: object) -> Self:
        # Tree searches clone a state for every simulation, and an immutable one needs no copy.
        return self
