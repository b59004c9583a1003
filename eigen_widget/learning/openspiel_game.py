"""Eigenstate as an OpenSpiel game. Importing this registers it as "python_eigenstate"."""

from typing import Any

import numpy as np

from .._extras import require
from ..players.arguments import MAX_TURNS
from ..record import Game
from ..rules import IllegalActionError, Position, PositionLike, Side
from .encoding import (
    ACTION_COUNT,
    OBSERVATION_SHAPE,
    Episode,
    decode_action,
    legal_numbers,
    observation,
)

_pyspiel = require("pyspiel", "openspiel")

NAME = "python_eigenstate"
_SIDES = tuple(Side)
_ACTIONS_IN_A_TURN = 3
_TERMINAL = int(_pyspiel.PlayerId.TERMINAL)
_Type = _pyspiel.GameType
_GAME_TYPE = _Type(
    short_name=NAME,
    long_name="Eigenstate",
    dynamics=_Type.Dynamics.SEQUENTIAL,
    chance_mode=_Type.ChanceMode.DETERMINISTIC,
    information=_Type.Information.PERFECT_INFORMATION,
    utility=_Type.Utility.ZERO_SUM,
    reward_model=_Type.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"max_turns": MAX_TURNS},
)


class EigenstateGame(_pyspiel.Game):  # type: ignore[misc, name-defined]
    """The OpenSpiel game.

    Player 0 is dark, and a game that reaches `max_turns` returns 0 to both.
    """

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = {"max_turns": MAX_TURNS, **(params or {})}
        info = _pyspiel.GameInfo(
            num_distinct_actions=ACTION_COUNT,
            max_chance_outcomes=0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_ACTIONS_IN_A_TURN
            * Episode.begin(None, params["max_turns"]).turns_left,
        )
        super().__init__(_GAME_TYPE, info, params)

    def new_initial_state(self, start: PositionLike | None = None) -> "EigenstateState":
        max_turns = self.max_game_length() // _ACTIONS_IN_A_TURN
        return EigenstateState(self, Episode.begin(start, max_turns))

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        if params:
            raise ValueError(f"observations take no parameters, but got {params}")
        return _Observer(recalls=bool(kind and kind.perfect_recall))

    def observation_tensor_layout(self) -> Any:
        """The planes come last. OpenSpiel would say that they come first."""
        return _pyspiel.TensorLayout.HWC

    def __reduce__(self) -> tuple[Any, ...]:
        return EigenstateGame, (self.get_parameters(),)


class EigenstateState(_pyspiel.State):  # type: ignore[misc, name-defined]
    """The OpenSpiel state of one game."""

    def __init__(self, game: EigenstateGame, episode: Episode) -> None:
        super().__init__(game)
        self._episode = episode

    @property
    def position(self) -> Position:
        return self._episode.position

    @property
    def game(self) -> Game:
        """The episode so far, as a new game of this package. OpenSpiel's is `get_game()`."""
        return self._episode.game()

    def current_player(self) -> int:
        return _TERMINAL if self._episode.over else _SIDES.index(self.position.side)

    def is_terminal(self) -> bool:
        return self._episode.over

    def returns(self) -> list[float]:
        return [self._episode.reward(side) for side in _SIDES]

    def _legal_actions(self, player: int) -> list[int]:
        return legal_numbers(self.position)

    def _apply_action(self, action: int) -> None:
        self._episode = self._episode.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        try:
            decoded = decode_action(action, _SIDES[player])
        except IllegalActionError:
            return f"none({action})"
        try:
            return str(self.position.step(decoded)[0])
        except IllegalActionError:
            return str(decoded)

    def __str__(self) -> str:
        return str(self.position)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.get_game(), self._episode.start, self._episode.numbers)


def _replayed(game: EigenstateGame, start: Position, numbers: tuple[int, ...]) -> EigenstateState:
    state = game.new_initial_state(start)
    for number in numbers:
        state.apply_action(number)
    return state


class _Observer:
    """An OpenSpiel observer. With perfect recall, its text is the whole history."""

    def __init__(self, recalls: bool) -> None:
        self._recalls = recalls
        self.tensor = np.zeros(int(np.prod(OBSERVATION_SHAPE)), np.float32)
        self.dict = {"observation": self.tensor.reshape(OBSERVATION_SHAPE)}

    def set_from(self, state: EigenstateState, player: int) -> None:
        self.dict["observation"][:] = observation(state.position, _SIDES[player])

    def string_from(self, state: EigenstateState, player: int) -> str:
        return str(state.history_str() if self._recalls else state)


_pyspiel.register_game(_GAME_TYPE, EigenstateGame)
