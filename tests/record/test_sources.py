import shutil

import pytest

import eigen_widget as ew
from eigen_widget.record.sources import game_from_text
from tests.support import DATA

CLEAN = DATA / "records" / "clean.eigen"
TEXT = CLEAN.read_text(encoding="utf-8")
POSITION = "a1:N b1:N / a6:S b6:S / light move"


@pytest.mark.parametrize("source", [CLEAN, str(CLEAN), TEXT], ids=["path", "name", "text"])
def test_whatever_takes_a_game_takes_its_file_or_its_text(source):
    game = ew.load(CLEAN)
    assert ew.Board(source).game == game
    assert ew.piece_story(source, "b1").path == ew.piece_story(game, "b1").path
    assert ew.summarize(source).results["light"] == ew.summarize([source]).results["light"] == 1
    assert len(ew.review(source, nodes=1).turns) == len(game.turns)


def test_a_file_need_not_have_the_usual_ending(tmp_path):
    assert ew.Board(str(shutil.copy(CLEAN, tmp_path / "round 1"))).game == ew.load(CLEAN)


def test_a_missing_file_is_called_missing(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"nothing\.eigen"):
        ew.Board(str(tmp_path / "nothing.eigen"))


@pytest.mark.parametrize("read", [ew.loads, game_from_text])
def test_text_that_names_a_file_is_not_opened(read):
    with pytest.raises(ew.RecordError, match=r"a file's name, not a record: load\(\)"):
        read(str(CLEAN))


def test_a_comment_may_end_like_a_file_name():
    assert ew.loads("c1-c2 ; see notes.txt").end.comment == "see notes.txt"


@pytest.mark.parametrize("slip", [POSITION.removesuffix(" move"), POSITION.replace("a1:", "a1")])
def test_a_mistyped_position_gets_the_error_of_a_position(slip):
    assert game_from_text(POSITION).start == ew.Position.parse(POSITION)
    with pytest.raises(ew.PositionError):
        game_from_text(slip)
