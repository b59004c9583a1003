import gc
import subprocess
import sys
import threading
import weakref

import ipywidgets
import pytest
from hypothesis import given
from hypothesis import strategies as st

import eigen_widget as ew

from ..record.test_game import FIRST, OTHER, REPLY, THIRD, long_game, played, random_edit
from ..support import random_actions, seeds
from .page import Page, eventually

START = ew.Position()


def test_two_people_never_load_the_engine():
    code = (
        "import sys, eigen_widget as ew; b = ew.Board(); b.play('c1-c2'); b._repr_mimebundle_();"
        "print(sorted({'numba', 'numpy', 'pandas', 'PIL'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    "source",
    [
        played(FIRST),
        START.play(FIRST),
        str(START.play(FIRST)),
        f"1. {FIRST}",
        ew.Board(played(FIRST)),
    ],
)
def test_what_a_board_opens(source):
    assert ew.Board(source).position == START.play(FIRST)


@pytest.mark.parametrize(
    "arguments", [{"game": 3}, {"light": 9}, {"dark": True}, {"dark": "robot"}, {"colour": 1}]
)
def test_bad_arguments(arguments):
    with pytest.raises((TypeError, ValueError)):
        ew.Board(**arguments)


@pytest.mark.parametrize(
    ("name", "value"),
    [("ply", 2.0), ("ply", "1"), ("pace", float("nan")), ("pace", -1), ("explorer", 3)],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} is a .*not"):
        ew.Board(played(FIRST, REPLY), **{name: value})


def test_a_closed_board_is_freed():
    before = len(ipywidgets.widgets.widget._instances)
    game = played(FIRST)
    board = ew.Board(game)
    board.play(REPLY)
    board.close()
    reference = weakref.ref(board)
    del board
    gc.collect()
    assert reference() is None
    assert len(ipywidgets.widgets.widget._instances) == before


def test_boards_that_watch_each_other_can_be_played_from_two_threads():
    boards = [ew.Board(long_game(0)) for _ in range(2)]
    for one, other in (boards, boards[::-1]):
        one.observe(lambda _, other=other: setattr(other, "flipped", not other.flipped), "ply")

    def play(board):
        for move in ["a1-a2", "a6-a5", "a2-a1", "a5-a6"] * 100:
            board.play(move)

    threads = [threading.Thread(target=play, args=(board,), daemon=True) for board in boards]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(60)
    assert not any(thread.is_alive() for thread in threads)
    assert [board.ply for board in boards] == [400, 400]


def test_a_board_opens_at_a_turn_and_from_a_path(tmp_path):
    game = played(FIRST, REPLY)
    game.save(tmp_path / "game.eigen")
    assert ew.Board(game.main_line()[0]).position == START.play(FIRST)
    assert ew.Board(tmp_path / "game.eigen").game == game


def test_the_board_and_its_game_are_one_state():
    game = played(FIRST)
    board, twin, seen = ew.Board(game), ew.Board(game), []
    board.observe(lambda change: seen.append(change.new), "position")
    game.play(REPLY)
    twin.play(THIRD)
    assert seen == [START.play([FIRST, REPLY]), game.position]
    board.ply = 2
    game.main_line()[1].delete()
    assert (board.position, board.ply, board.plies) == (START.play(FIRST), 1, 1)
    with pytest.raises(ew.IllegalActionError):
        board.play("d6-d5 d5:E d5:S")
    assert game.turns == played(FIRST).turns


def test_setting_the_position_can_be_undone():
    board = ew.Board(played(FIRST))
    board.position = str(START.play(OTHER))
    assert board.game.start == START.play(OTHER)
    board.undo()
    assert board.game == played(FIRST)


def test_ply_links_both_ways_and_stays_in_range():
    board, slider = ew.Board(played(FIRST, REPLY)), ipywidgets.IntSlider()
    ipywidgets.link((board, "ply"), (slider, "value"))
    slider.value = 1
    assert board.position == START.play(FIRST)
    board.play("a6-a5")
    assert slider.value == 2
    board.undo()
    board.ply = 99
    assert board.position == START.play([FIRST, REPLY])


