import os
import stat
from itertools import islice

import pytest

from eigen_widget.record import (
    MAX_CHARACTERS,
    MAX_NESTING,
    MAX_TAGS,
    Arrow,
    Evaluation,
    Game,
    Mark,
    RecordError,
    load,
    load_all,
    loads,
)
from eigen_widget.record.files import write_atomically
from eigen_widget.record.headers import scan
from eigen_widget.rules import Position, Turn
from tests.support import DATA

TURN = "1. c1-c2 c2:NE d1:NN"
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions and links")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.eigen"


def first_format_game():
    game = Game("a1:N+E b1:N c1:N / a6:S b6:S f6:S+W / light peg2")
    game.tags.update(Event='The "first" format', Dark="Zoë \\o/", Light=" {Bo}\n")
    game.root.annotate(comment="From the middle of a turn.", marks="f6")
    first = game.play("f6:SS")
    game.play("b1-b2 b2:NN a1:NE").annotate(
        comment_before="Two ideas:\n\n{a} and }b{",
        comment="R&D &amp; [%cal] is\ntext,  too",
        glyph="!?",
        arrows=[Arrow("b2", "b4", "red"), "a1-b2"],
        marks=[Mark("b2", "NN", "blue"), Mark("c3", None, "yellow")],
        evaluation=Evaluation(0.625, "1", "0.5 s", (Turn("f6-f4 f4:W f4:WW"),), 0.125, 0.25),
    )
    other = first.play("c1-c2 c2:E c2:W")
    other.play("a6-a5 a5:SS")
    other.play("b6-b5").glyph = "??"
    game.resign()
    return game


def test_the_first_format_still_opens():
    assert load(DATA / "format-1.eigen") == first_format_game()


def test_save_and_load(path):
    first_format_game().save(path)
    assert load(str(path)) == first_format_game()
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_file_whole(path, monkeypatch, step, error):
    def fail(*arguments):
        raise error

    path.write_text("old")
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(type(error)):
        Game().save(path, overwrite=True)
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("refusals", [3, 99])
def test_a_scanner_that_holds_the_file_for_a_moment_is_waited_for(path, monkeypatch, refusals):
    tries, replace = iter(range(100)), os.replace

    def as_on_windows(draft, target):
        if next(tries) < refusals:
            raise PermissionError(13, "The file is being used by another process")
        replace(draft, target)

    path.write_text("old")
    monkeypatch.setattr(os, "replace", as_on_windows)
    monkeypatch.setattr("time.sleep", lambda _: None)
    if refusals > 3:
        with pytest.raises(PermissionError, match="used by another process"):
            write_atomically(path, b"new")
    else:
        write_atomically(path, b"new")
    assert [file.read_text() for file in path.parent.iterdir()] == [
        "old" if refusals > 3 else "new"
    ]


def test_a_check_can_stop_a_save(path):
    path.write_text("old")
    with pytest.raises(ZeroDivisionError):
        write_atomically(path, b"new", check=lambda: 1 / 0)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


@posix
def test_saving_keeps_permissions_and_links(path):
    path.write_text("old")
    path.chmod(0o640)
    link = path.with_name("link")
    link.symlink_to(path.name)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o640)


def test_saving_where_there_is_no_folder(path):
    with pytest.raises(FileNotFoundError, match=r"its folder does not exist.*inner\.eigen"):
        Game().save(path / "inner.eigen")


def test_mixing_up_load_and_loads(path):
    with pytest.raises(ValueError, match=r"loads\(\) reads"):
        load(f"{TURN}\n*")
    with pytest.raises(TypeError, match=r"load\(\) reads"):
        loads(path)


def test_load_all_finds_where_games_end(path):
    path.write_bytes(
        f'Thursday\n[Round "1"]\n{TURN} 1-0 {{one}}\n\n'.encode()
        + f'Friday\n{{two}}\n[Round "2"]\n{TURN}\n'.encode()
        + f'\ufeff[Round "3"] [Dark "é"] * [Round "4"]\n*\n{TURN} 0-1 {TURN}\n'.encode()
        + '[Dark "é"] *\n{last}'.encode()
    )
    games = list(load_all(path))
    assert [game.tags.get("Round") for game in games] == ["1", "2", "3", "4", None, None, None]
    assert [game.end.ply for game in games] == [1, 1, 0, 0, 1, 1, 0]
    assert [games[0].end.comment, games[1].root.comment, games[6].end.comment] == [
        "one",
        "two",
        "last",
    ]
    assert games[2].tags["Dark"] == games[6].tags["Dark"] == "é"


