import math
import pickle
import random
import threading
import zlib

import numpy as np
import pytest

import eigen_widget as ew
from eigen_widget import Search, candidates
from eigen_widget.learning.encoding import observation
from eigen_widget.players import ask

from ..support import random_position

START = ew.Position()
POSITIONS = [p for seed in range(70) if not (p := random_position(random.Random(seed))).winner]


def pieces(position):
    return len(position.pieces(position.side)) - len(position.pieces(position.side.opponent))


def arbitrary(planes):
    return zlib.crc32(planes.tobytes()) % 7


def arbitrary_of_position(position):
    assert not position.winner
    return arbitrary(observation(position, position.side))


def minimax(position, side, depth, width):
    if position.winner:
        return (100 + depth) * (1 if position.winner is side else -1)
    if not depth:
        return arbitrary_of_position(position) * (1 if position.side is side else -1)
    values = [
        minimax(position.play(t), side, depth - 1, width) for t in candidates(position, width)
    ]
    return max(values) if position.side is side else min(values)


@pytest.mark.parametrize(("depth", "width"), [(1, 9), (2, 5), (3, 4), (4, 2)])
def test_both_kinds_choose_as_plain_minimax_does(depth, width):
    sizes = []

    def model(batch):
        sizes.append(len(batch))
        return [arbitrary(planes) for planes in batch]

    for p in POSITIONS:
        best = max(candidates(p, width), key=lambda t: minimax(p.play(t), p.side, depth - 1, width))
        assert Search(arbitrary_of_position, depth, width)(p) == best, p
        assert Search(model, depth, width, batched=True, batch_size=7)(p) == best, p
    assert 0 < min(sizes) < max(sizes) == 7


def test_counting_pieces_beats_the_greedy_player_and_its_opposite():
    assert ew.match(Search(pieces), "greedy", games=40, progress=False).score >= 0.8
    giving = Search(lambda position: -pieces(position))
    assert ew.match(Search(pieces), giving, games=20, progress=False).score >= 0.8


@pytest.mark.parametrize("sure", [math.inf, -math.inf, 10**400])
def test_a_win_outweighs_any_evaluation(sure):
    position = ew.Position.parse("a1:N c3:N+E / c4:S f6:S / dark move")
    assert str(Search(lambda _: sure, depth=1)(position)) == "c3xc4"
    assert Search(lambda _: sure)(START) == candidates(START)[0]


@pytest.mark.parametrize("answer", [np.float32(1), np.array([0.5]), True, np.int8(3)])
def test_any_kind_of_number_will_do(answer):
    assert Search(lambda _: answer)(START) == candidates(START)[0]


@pytest.mark.parametrize("answer", [None, "0.5", math.nan, np.float32("nan"), [1, 2], 1j, {}])
def test_an_evaluation_that_is_no_number_names_the_position(answer):
    with pytest.raises((TypeError, ValueError), match="not a number") as caught:
        Search(lambda _: answer, depth=1)(START)
    assert str(START.play(candidates(START)[0])) in str(caught.value)


@pytest.mark.parametrize("answer", [None, "0.5", math.nan])
@pytest.mark.parametrize("kind", [list, lambda items: np.array(items, object)[:, None]])
def test_a_bad_number_in_a_batch_names_its_position(answer, kind):
    with pytest.raises((TypeError, ValueError), match="not a number") as caught:
        Search(lambda _: kind([0, 0, answer]), 1, 3, batched=True)(START)
    assert str(START.play(candidates(START)[2])) in str(caught.value)


@pytest.mark.parametrize("answer", [0.5, None, np.zeros(2), np.zeros((3, 2)), [[1], 2, 3]])
def test_a_wrong_shape_says_what_is_wanted(answer):
    with pytest.raises(ValueError, match=r"shape \(3,\), not .* / light move"):
        Search(lambda _: answer, 1, 3, batched=True)(START)


def test_the_function_s_own_error_passes_with_the_position():
    with pytest.raises(ZeroDivisionError) as caught:
        Search(lambda _: 1 / 0)(START)
    assert caught.value.__notes__[0].endswith("dark move")


@pytest.mark.parametrize("batched", [False, True])
def test_a_stop_ends_a_search_that_would_never_end(batched):
    stop = threading.Event()

    def evaluate(seen):
        stop.set()
        return np.zeros(len(seen)) if batched else 0

    assert ask(Search(evaluate, 8, 20, batched=batched), START, stop=stop) in candidates(START)


def test_it_has_a_name_pickles_and_checks_its_arguments():
    assert (
        repr(pickle.loads(pickle.dumps(Search(pieces)))) == "<Search (pieces, depth 2, width 12)>"
    )
    for wrong in ({"depth": 0}, {"width": 1.5}, {"batch_size": 0}, {"evaluate": 3}, {"name": 1}):
        with pytest.raises((TypeError, ValueError), match=next(iter(wrong))):
            Search(**{"evaluate": pieces} | wrong)
    with pytest.raises(ValueError, match="the game is over"):
        Search(pieces)("a1:* f4:N / a6:S c6:S / dark wins")


def test_it_plays_the_same_games_in_processes_of_its_own():
    player = Search(lambda seen: seen[..., 24].sum(axis=(1, 2)), 1, 4, batched=True)
    here = ew.match(player, "greedy", games=2, progress=False)
    apart = ew.match(player, "greedy", games=2, progress=False, seconds_per_turn=60)
    assert not apart.forfeits
    assert [game.turns for game in apart.games] == [game.turns for game in here.games]
