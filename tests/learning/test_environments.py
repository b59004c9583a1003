import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given

from eigen_widget.learning import encoding
from eigen_widget.record import as_game
from eigen_widget.rules import HOLES, SQUARES, IllegalActionError, Position, Side, parse_action
from tests.support import positions

WIN_IN_ONE = "a1:N b1:N c1:N / a2:S f6:S / dark move"


def turned(position):
    """The same position with the colours swapped and the board turned half a circle."""

    def pieces(side):
        for piece in position.pieces(side):
            holes = "+".join(HOLES[-1 - HOLES.index(hole)] for hole in piece.pegs)
            yield f"{SQUARES[-1 - SQUARES.index(piece.square)]}:{holes or '-'}"

    dark, light = " ".join(pieces("light")), " ".join(pieces("dark"))
    return Position.parse(f"{dark} / {light} / {position.side.opponent} {position.phase}")


@given(positions.filter(lambda position: not position.winner))
def test_both_sides_see_the_board_the_same_way(position):
    twin = turned(position)
    assert encoding.legal_numbers(position) == encoding.legal_numbers(twin)
    for side in Side:
        seen = encoding.observation(position, side)
        assert np.array_equal(seen, encoding.observation(twin, side.opponent))


@given(positions)
def test_numbers_are_the_legal_actions(position):
    numbers = encoding.legal_numbers(position)
    decoded = [position.step(encoding.decode_action(n, position.side))[0] for n in numbers]
    assert sorted(map(str, decoded)) == sorted(map(str, position.legal_actions()))


def test_the_documented_numbers_and_planes():
    assert encoding.encode_action(parse_action("c1-c2"), Side.DARK) == 24 * 2 + 7
    assert encoding.encode_action(parse_action("d6-d5"), Side.LIGHT) == 24 * 2 + 7
    assert encoding.encode_action(parse_action("c2:NE"), Side.DARK) == 864 + 24 * 8 + 8
    assert encoding.encode_action(parse_action("--"), Side.LIGHT) == 1728
    planes = encoding.observation(Position().play("c1-c2 c2:NE"), Side.DARK)
    assert np.flatnonzero(planes[1, 2]).tolist() == [7, 8, 24, 52, 53]
    assert np.flatnonzero(planes[5, 0]).tolist() == [25 + 16, 49, 52, 53]
    assert np.flatnonzero(planes[0, 2]).tolist() == [52, 53]


class TestPettingZoo:
    @pytest.fixture
    def env(self):
        return pytest.importorskip("eigen_widget.learning.pettingzoo_env").env

    # Its own board games are excused from the same advice by name.
    @pytest.mark.filterwarnings("ignore:Observation", "ignore:Action mask numpy array is all")
    def test_passes_pettingzoos_own_tests(self, env):
        from pettingzoo.test import api_test, render_test, seed_test

        api_test(env(), num_cycles=300)
        api_test(env(max_turns=3), num_cycles=30)
        seed_test(env, num_cycles=100)
        render_test(env)

    def test_an_episode_is_a_game_and_pickles(self, env):
        table, rng, rewards = env(), random.Random(1), {}
        for agent in table.agent_iter():
            seen, rewards[agent], terminated, truncated, _ = table.last()
            over = terminated or truncated
            table.step(None if over else rng.choice(np.flatnonzero(seen["action_mask"])))
            assert pickle.loads(pickle.dumps(table)).position == table.position
        game = as_game(table)
        assert game.position == table.position
        assert rewards["player_0"] == -rewards["player_1"] == {"1-0": 1, "0-1": -1}[game.result]

    def test_the_turn_cap_truncates(self, env):
        table = env(max_turns=2)
        for _ in range(6):
            table.step(int(table.last()[0]["action_mask"].argmax()))
        assert table.last()[1:4] == (0, False, True)
        assert table.game.tags["Termination"] == "turn limit"

    @pytest.mark.parametrize("action", [0, 56, 900, 1728, 1729, -1, 55.0, "c1-c2", None])
    def test_an_illegal_action_changes_nothing(self, env, action):
        table = env()
        with pytest.raises(IllegalActionError):
            table.step(action)
        assert table.position == Position()

    def test_another_start(self, env):
        table = env()
        table.reset(options={"start": WIN_IN_ONE})
        table.step(7)
        assert table.rewards == {"player_0": 1, "player_1": -1}
        assert str(table.game.end) == "1. a1xa2"


class TestOpenSpiel:
    @pytest.fixture
    def load(self):
        pyspiel = pytest.importorskip("pyspiel")
        from eigen_widget.learning.openspiel_game import NAME

        return lambda **params: pyspiel.load_game(NAME, params)

    def test_passes_openspiels_own_test(self, load):
        import pyspiel

        pyspiel.random_sim_test(load(), num_sims=1, serialize=True, verbose=False)
        pyspiel.random_sim_test(load(max_turns=4), num_sims=3, serialize=True, verbose=False)

    def test_the_layout_says_where_the_planes_are(self, load):
        game = load()
        axes, sizes = game.observation_tensor_layout().name, game.observation_tensor_shape()
        assert dict(zip(axes, sizes, strict=True)) == {"H": 6, "W": 6, "C": 54}

    def test_states_copy_and_pickle(self, load):
        state = load(max_turns=9).new_initial_state()
        for _ in range(5):
            state.apply_action(state.legal_actions()[0])
        for twin in (pickle.loads(pickle.dumps(state)), copy.deepcopy(state), state.clone()):
            assert (twin.game, twin.history()) == (state.game, state.history())
            assert twin.get_game().max_game_length() == 27
            twin.apply_action(twin.legal_actions()[0])
            assert twin.position != state.position
        script = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
        run = [sys.executable, "-c", script]
        printed = subprocess.check_output(run, input=pickle.dumps(state))
        assert printed.decode().strip() == str(state.position)

    def test_an_illegal_action_changes_nothing(self, load):
        state = load().new_initial_state()
        with pytest.raises(IllegalActionError, match="must move"):
            state.apply_action(900)
        assert (state.history(), state.position) == ([], Position())

    def test_mcts_finds_a_win(self, load):
        from open_spiel.python.algorithms import mcts

        game, rng = load(max_turns=4), np.random.RandomState(0)
        state = game.new_initial_state(WIN_IN_ONE)
        bot = mcts.MCTSBot(game, 2, 20, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
        action = bot.step(state)
        assert state.action_to_string(action) == "a1xa2"
        state.apply_action(action)
        assert state.returns() == [1, -1]
        assert as_game(state).result == "1-0"


def test_importing_the_module_registers_the_game():
    pytest.importorskip("pyspiel")
    script = "import pyspiel, eigen_widget.learning.openspiel_game\n"
    script += "pyspiel.load_game('python_eigenstate')"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
