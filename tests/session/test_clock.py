"""The clock of a plain board, on a time that the test moves."""

import pytest

import eigen_widget as ew
from eigen_widget.session import clock

from ..record.test_game import FIRST, REPLY, THIRD, played
from ..widgets.page import Page, eventually


class Time:
    now = 0.0

    def monotonic(self):
        return self.now


@pytest.fixture
def time(monkeypatch):
    monkeypatch.setattr(clock, "time", moved := Time())
    return moved


@pytest.fixture
def board():
    board = ew.Board(clock="5+3")
    yield board
    board.close()


def shown(board):
    state = Page(board).state["clock"]
    return state["left"]["dark"], state["left"]["light"], state["running"]


def test_each_turn_costs_its_time_and_the_record_has_it(time, board):
    time.now += 1000
    assert shown(board) == (300, 300, None)
    assert board.game == ew.Game()
    page = Page(board)
    for action in f"{FIRST} {REPLY}".split():
        time.now += 10
        page.click(action)
    time.now += 7
    assert shown(board) == (276, 273, "dark")
    text = board.game.dumps()
    assert '[TimeControl "300+3"]' in text
    assert f"1... {REPLY} {{[%clk 0:04:33.0]}}" in text
    assert [(node.clock, node.comment) for node in ew.loads(text).main_line()] == [
        (283, ""),
        (273, ""),
    ]


def test_undo_takes_back_an_action_with_its_time(time, board):
    board.play(FIRST)
    time.now += 30
    board.play(REPLY)
    board.undo()
    assert (str(board.game.end.turn), board.game.end.clock) == ("d6-d5 d5:SW", None)
    assert shown(board) == (303, 300, "light")
    board.new_game()
    assert shown(board) == (300, 300, None)


def test_a_pause_costs_nothing_and_playing_ends_it(time, board):
    board.play(FIRST)
    time.now += 5
    board.pause()
    time.now += 1000
    assert shown(board) == (303, 295, None)
    board.play("d6-d5")
    time.now += 5
    assert shown(board) == (303, 290, "light")


def test_a_turn_that_comes_too_late_is_refused(time, board):
    board.play(FIRST)
    time.now += 301
    assert not Page(board).send("play", actions="d6-d5")
    assert (board.game.result, board.game.tags["Termination"]) == ("1-0", "time forfeit")
    assert shown(board) == (303, 0, None)


def test_time_runs_out_by_itself(board):
    board.clock = "0.002+0"
    board.play(FIRST)
    eventually(lambda: board.game.result == "1-0")


def test_a_game_that_is_opened_again_waits_with_the_times_that_it_had(time, board):
    board.play(FIRST)
    time.now += 50
    board.play(REPLY)
    board.game = board.game.dumps()
    time.now += 1000
    assert shown(board) == (303, 253, None)
    board.play(THIRD)
    assert shown(board) == (306, 253, "light")


def test_a_cell_that_is_run_again_stops_the_earlier_boards_clock(time, tmp_path):
    first = ew.Board(clock="5+3", path=tmp_path / "a.eigen")
    first.play(FIRST)
    second = ew.Board(clock="5+3", path=tmp_path / "a.eigen")
    time.now += 1000
    assert shown(first) == shown(second) == (303, 300, None)
    for board in (first, second):
        board.close()


@pytest.mark.parametrize("text", ["5", 5, "0+5", "5+-1", "five+5", "601+0", "nan+0", ""])
def test_a_bad_clock_is_named(text):
    with pytest.raises(ValueError, match=r'^clock is .*"5\+5"'):
        ew.Board(clock=text)


def test_a_persons_words_that_look_like_a_time_stay_words():
    game = played(FIRST)
    game.end.annotate(comment="[%clk 0:01:02.3]", clock=3725.04)
    again = ew.loads(game.dumps()).end
    assert (again.comment, again.clock) == ("[%clk 0:01:02.3]", 3725)
