"""Many games stepped at once in compiled code."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._wording import counted
from ..engine.kernel.driver.job_layout import OVER
from ..engine.kernel.toolkit.request_layout import Tool
from ..engine.limits import MAX_NODES, check_count
from ..engine.toolkit import DUE, SIDE, Rows, position_of, rows_of, run
from ..players.arguments import MAX_TURNS, whole_number
from ..rules import IllegalActionError, Position, PositionLike, as_position
from ..rules.errors import quoted
from .arrays import masks_of, observations_of
from .encoding import decode_action

#: The observations and masks of this many games take about 1 GB.
MAX_GAMES = 1 << 18


class _BatchState(NamedTuple):
    """The arrays that a step changes.

    They are replaced together, so a failed step changes nothing.
    """

    positions: Rows
    turns_left: Rows
    #: Who took the last step, and where it led before any new game was set up.
    actors: Rows
    reached: Rows
    observations: NDArray[np.int8]
    masks: NDArray[np.int8]
    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class BatchEnv:
    """An environment of `games` games. A step is one action in each, as in the PettingZoo one.

    A game that ends is set up again within the same step. `start` is a position, or a list with
    one for each game. Every step makes new arrays, so the old ones are yours to keep.
    """

    def __init__(
        self,
        games: int,
        *,
        max_turns: int = MAX_TURNS,
        start: PositionLike | Iterable[PositionLike] | None = None,
        seed: int | None = None,
    ) -> None:
        self._starts = _starts(start, check_count("games", games, MAX_GAMES))
        self._max_turns = min(whole_number("max_turns", max_turns, 1), MAX_NODES)
        self._rng = _generator(seed)
        self.reset()

    def reset(self, seed: int | None = None) -> None:
        """Set up every game again. The game has no chance, so `seed` is for `random_actions`."""
        if seed is not None:
            self._rng = _generator(seed)
        starts, count = self._starts, len(self)
        self._now = _BatchState(
            positions=starts,
            turns_left=np.full(count, self._max_turns, np.int64),
            actors=starts[:, SIDE],
            reached=starts,
            observations=observations_of(starts),
            masks=masks_of(starts),
            rewards=np.zeros(count, np.float32),
            done=np.zeros(count, np.bool_),
            truncated=np.zeros(count, np.bool_),
        )

    def step(self, actions: ArrayLike) -> None:
        """Play one action in each game. If any is illegal, none is played."""
        now, numbers = self._now, self._checked(actions)
        reached = np.empty_like(now.positions)
        played = run(Tool.STEP, now.positions, numbers=numbers, results=reached)
        if played < len(self):
            self._refuse(played, np.asarray(actions)[played].item())
        actors, is_won = now.positions[:, SIDE], reached[:, DUE] == OVER
        turns_left = now.turns_left - (reached[:, DUE] == 0)
        truncated = turns_left == 0
        done, positions = is_won | truncated, reached
        rewards = np.zeros(len(self), np.float32)
        if len(ended := np.flatnonzero(done)):
            rewards[is_won] = np.where(reached[is_won, SIDE] == actors[is_won], 1, -1)
            positions = reached.copy()
            positions[ended], turns_left[ended] = self._starts[ended], self._max_turns
        seen = observations_of(positions), masks_of(positions)
        self._now = _BatchState(
            positions, turns_left, actors, reached, *seen, rewards, done, truncated
        )

    def _checked(self, actions: ArrayLike) -> Rows:
        wanted = f"step takes one action for each of the {len(self):,} games"
        try:
            numbers = np.asarray(actions)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{wanted}, not {quoted(actions)}") from error
        if numbers.shape != (len(self),):
            raise ValueError(f"{wanted}: the shape must be ({len(self)},), not {numbers.shape}")
        if numbers.dtype.kind not in "iu":
            # One bad item in a list changes the type of the whole array, so look at the list.
            items: Any = actions if isinstance(actions, list | tuple) else numbers.tolist()
            for game, item in enumerate(items):
                self._refuse(game, item)
        return np.array(numbers, np.int64)

    def _refuse(self, game: int, number: Any) -> None:
        """Raise the rules' own complaint about an action, if they have one."""
        position = self.position(game)
        try:
            if isinstance(number, bool):
                raise IllegalActionError(f"an action is a whole number, not {number}")
            position.play(decode_action(number, position.side))
        except IllegalActionError as error:
            raise IllegalActionError(
                f"game {game} cannot take the action {quoted(number)}: {error}. "
                f"No game was stepped. Its position is {position}"
            ) from None

    @property
    def observations(self) -> NDArray[np.int8]:
        """Shape (games, 6, 6, 54): each game as the side to act sees it."""
        return self._now.observations

    @property
    def masks(self) -> NDArray[np.int8]:
        """Shape (games, 1729): 1 for each legal action."""
        return self._now.masks

    @property
    def rewards(self) -> NDArray[np.float32]:
        """For the side that took the last step: 1 if it has won, -1 if it has lost, or else 0."""
        return self._now.rewards

    @property
    def done(self) -> NDArray[np.bool_]:
        """Whether the last step ended the game, in which case a new one is shown."""
        return self._now.done

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """Whether it ended at `max_turns`, with no winner."""
        return self._now.truncated

    @property
    def sides(self) -> Rows:
        """Who is to act: 0 for dark and 1 for light."""
        return self._now.positions[:, SIDE].copy()

    def final_observations(self) -> NDArray[np.int8]:
        """How each game in `done` ended, in order, as the side that took the last step sees it."""
        now = self._now
        return observations_of(now.reached[now.done], now.actors[now.done])

    def position(self, game: int) -> Position:
        """The position in one game, counted from 0."""
        if not -len(self) <= whole_number("game", game) < len(self):
            raise IndexError(f"the games are numbered from 0 to {len(self) - 1}, not {game}")
        return position_of(self._now.positions[game].tolist())

    def random_actions(self) -> Rows:
        """A legal action for each game, each as likely as any other."""
        numbers = self._rng.integers(1 << 62, size=len(self), dtype=np.int64)
        run(Tool.SAMPLE, self._now.positions, numbers=numbers)
        return numbers

    def __len__(self) -> int:
        return len(self._starts)

    def __repr__(self) -> str:
        games = counted(len(self), "game")
        return f"<BatchEnv of {games}, of up to {self._max_turns:,} turns>"


def _generator(seed: int | None) -> np.random.Generator:
    return np.random.default_rng(None if seed is None else whole_number("seed", seed, 0))


def _starts(start: PositionLike | Iterable[PositionLike] | None, games: int) -> Rows:
    if isinstance(start, str) or hasattr(start, "position") or not isinstance(start, Iterable):
        one: Any = Position() if start is None else start
        return np.repeat(rows_of([_playable(one, "a game")]), games, axis=0)
    if len(given := list(start)) != games:
        raise ValueError(f"start is one position or a list of {games:,}, not of {len(given):,}")
    return rows_of(_playable(each, f"game {game}") for game, each in enumerate(given))


def _playable(start: PositionLike, game: str) -> Position:
    try:
        position = as_position(start)
    except (TypeError, ValueError) as error:
        raise type(error)(f"the start of {game}: {error}") from None
    if position.winner:
        raise ValueError(f"{game} cannot start from a position that is won: {position}")
    return position
