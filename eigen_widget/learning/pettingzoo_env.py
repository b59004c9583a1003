"""Eigenstate as a PettingZoo AEC environment, in which a step is one action."""

from typing import Any, ClassVar

import numpy as np

from .._extras import require
from ..players.arguments import MAX_TURNS
from ..record import Game
from ..rules import Position, PositionLike, Side
from ..rules.errors import quoted
from .encoding import ACTION_COUNT, OBSERVATION_SHAPE, Episode, legal_numbers, observation

_pettingzoo = require("pettingzoo", "pettingzoo")
_spaces = require("gymnasium.spaces", "pettingzoo")

_AGENTS = {Side.DARK: "player_0", Side.LIGHT: "player_1"}
_SIDES = {agent: side for side, agent in _AGENTS.items()}


class EigenstateEnv(_pettingzoo.AECEnv):  # type: ignore[misc, name-defined]
    """The PettingZoo environment.

    `player_0` is dark, and acts up to three times in a row a turn.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "eigenstate_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        max_turns: int = MAX_TURNS,
        start: PositionLike | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'render_mode is "ansi", "human" or None, not {quoted(render_mode)}')
        self.render_mode = render_mode
        self._first = Episode.begin(start, max_turns)
        self.possible_agents = list(_SIDES)
        self.action_spaces = {agent: _spaces.Discrete(ACTION_COUNT) for agent in _SIDES}
        self.observation_spaces = {
            agent: _spaces.Dict(
                observation=_spaces.Box(0, 1, OBSERVATION_SHAPE, np.int8),
                action_mask=_spaces.Box(0, 1, (ACTION_COUNT,), np.int8),
            )
            for agent in _SIDES
        }
        self.reset()

    @property
    def position(self) -> Position:
        return self._episode.position

    @property
    def game(self) -> Game:
        """The episode so far, as a new game."""
        return self._episode.game()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so `seed` is unused. `options` may give a "start"."""
        self._episode = self._first
        if options and "start" in options:
            self._episode = Episode.begin(options["start"], self._first.turns_left)
        self.agents = list(self.possible_agents)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._publish()

    def observe(self, agent: str) -> dict[str, Any]:
        side, mask = _SIDES[agent], np.zeros(ACTION_COUNT, np.int8)
        if side is self.position.side and not self._episode.over:
            mask[legal_numbers(self.position)] = 1
        return {"observation": observation(self.position, side), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An illegal action raises `IllegalActionError`, and changes nothing."""
        if not self.agents:
            raise RuntimeError("the episode is over: call reset() to start another")
        if self._episode.over:
            self._was_dead_step(action)
            return
        self._episode = self._episode.after(action)  # type: ignore[arg-type]
        self._publish()
        if self.render_mode == "human":
            self.render()

    def _publish(self) -> None:
        episode = self._episode
        self.agent_selection = _AGENTS[episode.position.side]
        self.rewards = {agent: episode.reward(side) for agent, side in _SIDES.items()}
        # Only the last step has a reward, so there is nothing to add up.
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(_SIDES, episode.position.winner is not None)
        self.truncations = dict.fromkeys(_SIDES, episode.truncated)

    def render(self) -> str | None:
        """The position's notation: returned in the mode "ansi", and printed in "human"."""
        if self.render_mode == "human":
            print(self.position)
        return str(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


#: The names that PettingZoo's own environments have.
env = raw_env = EigenstateEnv

# Older releases of PettingZoo have no registry.
if hasattr(_pettingzoo, "register"):
    _pettingzoo.register("aec", "eigenstate-v0", entry_point=EigenstateEnv)
