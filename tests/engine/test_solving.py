import contextlib
import pickle
import random
import threading

import pytest

from eigen_widget import engine
from eigen_widget.rules import Position

from ..support import cases
from .brute_force import TooBigError, small_position, win_in, wins

FORCED = cases("forced_wins.json")
#: An opening, with too much to try in any time that a test can wait.
ENDLESS = Position().play("c1-c2 c2:NN c2:NNE")


@pytest.mark.parametrize("case", FORCED)
def test_published_wins_are_proven_and_play_out(case):
    position = Position.parse(case["position"])
    solution = engine.solve(position, case["searched_turns"], seconds=60)
    assert (solution.status, solution.win_in) == (
        "win" if case["win_in"] else "no win",
        case["win_in"],
    )
    if solution.win_in:
        assert position.play(solution.line).winner is position.side
        assert len(solution.line) in (2 * solution.win_in - 1, 2 * solution.win_in - 2)
    else:
        assert (solution.line, solution.turns) == ((), case["searched_turns"])


NEARLY_FULL, NEARLY_BARE, MIXED = (0, 1, 2, 3, 4, 6), (21, 22, 23, 24), (0, 1, 2, 3, 5, 23, 24)


@pytest.mark.parametrize(
    ("turns", "holes", "count"),
    [(2, NEARLY_FULL, 300), (2, NEARLY_BARE, 80), (2, MIXED, 300), (3, NEARLY_FULL, 200)],
)
def test_small_positions_agree_with_brute_force(turns, holes, count):
    rng, answers = random.Random(turns), set()
    for _ in range(count):
        position = small_position(rng, holes)
        with contextlib.suppress(TooBigError):
            answers.add(expected := win_in(position, turns))
            assert engine.solve(position, turns, seconds=60).win_in == expected, position
    assert answers == {None, *range(1, turns + 1)}


@pytest.mark.parametrize(("turns", "holes"), [(1, MIXED), (2, NEARLY_FULL)])
def test_a_defence_agrees_with_brute_force(turns, holes):
    rng, verdicts = random.Random(4), set()
    for _ in range(100):
        position = small_position(rng, holes)
        attacker, defence = position.side.opponent, engine.defend(position, turns)
        with contextlib.suppress(TooBigError):
            assert defence.holds != wins(position, attacker, turns), position
            assert defence.holds != wins(position.play(defence.turn), attacker, turns), position
            verdicts.add(defence.holds)
    assert verdicts == {False, True}


@pytest.mark.parametrize("case", [case for case in FORCED if case["win_in"] == 3][:5])
def test_a_lost_side_resists_as_long_as_it_can(case):
    position = Position.parse(case["position"])
    lost = position.play(engine.solve(position, 3, seconds=60).line[0])
    defence = engine.defend(lost, 3, seconds=60)
    assert (defence.status, defence.loss_in) == ("win", 2)
    assert engine.solve(lost.play(defence.turn), 2).win_in == 2


def test_a_forced_self_capture_counts_as_the_next_turn():
    position = "a1:N f1:N c1:N / a6:S a5:- / dark move"
    assert engine.solve(position, 1).status == "no win"
    solution = engine.solve(position, 2)
    assert (solution.win_in, str(solution.line[-1])) == (2, "a6xa5")


def test_the_last_empty_hole_can_take_away_a_pass():
    """Light is stuck, and could pass for ever, but its only peg leads onto its own piece."""
    full_but = "NNWW+NNW+NN+NNE+NNEE+NWW+NW+N+NE+NEE+WW+W+SWW+SW+SSWW+SSW"
    position = Position.parse(f"c1:N d1:N e1:N / a6:{full_but} b6:- / light peg2")
    assert engine.solve(position.play("a6:E"), 2).win_in == 2
    assert engine.defend(position, 2).holds
    assert str(engine.defend(position, 2).turn) != "a6:E"


def test_too_few_turns_for_the_captures_is_seen_at_once():
    assert engine.solve(Position(), 3, seconds=60).status == "no win"


def test_out_of_time_is_unknown():
    solution = engine.solve(ENDLESS, 9, seconds=0.05)
    assert (solution.status, solution.win_in, solution.line) == ("unknown", None, ())
    assert solution.turns < 9
    assert "ran out of time" in str(solution)
    defence = engine.defend(ENDLESS, 9, seconds=0.05)
    assert defence.status == "unknown"
    assert ENDLESS.play(defence.turn).side == "dark"


def test_stop_ends_a_proof():
    engine.prepare()
    stop = threading.Event()
    threading.Timer(0.05, stop.set).start()
    solution = engine.solve(ENDLESS, 9, seconds=None, stop=stop)
    assert (solution.status, solution.stopped_by) == ("unknown", "stop")
    assert "was stopped" in str(solution)


def test_out_of_nodes_is_not_blamed_on_time():
    solution = engine.solve(ENDLESS, 9, seconds=None, nodes=500)
    assert solution.stopped_by == engine.defend(ENDLESS, 9, None, nodes=500).stopped_by == "nodes"
    assert "ran out of nodes" in str(solution)
    assert engine.solve(ENDLESS, 1, seconds=None).stopped_by is None


def test_a_finished_game_is_already_won():
    solution = engine.solve("a1:N b1:N / a6:S / dark wins")
    assert (solution.status, solution.win_in, solution.line) == ("win", 0, ())
    assert str(solution) == "Dark has already won."


def test_a_solution_is_a_value_with_rows():
    solution = engine.solve("a1:N f1:N / a2:- f6:S / dark move")
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert solution.rows() == [{"number": 1, "side": "dark", "turn": "a1xa2"}]
    assert repr(solution) == "<Solution: Dark wins in 1 turn: a1xa2>"


@pytest.mark.parametrize("search", [engine.solve, engine.defend])
@pytest.mark.parametrize(
    "limit", [{"turns": 0}, {"turns": 13}, {"turns": "2"}, {"seconds": 0}, {"seconds": "1"}]
)
def test_a_senseless_limit_is_refused(search, limit):
    with pytest.raises((TypeError, ValueError), match=f"{next(iter(limit))} must be"):
        search(Position(), **limit)