def test_an_observer_may_play():
    board = ew.Board()
    board.observe(lambda c: c.new == START.play(FIRST) and board.play(REPLY), "position")
    board.play(FIRST)
    assert (board.position, board.ply) == (START.play([FIRST, REPLY]), 2)


values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 5) | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
)


@given(values, st.sampled_from(["client", "id", "game", "jumps", "at", "command"]))
def test_a_malformed_message_changes_nothing(value, name):
    page = Page(ew.Board(played(FIRST)))
    good = page.message("play", actions="a6-a5")
    page.deliver(value)
    assert page.state["notice"]["isError"]
    if type(value) is not type(good[name]) or isinstance(value, dict):
        page.deliver({**good, name: value})
    page.board.set_state({"_state": value, "_esm": "", "plies": 9, "ply": [value]})
    assert (page.board.game, page.board.ply, page.board.plies) == (played(FIRST), 1, 1)
    assert page.board._esm


@given(seeds)
def test_the_page_always_holds_the_games_tree(rng):
    page = Page(ew.Board())
    board = page.board

    def play_somewhere():
        board.node = rng.choice(list(board.game.nodes()))
        if board.node is not board.game.end or board.game.result == "*":
            board.play(random_actions(rng, rng.randint(1, 12), board.position))

    acts = [play_somewhere, board.undo, board.redo, lambda: random_edit(board.game, rng)] * 4
    for _ in range(40):
        rng.choice([*acts, board.new_game])()
        if rng.random() < 0.5:
            assert page.tree() == [
                (n.ply, str(n.turn), n.comment, n.outcome and n.outcome.result)
                for n in board.game.nodes()
            ]
            assert board.node in list(board.game.nodes())


def test_an_action_in_a_long_game_sends_little():
    board, sent = ew.Board(long_game(1000)), []
    board._send = lambda message, buffers=None: sent.append(len(str(message)))
    board.play("b1-b2")
    assert len(sent) == 1
    assert sent[0] < 2000


def test_updates_are_merged_and_the_last_one_arrives():
    board, sent = ew.Board(long_game(0)), []
    board._send = lambda message, buffers=None: sent.append(message["state"])
    for move in ["a1-a2", "a6-a5", "a2-a1", "a5-a6"] * 500:
        board.play(move)
    eventually(lambda: sent[-1].get("ply") == 2000)
    assert len(sent) < 1000


def test_threads_do_not_lose_each_others_edits():
    page = Page(ew.Board(long_game(200)))
    nodes = page.board.game.main_line()

    def comment(part):
        for node in part:
            node.comment = "seen"

    threads = [threading.Thread(target=comment, args=(nodes[i::4],)) for i in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [row[2] for row in page.tree()[1:]] == ["seen"] * 200


def test_the_explorer_follows_the_position_shown():
    games = [played(FIRST, REPLY), played(FIRST), played(OTHER)]
    page = Page(ew.Board(explorer=ew.Database(games)))

    def explored():
        eventually(lambda: "explored" in page.trait("_shown"))
        return page.trait("_shown")["explored"]

    assert [action["games"] for action in explored()["actions"]] == [2, 1]
    page.board.play("c1-c2")
    assert explored()["games"] == 2
    assert explored()["heat"]["cells"]["c2:NE"][1] == "2"
    page.board.explorer = None
    assert explored()["games"] > 2


def test_users_numbers_stay_with_their_position():
    page = Page(ew.Board())
    page.board.show_values({"C3": 1, ew.Peg("c1", "NE"): 3})
    assert page.trait("_shown")["values"]["range"] == ["1", "3"]
    page.board.play("c1-c2")
    assert page.trait("_shown") == {}
    page.board.show_values(lambda p: {piece.square: len(piece.pegs) for piece in p.pieces()})
    page.board.play("c2:E")
    assert page.trait("_shown")["values"]["cells"]["c2"][1] == "2"
    for bad in ({"z9": 1}, {"a1": float("nan")}, {"a1": "high"}, [1]):
        with pytest.raises((TypeError, ValueError)):
            page.board.show_values(bad)
