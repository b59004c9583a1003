import pytest

import eigen_widget as ew

CELL = """
import eigen_widget as ew
asked = []
def choose(position):
    return next(position.legal_turns())
def bot(position):
    asked.append(position)
    return choose(position)
"""
BETTER = CELL.replace("next(position.legal_turns())", "ew.greedy_player(position)")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.eigen"


def play(cell, path, **options):
    """The match, and how often the player was asked."""
    exec(cell, variables := {"__name__": "__main__"})
    result = ew.match(variables["bot"], "greedy", **{"games": 4} | options, path=path)
    return result, len(variables["asked"])


@pytest.mark.parametrize("options", [{}, {"seconds_per_turn": 120}], ids=str)
def test_an_edited_player_does_not_get_the_old_ones_games(path, options):
    old, _ = play(CELL, path, **options)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="settings of bot have changed"):
        play(BETTER, path, **options)
    assert path.read_bytes() == before
    assert play(CELL, path, **options) == (old, 0)


def test_an_edit_that_changes_no_game_resumes_after_a_check(path):
    play(CELL, path)
    exec(CELL.replace("position", "p"), cell := {"__name__": "__main__"})
    assert ew.match(cell["bot"], "greedy", 6, path=path) == play(CELL, None, games=6)[0]
    asked = len(cell["asked"])
    assert asked == play(CELL, None, games=6)[1]
    assert len(ew.match(cell["bot"], "greedy", 6, path=path).games) == 6
    assert (len(cell["asked"]), len(list(ew.load_all(path)))) == (asked, 6)


def test_what_a_player_notes_as_it_plays_is_no_change(path):
    exec(CELL, cell := {"__name__": "__main__"})
    for games in (2, 4, 4):
        ew.match(cell["bot"], "greedy", games, path=path)
    assert len(cell["asked"]) == play(CELL, None)[1]
    assert play(CELL, path)[1] == 0


def test_a_name_does_not_make_one_level_another(path):
    ew.match(1, "greedy", 2, path=path, names=("A", "B"))
    with pytest.raises(ValueError, match="settings of A have changed"):
        ew.match(3, "greedy", 2, path=path, names=("A", "B"))


@pytest.mark.parametrize("changed", ["ann.py", "_rules.py", "rival.txt"])
def test_a_program_is_known_by_its_file_its_helpers_and_their_data(tmp_path, path, changed):
    files = {
        "ann.py": "from _rules import *\nplayer = chosen",
        "_rules.py": "import eigen_widget as ew\n"
        "chosen = getattr(ew, open('rival.txt').read().split()[-1])",
        "rival.txt": "greedy_player",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)

    def run():
        bot = ew.load_players(tmp_path, seconds_to_load=120, seconds_per_turn=120)["ann"]
        return ew.match(bot, "greedy", 2, path=path)

    run()
    ending = "random_player" if changed == "rival.txt" else "player = chosen = ew.random_player"
    (tmp_path / changed).write_text(f"{files[changed]}\n{ending}")
    with pytest.raises(ValueError, match="settings of ann have changed"):
        run()
