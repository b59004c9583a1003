"""A save replaces nothing but an earlier state of what is saved."""

import pytest

import eigen_widget as ew

FIRST, REPLY, OTHER = "c1-c2 c2:NE d1:NN", "c6-c5 c5:SW d6:SS", "a1-a2 a2:E a2:W"
CLUB = "".join(f'Round {n} of three\n[Round "{n}"]\n1. {FIRST} *\n\n' for n in range(3))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.eigen"


@pytest.mark.parametrize(
    "held",
    [
        CLUB,
        f"1. {FIRST} *\n1. {FIRST} *",
        f"1. {OTHER}",
        f"1. {FIRST} {REPLY}",
        f"1. {FIRST} 1-0",
        f"1. {FIRST} {{A comment.}}",
        f"1. {FIRST} (1. {OTHER})",
        f'[Dark "Bo"] 1. {FIRST}',
        f'[Question "Why?"] 1. {FIRST}',
        f"1. {FIRST} *\n1. c1-c6",
        f"Turn,Dark,Light\n1,{FIRST},\n",
        "A shopping list",
        '{"cells": []}',
        '[Dark "Zoë"]'.encode("cp1252"),
    ],
)
def test_a_game_is_not_saved_over_anything_else(path, held):
    data, game = held if isinstance(held, bytes) else held.encode(), ew.loads(FIRST)
    path.write_bytes(data)
    with pytest.raises(FileExistsError, match=r"overwrite=True.*club\.eigen"):
        game.save(path)
    assert path.read_bytes() == data
    game.save(path, overwrite=True)
    assert ew.load(path) == game


def test_one_game_of_a_file_does_not_replace_the_file(path):
    path.write_text(CLUB)
    for game in (next(ew.load_all(path)), ew.Study.load(path)[0].game, ew.Board(path).game):
        with pytest.raises(FileExistsError, match="2 other games"):
            game.save(path)
    with pytest.raises(FileExistsError):
        ew.Study([FIRST], title="Mine").save(path)
    assert path.read_text() == CLUB


@pytest.mark.parametrize("held", ["", "\n", ew.Game().dumps(), "1. c1-c2", f"1. {FIRST} {{Old.}}"])
def test_a_game_is_saved_over_an_earlier_state_of_itself(path, held):
    path.write_text(held)
    game = ew.loads(f"1. {FIRST} {{New.}} {REPLY}")
    game.save(path)
    assert ew.load(path) == game


def test_a_game_is_saved_back_whatever_was_done_to_it(path):
    path.write_text(f'Club night\n\n[Dark "Ann"]\n1. {FIRST} {REPLY}')
    game = ew.load(path)
    for change in (game.end.delete, lambda: game.tags.update(Dark="Bo"), game.resign, game.undo):
        change()
        game.save(path)
        assert path.read_text() == f"Club night\n\n{game.dumps()}"
    path.write_text(OTHER)
    with pytest.raises(FileExistsError):
        game.save(path)


def test_a_study_is_saved_back_with_its_prose(path):
    path.write_text(CLUB)
    study = ew.Study.load(path)
    study.move(0, 2)
    study.remove(0)
    study.save(path)
    assert ew.Study.load(path) == study
    text = path.read_text()
    assert text.count("of three") == 3
    assert 'Round 0 of three\n[Round "0"]' in text


def test_a_cell_that_makes_a_study_can_be_changed_and_run_again(path):
    ew.Study({"One": FIRST, "Two": OTHER}, title="Draft").save(path)
    study = ew.Study({"2": OTHER, "1": f"{FIRST} {REPLY}", "3": FIRST}, title="Final")
    study.save(path)
    assert ew.Study.load(path) == study


def test_a_file_saved_from_an_older_encoding_reads_right_with_it_or_without(path):
    path.write_bytes('Клуб\n[Dark "Иван"]'.encode("cp1251"))
    for turn in (FIRST, REPLY):
        game = ew.load(path, encoding="cp1251")
        game.play(turn)
        game.save(path)
    assert (ew.load(path), game.tags["Dark"]) == (game, "Иван")


@pytest.mark.parametrize("kind", [ew.Game, ew.Study, ew.Board])
def test_a_page_replaces_nothing_but_a_page(path, kind):
    path.write_text(CLUB)
    source = ew.Study([FIRST]) if kind is ew.Study else kind()
    with pytest.raises(FileExistsError, match="holds a record"):
        source.save_html(path)
    assert path.read_text() == CLUB
    source.save_html(path, overwrite=True)
    source.save_html(path)
    assert "<html" in path.read_text(encoding="utf-8")


def test_a_match_replaces_nothing_but_its_own_games(path):
    short, long = (ew.match("greedy", "random", games, seed=1) for games in (2, 4))
    short.save(path)
    long.save(path)
    with pytest.raises(FileExistsError, match="2 other games"):
        short.save(path)
    assert list(ew.load_all(path)) == list(long.games)
