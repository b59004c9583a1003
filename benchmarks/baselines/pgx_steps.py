"""Prints the steps a second of a game in pgx, with random actions and automatic resets.

It needs only `pip install pgx`, so it can run in an environment of its own.
"""

import sys
import time
from importlib import import_module
from typing import Any

jax, pgx = import_module("jax"), import_module("pgx")


def main(name: str, games: int, steps: int) -> None:
    env = pgx.make(name)
    step = jax.jit(jax.vmap(import_module("pgx.experimental").auto_reset(env.step, env.init)))

    @jax.jit  # type: ignore[untyped-decorator]
    def draw(key: Any, masks: Any) -> Any:
        # One number for each game is far cheaper than one for each action.
        counts = masks.cumsum(axis=1)
        return (counts > jax.random.randint(key, (games,), 0, counts[:, -1])[:, None]).argmax(
            axis=1
        )

    keys = jax.random.split(jax.random.PRNGKey(0), games)
    state, draws = jax.jit(jax.vmap(env.init))(keys), list(jax.random.split(keys[0], steps + 1))
    # The first step compiles.
    state = jax.block_until_ready(step(state, draw(draws.pop(), state.legal_action_mask), keys))
    started = time.perf_counter()
    for key in draws:
        state = step(state, draw(key, state.legal_action_mask), keys)
    jax.block_until_ready(state)
    print(games * steps / (time.perf_counter() - started), pgx.__version__)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
