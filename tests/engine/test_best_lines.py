import _thread
import math
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eigen_widget import engine
from eigen_widget.rules import HOLES, PASS, IllegalActionError, Position, Turn

from ..support import cases, positions, seeds
from .brute_force import small_position, wins_this_turn

FORCED = cases("forced_wins.json")
#: Dark can take a piece for nothing with c3xc4.
FREE_PIECE = "a1:N b1:N e1:N c3:N+E / c4:SW a6:S e6:S f6:S / dark move"


@given(positions, st.sampled_from([1, 300, 3000]), st.sampled_from([1, 3]))
@settings(max_examples=200)
def test_any_position_gets_legal_lines_and_only_true_proofs(position, nodes, lines):
    analysis = engine.analyze(position, nodes=nodes, lines=lines)
    side, firsts = position.side, [line.turns[0] for line in analysis.lines]
    assert len(set(firsts)) == len(firsts) <= lines
    if position.phase == "move":
        assert len({turn.move for turn in firsts}) == min(lines, len(position.legal_actions()))
    scores = [line.score for line in analysis.lines]
    assert scores == sorted(scores, reverse=True)
    for line in analysis.lines:
        position.play(line.turns)
        after = position.play(line.turns[0])
        assert after.winner or after.side is not side
        assert (line.score == 1, line.score == 0) == (bool(line.win_in), bool(line.loss_in))
        if line.loss_in and not after.winner:
            assert engine.solve(after, line.loss_in, seconds=60).status == "win"
        if line.win_in and not after.winner:
            assert engine.defend(after, line.win_in - 1, seconds=60).status == "win"


@given(seeds)
@settings(max_examples=150)
def test_a_win_in_one_is_never_missed(rng):
    position = small_position(rng, (0, 1, 2, 3, 4))
    analysis = engine.analyze(position, nodes=1)
    wins_now = position.play(analysis.best).winner is position.side
    assert wins_now == (analysis.lines[0].win_in == 1) == wins_this_turn(position)


@pytest.mark.parametrize("case", FORCED)
def test_short_wins_are_found_and_none_is_invented(case):
    win_in = engine.analyze(case["position"], nodes=5000).lines[0].win_in
    if case["win_in"] in (1, 2):
        assert win_in == case["win_in"]
    else:
        assert win_in is None or win_in >= (case["win_in"] or case["searched_turns"] + 1)


def test_a_free_piece_is_taken():
    analysis = engine.analyze(FREE_PIECE, nodes=20_000)
    assert str(analysis.best.move) == "c3xc4"
    assert 0.8 < analysis.score < 1


def test_a_limit_of_nodes_reproduces_whatever_else_is_searched():
    def search(position):
        return engine.analyze(position, nodes=20_000, lines=2)

    alone = search(Position())
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(search, [Position(), FREE_PIECE] * 3))
    assert together[::2] == [alone] * 3
    assert 20_000 <= alone.nodes < 21_000


def test_two_threads_search_together():
    analysis = engine.analyze(FREE_PIECE, nodes=200_000, threads=2)
    assert str(analysis.best.move) == "c3xc4"


def test_it_reports_as_it_deepens_and_stops_when_told():
    stop, updates = threading.Event(), []

    def on_update(analysis):
        updates.append(analysis)
        if analysis.depth >= 3:
            stop.set()

    final = engine.analyze(Position(), seconds=600, stop=stop, on_update=on_update)
    depths = [analysis.depth for analysis in [*updates, final]]
    assert depths == sorted(depths)
    assert depths[0] == 1
    assert 3 <= final.depth < 12
    assert not final.interrupted


def test_a_search_that_is_stopped_from_the_start_still_answers():
    engine.prepare()
    stop = threading.Event()
    stop.set()
    assert len(engine.analyze(Position(), seconds=600, stop=stop).best) == 3
    assert len(engine.score_actions(Position(), seconds=600, stop=stop)) == 6


def test_ctrl_c_keeps_what_is_done():
    analysis = engine.analyze(Position(), seconds=600, on_update=lambda _: _thread.interrupt_main())
    assert analysis.interrupted
    assert len(analysis.best) == 3


def test_a_failing_callback_is_raised_and_leaves_no_thread():
    engine.prepare()
    before = set(threading.enumerate())
    with pytest.raises(ZeroDivisionError):
        engine.analyze(Position(), seconds=600, threads=2, on_update=lambda _: 1 / 0)
    assert set(threading.enumerate()) <= before


def test_a_finished_game_has_no_lines():
    analysis = engine.analyze("a1:N b1:N / a6:S / dark wins")
    assert (analysis.best, analysis.score, analysis.rows()) == (None, 1.0, [])
    assert engine.score_actions(analysis.position) == {}


def test_a_stuck_side_passes_and_pegs():
    best = engine.analyze("a6:N b6:N c6:N / a1:S b1:S c1:S / dark move", nodes=500).best
    assert (best.move, len(best.pegs)) == (PASS, 2)


def test_an_analysis_is_a_value_with_rows():
    analysis = engine.analyze(Position(), nodes=2000, lines=3)
    assert pickle.loads(pickle.dumps(analysis)) == analysis
    assert list(analysis.to_pandas()["turn"]) == [str(line.turns[0]) for line in analysis.lines]
    assert str(analysis.best) in repr(analysis)
    assert len(str(analysis).splitlines()) == 4
    assert analysis.engine == engine.VERSION


@pytest.mark.parametrize("name", ["seconds", "nodes", "lines", "threads"])
@pytest.mark.parametrize("value", [0, -1, math.nan, math.inf, True, "1", 10**400])
def test_a_senseless_limit_is_refused(name, value):
    with pytest.raises((TypeError, ValueError), match=f"{name} must be"):
        engine.analyze(Position(), **{name: value})


def test_actions_are_scored_against_each_other():
    scores = engine.score_actions(FREE_PIECE, nodes=30_000)
    assert list(scores) == Position.parse(FREE_PIECE).legal_actions()
    assert str(max(scores, key=scores.get)) == "c3xc4"
    assert all(0 < score < 1 for score in scores.values())


def test_turns_are_scored_for_the_side_that_plays_them():
    position = "a1:N+E b1:N / a2:S f6:S / dark move"
    win, own_goal, blunder = engine.score_turns(
        position, ["a1xa2", "a1xb1", Turn("b1-b2 b2:W b2:E")], nodes=1000
    )
    assert (win, own_goal) == (1.0, 0.0)
    assert blunder < 0.01


def test_a_turn_may_not_run_into_the_next():
    with pytest.raises(IllegalActionError, match="dark's turn is over before a6-a5"):
        engine.score_turns(Position(), ["a1-a2 a2:E a2:W a6-a5"])


@pytest.mark.parametrize("other", ["N", "N+E+W", "+".join(HOLES[2:]), "+".join(HOLES[1:])])
@pytest.mark.parametrize("nodes", [1, 300, 20_000])
def test_a_peg_that_wins_by_itself_is_one_line(other, nodes):
    position = Position.parse(f"a1:{'+'.join(HOLES[:-1])} c1:{other} / a6:S f6:S / dark peg1")
    firsts = [line.turns[0] for line in engine.analyze(position, nodes=nodes, lines=10).lines]
    assert len(set(firsts)) == len(firsts)
    assert set(firsts) <= set(position.legal_turns())
    assert position.play(firsts[0]).winner == "dark"
