import pickle
import random

import numpy as np
import pytest

import eigen_widget as ew
from eigen_widget import BatchEnv

from ..support import cases, random_position

STARTS = [random_position(random.Random(seed)) for seed in range(40)]
STARTS += [ew.Position.parse(case["position"]) for case in cases("rules_cases.json")]
STARTS = [ew.Position()] * 3 + [start for start in STARTS if not start.winner]


@pytest.mark.usefixtures("either_machine")
@pytest.mark.parametrize("max_turns", [3, 200])
def test_it_equals_the_pettingzoo_environment_step_for_step(max_turns):
    pytest.importorskip("pettingzoo")
    from eigen_widget.learning.pettingzoo_env import env

    batch = BatchEnv(len(STARTS), max_turns=max_turns, start=STARTS, seed=0)
    tables, endings, passes = [env(max_turns=max_turns, start=s) for s in STARTS], set(), 0
    for _ in range(120):
        for game, table in enumerate(tables):
            seen = table.observe(table.agent_selection)
            assert np.array_equal(batch.observations[game], seen["observation"])
            assert np.array_equal(batch.masks[game], seen["action_mask"])
            assert f"player_{batch.sides[game]}" == table.agent_selection
            assert batch.position(game) == table.position
        actions = batch.random_actions()
        batch.step(actions)
        passes += (actions == 1728).sum()
        finals = iter(batch.final_observations())
        for game, table in enumerate(tables):
            actor = table.agent_selection
            table.step(actions[game])
            assert batch.rewards[game] == table.rewards[actor]
            assert batch.truncated[game] == table.truncations[actor]
            assert batch.done[game] == (table.terminations[actor] or table.truncations[actor])
            if batch.done[game]:
                assert np.array_equal(next(finals), table.observe(actor)["observation"])
                endings.add(table.rewards[actor])
                table.reset()
    assert passes
    assert endings >= ({1, -1, 0} if max_turns == 3 else {1, -1})


def test_exactly_the_actions_in_the_mask_are_taken():
    for start in STARTS[2::8]:
        env, taken = BatchEnv(1, start=start), []
        for number in range(-1, 1731):
            try:
                env.step([number])
            except ew.IllegalActionError:
                continue
            taken.append(number)
            env.reset()
        assert taken == np.flatnonzero(env.masks[0]).tolist()


@pytest.mark.parametrize(
    ("actions", "complaint"),
    [
        ([55, 55, 900], r"game 2 cannot take the action 900: dark must move .* / dark move"),
        ([55, -1, 55], "game 1 .* from 0 to 1728"),
        ([55, 10**30, 55], "game 1 .* from 0 to 1728"),
        (np.array([55, 2**64 - 1, 55], np.uint64), "game 1 .* from 0 to 1728"),
        ([55, 55.5, 55], "game 1 .* whole number"),
        ([55, 55, None], "game 2 .* whole number"),
        ([55, "c1-c2", 55], "game 1 .* whole number"),
        (np.full(3, 55.0), "game 0 .* whole number"),
        ([True] * 3, "game 0 .* whole number"),
        ([55, 55], r"must be \(3,\), not \(2,\)"),
        ([[55]] * 3, r"must be \(3,\), not \(3, 1\)"),
        (55, r"must be \(3,\), not \(\)"),
        ([55, [55], 55], "one action for each of the 3 games"),
    ],
)
def test_a_bad_step_names_the_game_and_changes_nothing(actions, complaint):
    env = BatchEnv(3)
    before = pickle.dumps(env)
    with pytest.raises(ValueError, match=complaint):
        env.step(actions)
    assert pickle.dumps(env) == before


def test_its_arrays_are_the_caller_s_to_keep_or_spoil():
    env, twin = BatchEnv(2), BatchEnv(2)
    kept = env.observations
    env.masks[:], env.sides[:] = 0, 1
    env.step(np.array([55, 0, 55, 0], np.int16)[::2])
    assert np.array_equal(kept, twin.observations)
    assert env.position(-1) == ew.Position().play("c1-c2")


def test_a_seed_repeats_and_a_pickle_goes_on():
    env = BatchEnv(600, seed=1)
    first = env.random_actions()
    counts = np.unique(first, return_counts=True)[1]
    assert len(counts) == 6
    assert counts.min() > 70
    env.step(first)
    copy = pickle.loads(pickle.dumps(env))
    for each in (env, copy):
        each.step(each.random_actions())
    assert np.array_equal(env.observations, copy.observations)
    env.reset(seed=1)
    assert np.array_equal(env.random_actions(), first)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 10**9}, "games must be a whole number from 1"),
        ({"max_turns": 0}, "max_turns is at least 1"),
        ({"start": [ew.Position()]}, "a list of 2, not of 1"),
        ({"start": [ew.Position(), "a1:N"]}, "the start of game 1"),
        ({"start": [ew.Position(), "a1:* f4:N / a6:S c6:S / dark wins"]}, "game 1 cannot start"),
    ],
)
def test_bad_arguments_are_refused(arguments, complaint):
    with pytest.raises(ValueError, match=complaint):
        BatchEnv(**{"games": 2} | arguments)
