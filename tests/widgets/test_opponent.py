import threading

import pytest

import eigen_widget as ew
from eigen_widget.session import jobs

from ..record.test_game import FIRST, REPLY, played
from .page import Page, eventually


class Gated:
    """A player that answers only when it is let go."""

    def __init__(self):
        self.asked, self.go = threading.Event(), threading.Event()

    def __call__(self, position):
        self.asked.set()
        self.go.wait()
        return REPLY


def all_work_ends():
    eventually(lambda: not jobs.running)


def test_a_level_answers_action_by_action_and_undo_returns_to_the_person():
    board, phases = ew.Board(light=1, pace=0), []
    board.observe(lambda change: phases.append(change.new.phase), "position")
    board.play(FIRST)
    assert board.wait(120)
    assert phases == ["move", "peg1", "peg2", "move"]
    answered = board.game.copy()
    board.undo()
    assert (board.position.side, board.position.phase) == ("dark", "peg2")
    board.redo()
    assert board.game == answered


@pytest.mark.parametrize("cancel", ["undo", "new_game", "close", "pause"])
def test_a_late_answer_is_never_played(cancel):
    player = Gated()
    board = ew.Board(light=player, pace=0)
    game = board.game
    board.play(FIRST)
    assert player.asked.wait(30)
    getattr(board, cancel)()
    player.go.set()
    all_work_ends()
    assert game.end.ply == 1
    assert board.game.end.ply <= 1


def test_editing_an_earlier_turn_does_not_set_the_computer_playing():
    player = Gated()
    page = Page(ew.Board(played(FIRST, REPLY), light=player, ply=1))
    before = page.board.game.copy()
    assert page.send("annotate", note="comment", text="Hm.")
    assert page.send("line", actions="a6-a5 a5:E a5:W a1-a2 a2:E a2:W")
    assert page.send("undo")
    assert page.send("undo")
    assert page.send("promote")
    assert (page.board.game, page.state["thinking"]) == (before, None)
    assert not player.asked.is_set()


def test_a_new_game_can_be_undone_after_the_computer_has_opened_it():
    board = ew.Board(played(FIRST), dark="greedy", pace=0)
    board.new_game()
    assert board.wait(30)
    board.undo()
    assert board.game == played(FIRST)


def test_the_computer_moves_first_and_two_computers_finish():
    board = ew.Board(dark="greedy", pace=0)
    assert board.wait(30)
    assert (board.flipped, board.position.side) == (True, "light")
    board = ew.Board(
        "f1:N c3:N / c5:S a6:S / light move", "greedy", lambda p: "c5-c4 c4:E c4:W", pace=0
    )
    assert board.wait(30)
    assert board.position.winner == "dark"


def test_two_computers_pause_in_a_drawn_ending():
    start = "a1:* b1:* c1:* / d6:* e6:* f6:* / dark move"
    page = Page(ew.Board(start, lambda p: "a1-a2", "random", pace=0))
    assert page.board.wait(60)
    assert ew.solve(page.board).is_drawn
    assert (page.board.plies, page.state["paused"]) == (1, True)


def test_two_computers_do_not_shuffle_for_ever():
    def shuffle(position):
        home, away = ("a1", "a2") if position.side == "dark" else ("a6", "a5")
        return f"{home}-{away}" if position.piece_at(home) else f"{away}-{home}"

    start = "a1:* b1:* e1:* f1:* / a6:* b6:* e6:* f6:* / dark move"
    page = Page(ew.Board(start, shuffle, shuffle, pace=0))
    for turns in (50, 100):
        assert page.board.wait(60)
        assert (page.board.plies, page.state["paused"]) == (turns, True)
        assert "have paused" in page.state["notice"]["text"]
        page.board.resume()
    page.board.close()


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda p: 1 / 0, "ZeroDivisionError"),
        (lambda p: "a6-a5", "two pegs"),
        (lambda p: None, "None"),
    ],
)
def test_a_failing_player_is_reported_and_a_person_can_take_over(player, words):
    page = Page(ew.Board(played(FIRST), light=player, pace=0))
    assert page.board.wait(30)
    assert words in page.state["notice"]["text"]
    assert page.state["paused"]
    for action in REPLY.split():
        assert page.send("play", actions=action)
    assert page.board.game.turns == played(FIRST, REPLY).turns


@pytest.mark.parametrize("stop", [lambda b: setattr(b, "analysis", False), ew.Board.close])
def test_live_analysis_is_for_the_position_shown_and_stops(stop):
    page = Page(ew.Board(played(FIRST), analysis=True, analysis_seconds=600))
    eventually(lambda: page.trait("_shown").get("lines"))
    page.board.ply = 0
    eventually(lambda: page.trait("_shown").get("lines"))
    shown = page.trait("_shown")
    assert shown["position"] == str(ew.Position())
    assert all(ew.Position().play(line["turns"]) for line in shown["lines"]["lines"])
    stop(page.board)
    all_work_ends()


def test_games_from_matches_and_environments_open():
    from eigen_widget.learning.pettingzoo_env import env

    game = ew.match("greedy", "random", games=2, progress=False).games[0]
    assert ew.Board(game).position == game.position
    episode = env()
    episode.reset(seed=0)
    episode.step(int(episode.last()[0]["action_mask"].argmax()))
    assert ew.Board(episode).position.phase == "peg1"