def test_headers_are_scanned_without_the_rules(path):
    path.write_text(
        f'\ufeff[round "1"]\n1. c1-c6 (d1-d2) ½-½ {{note}}\n\n[Round "2"]\n{TURN} d6-', "utf-8"
    )
    with path.open("rb") as file:
        whole, torn = scan(file)
        assert not file.closed
    assert whole == ({"Round": "1"}, "1/2-1/2", ("c1-c6",), 1, None)
    assert (torn.result, len(torn.moves), torn.first_line, torn.fault.line) == (None, 3, 4, 5)


BAD = {
    "illegal": "1. c1-c5 *",
    "stray": f"{TURN} oops *",
    "comment": f"{TURN} {{open *",
    "variation": f"{TURN} (1. d1-d2 *",
    "tag": f'[Dark "Ann]\n[Light "Bo"]\n{TURN} *',
    "newer": f'[Format "9"]\n{TURN} *',
    "deep": "(" * (MAX_NESTING + 1),
    "long": f"{TURN} {{{'x' * MAX_CHARACTERS}}} *",
}


@pytest.mark.parametrize("fault", BAD)
def test_load_all_can_go_on_after_a_bad_game(path, fault):
    path.write_text(
        "".join(f'[Round "{n}"]\n{t}\n' for n, t in enumerate([TURN, BAD[fault], TURN]))
    )
    errors = []
    games = load_all(path, on_error=errors.append)
    assert [game.tags["Round"] for game in games] == ["0", "2"]
    assert [(error.path, error.line) for error in errors] == [(str(path), 4)]
    games = load_all(path)
    assert next(games).tags["Round"] == "0"
    with pytest.raises(RecordError):
        next(games)


def test_load_all_reads_only_as_far_as_it_is_asked(path):
    path.write_text(f"{TURN} *\n" * 20_000)
    games = load_all(path, on_error=print)
    next(games)
    os.truncate(path, 0)
    assert 0 < sum(1 for _ in games) < 2_000


def nested(depth):
    game = Game("a1:* b1:* c1:* / a6:* b6:* c6:* / dark move")
    node = game.root
    for n in range(depth):
        main, aside = [
            ("a1-a2", "c1-d1"),
            ("a6-a5", "c6-d6"),
            ("a1-a2", "d1-c1"),
            ("a6-a5", "d6-c6"),
        ][n % 4]
        node.play(main)
        node = node.play(aside)
    return game


def test_nesting_up_to_the_limit():
    assert loads(nested(MAX_NESTING).dumps()) == nested(MAX_NESTING)
    with pytest.raises(ValueError, match="not written: a record's variations nest"):
        nested(MAX_NESTING + 1).dumps()


def test_input_past_a_limit_is_refused(path):
    with pytest.raises(RecordError, match="nest at most 1,000"):
        loads(TURN + " (1. d1-d2" * 100_000)
    with pytest.raises(RecordError, match="at most 1,000 tags"):
        loads("".join(f'[Tag{n} "x"]\n' for n in range(MAX_TAGS + 1)))
    path.write_text(" " * (MAX_CHARACTERS + 1))
    with pytest.raises(RecordError, match="at most 20,000,000 characters"):
        load(path)


def test_thousands_of_variations_of_one_turn():
    turns = list(islice(Position().legal_turns(), 5_000))
    game = loads(f"{turns[0]} " + " ".join(f"({turn})" for turn in turns))
    assert [node.turn for node in game.copy().root.children] == turns


def test_games_with_no_tags_are_parted_by_their_results(path):
    path.write_text(f"{TURN} oops 1-0\n{TURN} 0-1\n{TURN} oops\n{TURN}\n*\n{TURN} 1-0\n")
    errors = []
    assert [game.result for game in load_all(path, on_error=errors.append)] == ["0-1", "1-0"]
    assert [error.line for error in errors] == [1, 3]
