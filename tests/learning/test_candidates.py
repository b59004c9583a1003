import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import eigen_widget as ew
from eigen_widget import candidates
from eigen_widget.engine.toolkit import expand, position_of, rows_of, turn_of

from ..support import cases, random_actions, random_position

POSITIONS = [random_position(random.Random(seed)) for seed in range(400)]
POSITIONS += [ew.Position.parse(case["position"]) for case in cases("rules_cases.json")]


def has_few_turns(position):
    holes = sum(len(piece.empty_holes) for piece in position.pieces(position.side))
    return len(position.legal_actions()) * holes ** (2 if position.phase == "move" else 1) < 2500


def test_enough_candidates_are_the_legal_turns_with_wins_first_and_losses_last():
    outcomes = set()
    for position in [*filter(has_few_turns, POSITIONS), ew.Position().play("c1-c2")]:
        turns = candidates(position, 10**9)
        assert len(turns) == len(set(turns))
        assert set(turns) == set(position.legal_turns()), position
        winners = [position.play(turn).winner for turn in turns]
        ranks = [1 if w is None else 0 if w is position.side else 2 for w in winners]
        assert ranks == sorted(ranks), position
        assert candidates(position, 3) == turns[:3], position
        outcomes |= set(ranks)
    assert outcomes == {0, 1, 2}


@pytest.mark.usefixtures("either_machine")
def test_a_shorter_list_is_the_start_of_a_longer_one():
    for position in POSITIONS[::5]:
        many = candidates(position, 300)
        for n in (1, 2, 7, 20):
            assert list(map(str, candidates(position, n))) == list(map(str, many[:n])), position


@pytest.mark.usefixtures("either_machine")
def test_expanding_gives_the_positions_that_the_rules_give():
    codes, results = expand(rows_of(POSITIONS), 6)
    for position, turns, rows in zip(POSITIONS, codes.tolist(), results.tolist(), strict=True):
        assert [turn_of(code) for code in turns if code] == candidates(position, 6)
        for code, row in zip(filter(None, turns), rows, strict=False):
            assert position_of(row) == position.play(turn_of(code))
            assert position_of(row).phase in ("move", "over")


def test_the_engine_s_move_is_usually_among_a_few_different_ones():
    game = ew.match(4, 4, games=2, seed=1, progress=False).games[0]
    positions = [node.position for node in game.main_line()[:-1]]
    moves = [{turn.move for turn in candidates(position)} for position in positions]
    best = [ew.analyze(position, nodes=2000).best.move for position in positions]
    assert sum(move in tried for move, tried in zip(best, moves, strict=True)) > 0.8 * len(best)
    assert sum(map(len, moves)) > 3 * len(moves)


def test_it_takes_text_and_games_and_has_nothing_for_a_game_that_is_over():
    assert len(candidates(ew.Game())) == 20
    assert candidates(str(ew.Position()), 1e1) == candidates(ew.Position(), 10)
    assert candidates("a1:* f4:NE+N / a6:S c6:S / dark wins") == []


@pytest.mark.parametrize("n", [0, -1, 2.5, "3", None, True])
def test_a_bad_count_is_refused(n):
    with pytest.raises((TypeError, ValueError), match="n must be a whole number"):
        candidates(ew.Position(), n)


def test_threads_do_not_disturb_each_other():
    positions = [ew.Position().play(random_actions(random.Random(n), n % 40)) for n in range(200)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(candidates, positions, [200] * 200))
    assert together == [candidates(position, 200) for position in positions]
