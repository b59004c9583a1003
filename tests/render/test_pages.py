"""What goes into pages. `tests/browser` opens them."""

import re

import pytest

import eigen_widget as ew
from eigen_widget.engine.built import payload
from eigen_widget.record import Evaluation, Reason
from eigen_widget.render.pages import level_of, play_page, puzzle_page, study_page, writeup_page
from eigen_widget.render.pages.article import game_article

from ..support import DATA, ROOT

STATIC = ROOT / "eigen_widget" / "static"
FIRST = "c1-c2 c2:NE d1:NN"


@pytest.fixture
def game():
    return ew.load(DATA / "records" / "clean.eigen")


def test_sizes(game):
    reviewed = ew.review(game, nodes=2000).annotated()
    for page in (play_page(game), puzzle_page(ew.puzzles()), writeup_page(reviewed)):
        assert len(page.html().encode()) <= 800_000
        assert page.html().count(payload()) == 1
    assert len(writeup_page(game, engine=False).html()) < 150_000


def test_every_page_and_bundle_with_icons_has_lucides_whole_notice(game):
    notice = (STATIC / "LUCIDE-LICENSE").read_text(encoding="utf-8")
    bundles = [path.read_text(encoding="utf-8") for path in STATIC.glob("*.js")]
    with_icons = [text for text in bundles if "ew-icon" in text or "atob(" in text]
    assert len(with_icons) >= 2
    for text in (*with_icons, writeup_page(game, engine=False).html()):
        assert notice in text


def test_a_puzzles_page_holds_no_answer():
    problem = next(problem for problem in ew.puzzles() if problem.win_in == 2)
    assert str(problem.solution[0]) not in puzzle_page([problem]).html()


def test_a_comment_with_the_word_blunder_does_not_hide_the_verdict():
    game = ew.Game()
    turn = game.play(FIRST)
    turn.annotate(comment="No blunder, surely.", evaluation=Evaluation(0.1, move_loss=0.4))
    assert "Blunder: the move lost 40%, the pegs 0%." in game_article(game)
    turn.comment = "The move gave away 40% and the pegs 0%."
    assert "Blunder:" not in game_article(game)


def test_an_article_gives_a_mistakes_reasons_once_with_their_lines():
    game, why = ew.Game(), Reason("loses a piece", "Drops <c2>.", (FIRST, "d6-d5 d5:E d5:W"))
    turn = game.play(FIRST)
    turn.evaluation = Evaluation(0.5, reasons=(why,))
    assert "Drops" not in game_article(game)
    turn.evaluation = Evaluation(0.1, move_loss=0.4, reasons=(why,))
    for turn.comment in ("", "Review: blunder. Drops <c2>."):
        assert game_article(game).count("Drops &lt;c2&gt;.") == 1
        assert f"1.\xa0{FIRST} 1...\xa0d6-d5 d5:E d5:W" in game_article(game)


def test_a_page_is_of_the_game_as_it_was(game):
    page = writeup_page(game)
    before = page.html()
    game.root.comment = "Later."
    assert page.html() == before


def test_only_levels_go_into_a_page():
    assert [level_of(player) for player in ("human", 3, ew.Level(8))] == [None, 3, 8]
    for player in ("random", ew.Engine(nodes=10), lambda position: None):
        with pytest.raises(ValueError, match="a page has no Python"):
            level_of(player)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ew.embed(None), "expected a board"),
        (lambda: ew.embed([1], engine=False), "needs engine=True"),
        (lambda: writeup_page(ew.Game(), engine="no"), "True or False"),
        (lambda: study_page(ew.Study()), "no chapter"),
    ],
)
def test_refusals(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_outside_a_kernel_an_embedded_page_stands_alone(game):
    html = ew.embed(game)._repr_html_()
    assert payload() in html
    assert re.fullmatch('<div><iframe [^<>]* srcdoc="[^"<>]*">[^<>]*</iframe></div>', html)
    assert payload() not in ew.embed(game, engine=False)._repr_html_()
