"""A game stays itself, and a record says who played it."""

import ipywidgets
import pytest

import eigen_widget as ew

from .page import Page

FIRST, REPLY, OTHER = "c1-c2 c2:NE d1:NN", "c6-c5 c5:SW d6:SS", "a1-a2 a2:E a2:W"
PEOPLE = {"actions": f"{FIRST} {REPLY}", "dark": None, "light": None, "flipped": False}


def turns(board):
    return [str(turn) for turn in board.game.turns]


def test_undo_after_continue_takes_back_the_result_and_then_each_action():
    board, record = ew.Board(), f'[Termination "resignation"] {FIRST} {{Good.}} {REPLY} 1-0'
    Page(board).send("continue", record=record, **PEOPLE)
    seen = []
    for _ in range(7):
        board.undo()
        seen.append(" ".join(turns(board)))
    actions = f"{FIRST} {REPLY}".split()
    assert seen == [" ".join(actions[:count]) for count in range(6, -1, -1)]
    for _ in range(7):
        board.redo()
    assert board.game == ew.loads(record)


def test_undo_after_continue_goes_back_to_the_persons_turn():
    board = ew.Board()
    Page(board).send("continue", record=f"{FIRST} {REPLY}", **{**PEOPLE, "light": 1})
    board.undo()
    assert turns(board) == ["c1-c2 c2:NE"]


def test_a_record_names_each_level_that_played_and_no_other():
    board = ew.Board(light=1, pace=0)
    page = Page(board)
    for level in (1, 2):
        board.light = level
        board.play(next(board.position.legal_turns()))
        assert board.wait(60)
    page.send("resign", side="dark")
    page.send("player", side="light", level=8)
    assert dict(board.game.tags)["Light"] == "Level 1, Level 2"
    assert "Dark" not in board.game.tags


@pytest.mark.parametrize("ending", ["", " 1-0"])
def test_choosing_a_level_while_looking_back_changes_no_turn(ending):
    board = ew.Board(f"{FIRST} {REPLY}{ending}", pace=0, ply=1)
    Page(board).send("player", side="light", level=1)
    board.light = 2
    assert board.wait(60)
    assert board.game == ew.loads(f"{FIRST} {REPLY}{ending}")


@pytest.mark.parametrize(
    ("tags", "computer", "kept"),
    [
        ('[Dark "Lee, Ann"] [Light "Bo"] [Event "E"]', None, {"Dark": "Lee, Ann", "Light": "Bo"}),
        ('[Dark "Ann"] [Light "Level 3"]', "light", {"Dark": "Ann"}),
        ('[Dark "Ann"] [Light "Level 3"]', "dark", {"Light": "Ann"}),
        ('[Dark "Ann"] [Light "Bo, Level 3"]', None, {"Dark": "Ann", "Light": "Bo"}),
    ],
)
def test_a_new_game_keeps_the_people(tags, computer, kept):
    board = ew.Board(f"{tags} {FIRST} 1-0", pace=60, **({computer: 1} if computer else {}))
    Page(board).send("new")
    assert dict(board.game.tags) == {**kept, "Result": "*"}
    board.close()


@pytest.mark.parametrize("theirs", [None, FIRST, "a1:N c1:N / a2:S f6:S / dark move"])
def test_linked_boards_keep_the_game_and_follow_each_other(theirs):
    one, other = ew.Board(f"{FIRST} {{Mine.}}"), ew.Board(theirs)
    ipywidgets.link((one, "position"), (other, "position"))
    Page(other).click(REPLY)
    one.ply = 1
    assert (other.ply, turns(one), turns(other)) == (1, [FIRST, REPLY], [FIRST, REPLY])
    other.ply = 0
    assert (one.position, one.game.main_line()[0].comment) == (ew.Position(), "Mine.")


def test_linking_keeps_two_different_games():
    one, other = ew.Board(FIRST), ew.Board(f"{OTHER} {REPLY}")
    ipywidgets.dlink((one, "position"), (other, "position"))
    assert (other.position, turns(one), turns(other)) == (one.position, [FIRST], [OTHER, REPLY])


def test_setting_a_position_still_starts_a_game_there():
    one, other = ew.Board(FIRST), ew.Board()
    other.position = one.position
    assert (other.game.start, turns(other)) == (one.position, [])
