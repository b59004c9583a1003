"""Mistakes put back on the board."""

import pytest

import eigen_widget as ew

from ..widgets.page import Page, eventually


@pytest.fixture(scope="module")
def review():
    return ew.review(ew.match(2, 2, games=1, seed=4).games[0], nodes=5_000)


def answer(board, turn):
    board.play(turn)
    assert board.wait(120)
    return board.status


def test_a_missed_one_comes_round_again_and_a_found_one_does_not(review):
    practice = ew.Practice(review, pace=0)
    page, count, first = Page(practice), len(practice.exercises), practice.exercise
    assert count > 1
    assert answer(practice, first.played) == "wrong"
    assert page.state["puzzle"]["reasons"]
    assert practice.explanation == page.state["puzzle"]["message"] != ""
    practice.retry()
    assert answer(practice, first.better) == "solved"
    for _ in range(count):
        practice.next()
        assert practice.position == practice.exercise.position
        assert answer(practice, practice.exercise.better) == "solved"
    assert practice.exercise is first
    assert page.state["puzzle"]["solved"] == count
    with pytest.raises(ValueError, match="no more"):
        practice.next()


def test_one_side_is_practised_and_a_hint_gives_the_better_turn(review):
    page = Page(ew.Practice([review], side="light"))
    assert {exercise.side for exercise in page.board.exercises} == {"light"}
    assert page.send("hint")
    eventually(lambda: "hint" in page.trait("_shown"))
    assert page.trait("_shown")["hint"]["turn"] == str(page.board.exercise.better)


def test_a_game_with_no_mistake_is_refused():
    with pytest.raises(ValueError, match="nothing to practise"):
        ew.Practice(ew.review(ew.Game(), nodes=1_000))


@pytest.mark.parametrize("leave", ["button", "node"])
def test_a_board_practises_its_game_and_comes_back_to_it_whole(review, leave):
    game = review.game.copy()
    page = Page(ew.Board(game, light=2, ply=3))
    assert not page.send("practise", side="dark")
    review.store(game)
    record = game.dumps()
    assert page.send("practise", side="dark")
    assert page.state["puzzle"]["kind"] == "practice"
    page.click(str(page.board.position.legal_actions()[0]))
    assert page.board.game is game
    if leave == "button":
        assert page.send("practise", side=None)
    else:
        page.board.node = game.main_line()[2]
    assert "puzzle" not in page.state
    assert (game.dumps(), page.board.ply, page.board.light) == (record, 3, 2)
    page.board.undo()
    assert game == review.game
