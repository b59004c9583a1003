from dataclasses import replace

import pytest

import eigen_widget as ew
from eigen_widget.analysis.reviews import states_verdict
from tests.support import DATA

from .samples import NODES, club_game, club_review

#: Dark's 9. c2-c3, which gives a piece away.
BLUNDER = 16


def again(game, nodes=NODES, **options):
    return ew.review(ew.loads(game.dumps()), nodes=nodes).annotated(**options)


def acquitted(game):
    """As if another limit had found no fault with any turn."""
    cleared = (replace(e, move_loss=0, peg_loss=0) for e in club_review().evaluations)
    return ew.Review(ew.loads(game.dumps()), tuple(cleared)).annotated()


def without_evaluations(game):
    for node in game.nodes():
        node.evaluation = None
    return game


def test_a_mistake_gets_a_glyph_a_comment_and_a_variation():
    found = club_review().turns[BLUNDER]
    node = club_review().annotated().main_line()[BLUNDER]
    assert node.glyph == found.glyph != ""
    assert f"Better was {found.best}." in node.comment
    assert [child.turn for child in node.parent.children] == [found.turn, found.best]


def test_each_kind_of_note_can_be_left_out():
    bare = club_review().annotated(glyphs=False, comments=False, variations=False)
    assert bare.end.evaluation
    assert without_evaluations(bare) == club_game()


@pytest.mark.parametrize("option", [None, "glyphs", "comments", "variations"])
def test_a_second_review_adds_nothing(option):
    options = {option: False} if option else {}
    once = club_review().annotated(**options)
    assert again(once, **options) == once


def test_another_limit_replaces_the_first_reviews_notes():
    assert again(club_review().annotated(), nodes=500) == again(club_game(), nodes=500)
    assert without_evaluations(acquitted(club_review().annotated())) == club_game()


def test_a_persons_notes_outlive_every_review():
    game, found = club_game(), club_review().turns[BLUNDER]
    node = game.main_line()[BLUNDER]
    node.annotate(glyph=found.glyph, comment="Review: blunder. Mine.", arrows="a1-a3")
    node.parent.play(found.best).comment = "I saw this."
    annotated = replace(club_review(), game=game).annotated()
    assert annotated.main_line()[BLUNDER].comment.startswith("Review: blunder. Mine. Review: ")
    assert without_evaluations(acquitted(annotated)) == game


def test_what_a_person_adds_to_a_reviews_notes_is_kept():
    game = club_review().annotated()
    node = game.main_line()[BLUNDER]
    node.annotate(comment=f"{node.comment} Ouch.", glyph="!?")
    node.parent.children[1].glyph = "!"
    kept = acquitted(game).main_line()[BLUNDER]
    assert (kept.comment, kept.glyph, kept.parent.children[1].glyph) == ("Ouch.", "!?", "!")


def test_a_glyph_is_known_without_its_comment():
    game = club_review().annotated(comments=False)
    assert without_evaluations(acquitted(game)) == club_game()


def test_words_that_a_person_has_changed_stay():
    game = club_review().annotated()
    node = game.main_line()[BLUNDER]
    node.comment = changed = node.comment.replace("Better was", "Far better was")
    assert acquitted(game).main_line()[BLUNDER].comment == changed


def test_a_released_reviews_notes_are_replaced():
    game = ew.load(DATA / "released-6f175d2" / "annotated-review.eigen")
    plain = ew.load(DATA / "released-6f175d2" / "stored-review.eigen")
    node = game.main_line()[4]
    node.comment = "Hasty. " + node.comment.replace(" and ", "\nand ") + " Better was sleep."
    plain.main_line()[4].comment = "Hasty. Better was sleep."
    cleared = tuple(ew.Evaluation(0.5) for _ in range(game.end.ply + 1))
    assert ew.Review(game, cleared).annotated() == ew.Review(plain, cleared).annotated()


def test_only_the_reviews_own_sentence_states_its_verdict():
    released = ew.load(DATA / "released-6f175d2" / "annotated-review.eigen")
    for game in (released, club_review().annotated()):
        flagged = [node for node in game.main_line() if node.evaluation.judgement]
        assert flagged
        assert all(map(states_verdict, flagged))
        flagged[0].comment = "Not a blunder, a mistake or an inaccuracy."
        assert not states_verdict(flagged[0])
