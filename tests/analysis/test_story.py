import pytest
from hypothesis import given

import eigen_widget as ew
from tests.support import random_actions, seeds

from .samples import club_game, game_of


def test_a_piece_that_captures_and_is_taken():
    story = ew.piece_story(club_game(), "B1")
    assert story.path == ("b1", "b2", "c4", "b4", "a4", "b6")
    assert [(peg.hole, peg.number, peg.uses) for peg in story.pegs[:3]] == [
        ("N", "", 1),
        ("NNEE", "1.", 0),
        ("NNE", "2.", 2),
    ]
    assert story.used == ("N", "NNE", "W")
    assert [str(jump.captured) for jump in story.captures] == ["b6:EE+S+SE"]
    assert (story.taken_by.number, str(story.taken_by.move)) == ("7...", "d6xb6")
    assert [row["event"] for row in story.rows()][-2:] == ["capture", "captured"]


def test_a_piece_can_be_named_by_where_it_stood_later():
    game = club_game()
    assert ew.piece_story(game, "c4", ply=5).origin == "b1"
    assert ew.piece_story(game, "b6", ply=13).origin == "b1"
    assert ew.piece_story(game, "b6", ply=14).origin == "d6"
    assert ew.piece_story(game, "e6", ply=-1).origin == "f6"


def test_a_self_capture_is_in_both_stories():
    game = game_of("a1:E b1:N c1:N / a6:S b6:S c6:S / dark move", "a1xb1")
    assert ew.piece_story(game, "a1").captures == (ew.piece_story(game, "b1").taken_by,)


@pytest.mark.parametrize(
    ("square", "ply", "message"),
    [("c3", 0, "no piece on c3 at the start"), ("z9", 0, "not a square"), ("a1", 31, "to 30")],
)
def test_bad_input(square, ply, message):
    with pytest.raises(ValueError, match=message):
        ew.piece_story(club_game(), square, ply=ply)


@given(seeds)
def test_the_survivors_stories_end_in_the_final_position(rng):
    game = game_of(None, random_actions(rng, 90))
    stories = [ew.piece_story(game, piece.square) for piece in game.start.pieces()]
    assert {story.piece for story in stories if not story.taken_by} == set(game.position.pieces())
