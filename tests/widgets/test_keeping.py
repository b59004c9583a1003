"""`Board(path=…)`: the file follows the game, and nothing that was in it is lost."""

import errno
import gc
import os
import subprocess
import sys
import time
import weakref
from threading import Event

import pytest

import eigen_widget as ew

from .page import Page, eventually

FIRST, REPLY = "c1-c2 c2:NE d1:NN", "c6-c5 c5:SW d6:SS"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.eigen"


@pytest.fixture
def board(path):
    boards = []
    yield lambda *args, **more: boards.append(ew.Board(*args, path=path, **more)) or boards[-1]
    for each in boards:
        each.close()


def turns(source):
    game = source if isinstance(source, ew.Game) else ew.load(source)
    return [str(node.turn) for node in game.main_line()]


def played(*some):
    game = ew.Game()
    for turn in some:
        game.play(turn)
    return game


def files_beside(path):
    return [file.name for file in path.parent.iterdir()]


def notice(board):
    return (Page(board).state["notice"] or {"text": ""})["text"]


def test_every_kind_of_change_is_written_unasked(board, path):
    b = board()
    for change in (
        lambda: Page(b).click(FIRST, "c6-c5"),
        lambda: b.game.tags.update(Dark="Åsa"),
        lambda: b.game.root.play("a1-a2"),
        lambda: setattr(b.game.end, "comment", "so far"),
        b.undo,
    ):
        before = path.read_bytes()
        change()
        eventually(lambda: path.read_bytes() == b.game.dumps().encode() != before)  # noqa: B023
    assert Page(b).state["file"] == str(path)
    assert files_beside(path) == [path.name]


def test_the_same_call_goes_on_though_the_old_board_had_yet_to_write(board, path):
    board().play(f"{FIRST} c6-c5")
    b = board()
    assert (turns(b.game), b.position) == ([FIRST, "c6-c5"], b.game.position)
    b.ply = 0
    Page(b).click("a1-a2")
    b.close()
    assert turns(path) == ["a1-a2"]
    assert files_beside(path) == [path.name]


def test_the_old_boards_computer_does_not_play_on_into_the_file(board, path):
    may_answer = Event()
    old = board(light=lambda position: may_answer.wait(60) and REPLY, pace=0)
    old.play(FIRST)
    new = board()
    may_answer.set()
    assert old.wait(60)
    new.play("a6-a5")
    old.close(), new.close()
    assert turns(path) == [FIRST, "a6-a5"]
    assert files_beside(path) == [path.name]


def test_two_boards_played_on_one_file_lose_neither_game(board, path):
    one, other = board(), board()
    one.play(FIRST)
    one.close()
    other.play("a1-a2")
    other.close()
    assert (turns(path), turns(path.with_name("club.copy-1.eigen"))) == ([FIRST], ["a1-a2"])


def test_a_game_that_is_given_starts_the_file_and_never_replaces_it(board, path):
    game = played(FIRST)
    first = board(game)
    assert turns(path) == [FIRST]
    first.play(REPLY)
    again = board(game)
    assert again.game is game
    again.play("a1-a2")
    other = board(played("b1-b2").end)
    assert turns(other.game) == turns(path) == [FIRST, REPLY, "a1-a2"]
    assert "not the one given" in notice(other)
    assert files_beside(path) == [path.name]


@pytest.mark.parametrize("blank", ["", "\n", ew.Game().dumps()])
def test_a_file_with_nothing_in_it_takes_the_game(board, path, blank):
    path.write_text(blank)
    board(played(FIRST))
    assert turns(path) == [FIRST]


def test_a_file_is_not_rewritten_by_being_read(board, path):
    typed = f"1.   {FIRST}\r\n".encode("utf-16")
    path.write_bytes(typed)
    b = board()
    b.ply, b.flipped = 0, True
    b.close()
    assert path.read_bytes() == typed


def test_a_file_that_does_not_read_is_left_alone(board, path):
    path.write_text(f"1. {FIRST}\n1... c6-c1")
    with pytest.raises(ew.RecordError, match=r"club\.eigen, line 2"):
        board(played(FIRST))
    assert path.read_text() == f"1. {FIRST}\n1... c6-c1"


@pytest.mark.parametrize("theirs", [f"1. {FIRST} {{theirs}}", "not a record", ""])
def test_a_file_that_someone_changed_is_left_and_the_game_goes_beside_it(board, path, theirs):
    path.with_name("club.copy-1.eigen").write_text("taken")
    b = board(played(FIRST))
    path.write_text(theirs)
    page = Page(b)
    page.click("c6-c5")
    eventually(lambda: "club.copy-2.eigen" in notice(b))
    page.click("c5:SW d6:SS")
    assert "left as it is" in notice(b)
    b.close()
    assert (path.read_text(), path.with_name("club.copy-1.eigen").read_text()) == (theirs, "taken")
    assert turns(page.state["file"]) == [FIRST, REPLY]


def test_a_change_made_while_the_board_writes_is_not_overwritten(board, path, monkeypatch):
    b = board()
    monkeypatch.setattr(os, "fsync", lambda _: path.write_text("theirs"))
    b.play(FIRST)
    b.close()
    assert (path.read_text(), turns(path.with_name("club.copy-1.eigen"))) == ("theirs", [FIRST])


def test_saving_the_same_game_there_or_deleting_the_file_is_no_conflict(board, path):
    b = board()
    b.play(FIRST)
    b.game.save(path)
    board().close()
    path.unlink()
    b.play(REPLY)
    b.close()
    assert (turns(path), files_beside(path)) == ([FIRST, REPLY], [path.name])


def test_a_game_that_leaves_the_board_goes_to_the_earlier_games_once(board, path):
    b, earlier = board(), path.with_name("club.earlier.eigen")
    page = Page(b)
    page.click(FIRST)
    page.send("new")
    eventually(lambda: earlier.name in notice(b))
    b.undo()
    eventually(lambda: turns(path) == [FIRST])
    page.send("open", text="1. a1-a2")
    b.game = played("b1-b2")
    b.close()
    assert [turns(game) for game in ew.load_all(earlier)] == [[FIRST], ["a1-a2"]]
    assert turns(path) == ["b1-b2"]


def test_a_game_stays_in_the_file_while_it_cannot_be_set_aside(board, path):
    b, earlier = board(played(FIRST)), path.with_name("club.earlier.eigen")
    earlier.mkdir()
    b.game = played("a1-a2")
    eventually(lambda: "could not be written" in notice(b))
    assert turns(path) == [FIRST]
    earlier.rmdir()
    eventually(lambda: turns(path) == ["a1-a2"])
    assert turns(earlier) == [FIRST]


def test_a_study_is_kept_whole_and_turning_its_pages_sets_nothing_aside(board, path):
    page = Page(board(ew.Study([played(FIRST)])))
    page.send("addchapter", fromHere=False)
    page.click("a1-a2")
    page.send("editchapter", index=1, title="Second")
    page.send("chapter", index=0)
    study = board(ew.Study([played(FIRST)])).study
    assert ([turns(game) for game in study.games], study[1].title) == (
        [[FIRST], ["a1-a2"]],
        "Second",
    )
    assert files_beside(path) == [path.name]


def test_a_game_that_does_not_read_stays_in_the_file_however_often_the_cell_is_run(board, path):
    path.write_text(f"1. {FIRST} *\n\nMend me\n1. c1-c6 *\n")
    for action in REPLY.split():
        board().game.play(action)
    assert turns(board().game) == [FIRST, REPLY]
    assert path.read_text().count("Mend me\n1. c1-c6 *\n") == 1
    assert files_beside(path) == [path.name]


@pytest.mark.parametrize("count", [1, 3])
def test_prose_stays_above_its_game(board, path, count):
    prose = [f"# Round {n}\n-----\n\n> Some more words.\n" for n in range(count)]
    games = [f'[Round "{n}"]\n1. {FIRST} *\n' for n in range(count)]
    path.write_text("\n".join(map(str.__add__, prose, games)) + "```\n")
    b = board()
    b.game.play(REPLY)
    if b.study:
        b.study.move(0, 2)
    board().game.tags["Dark"] = "Ann"
    board().close()
    text = path.read_text()
    assert [text.count(f'{words}[Round "{n}"]') for n, words in enumerate(prose)] == [1] * count
    assert text.endswith("```\n")
    assert turns(list(ew.load_all(path))[-1]) == [FIRST, REPLY]
    assert files_beside(path) == [path.name]


def test_prose_outlasts_a_new_game(board, path):
    path.write_text(f'Club night\n[Round "1"]\n1. {FIRST} *\n')
    board().new_game()
    board().close()
    assert path.read_text() == f"Club night\n{ew.Game().dumps()}"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("club.csv", f"Turn,Dark,Light\n1,{FIRST},\n"),
        ("club.txt", f"[18:03] Ann: 1. {FIRST}\n"),
        ("club.eigen", f'1  [Dark "Ann"]\n2  1. {FIRST}\n'),
    ],
)
def test_a_file_in_another_form_is_left_and_play_goes_on_in_one_copy(tmp_path, name, text):
    path = tmp_path / name
    path.write_text(text)
    for action in REPLY.split():
        b = ew.Board(path=path)
        b.play(action)
        b.close()
    b = ew.Board(path=path)
    assert (turns(b.game), path.read_text()) == ([FIRST, REPLY], text)
    assert "club.copy-1." in notice(b)
    b.close()
    assert len(files_beside(path)) == 2


def test_a_file_in_an_older_encoding_is_never_garbled(board, path):
    data = f'Клуб\n[Dark "Иван"]\n1. {FIRST}'.encode("cp1251")
    path.write_bytes(data)
    with pytest.raises(ew.RecordError, match="encoding="):
        board(ew.load(path, encoding="cp1251"))
    assert path.read_bytes() == data
    for action in REPLY.split():
        board(encoding="cp1251").play(action)
    b = board()
    assert (turns(b.game), b.game.tags["Dark"]) == ([FIRST, REPLY], "Иван")
    assert path.read_text(encoding="utf-8-sig").startswith("Клуб\n")


@pytest.mark.parametrize(
    "meddle",
    [
        lambda b, path: b.game.save(path),
        lambda b, path: b.game.save(path, overwrite=True),
        lambda b, path: b.game.copy().save(path),
        lambda b, path: path.write_text(path.read_text() + "\n"),
        lambda b, path: path.write_text(path.read_text(), encoding="utf-16", newline="\r\n"),
    ],
    ids=["save", "overwrite", "a copy", "a newline", "Notepad"],
)
def test_a_change_that_leaves_the_games_as_they_were_is_no_conflict(board, path, meddle):
    b = board()
    b.play(FIRST)
    eventually(lambda: turns(path) == [FIRST])
    meddle(b, path)
    b.play(REPLY)
    assert turns(board().game) == turns(path) == [FIRST, REPLY]
    assert files_beside(path) == [path.name]


def test_after_a_conflict_the_cell_opens_what_was_written_last_and_names_the_other(board, path):
    b = board(played(FIRST))
    path.write_text(f"1. {FIRST} {{theirs}}")
    b.play(REPLY)
    again = board()
    assert (turns(again.game), Page(again).state["file"][-17:]) == (
        [FIRST, REPLY],
        "club.copy-1.eigen",
    )
    again.play("a1-a2")
    again.close()
    assert len(files_beside(path)) == 2
    os.utime(path, (time.time() + 5,) * 2)
    last = board()
    assert (last.game.end.comment, "club.copy-1.eigen" in notice(last)) == ("theirs", True)


def test_a_full_disk_does_not_tear_the_earlier_games(board, path, monkeypatch):
    def half_written(descriptor):
        os.ftruncate(descriptor, os.fstat(descriptor).st_size - 9)
        raise OSError(errno.ENOSPC, "No space left on device")

    b, earlier = board(played(FIRST)), path.with_name("club.earlier.eigen")
    b.game = played("a1-a2")
    eventually(earlier.exists)
    eventually(lambda: earlier.name in notice(b))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", half_written)
        b.new_game()
        eventually(lambda: "No space" in notice(b))
        assert turns(earlier) == [FIRST]
    b.close()
    assert [turns(game) for game in ew.load_all(earlier)] == [[FIRST], ["a1-a2"]]


def test_what_is_opened_in_a_study_becomes_a_chapter(board, path):
    b = board(ew.Study([played(FIRST), played("f1-f2")]))
    page = Page(b)
    page.send("open", text="1. a1-a2")
    recent = {"actions": "", "dark": None, "light": 3, "flipped": False}
    for _ in range(2):
        page.send("continue", record="1. b1-b2", **recent)
    page.send("open", text='[Chapter "C"] 1. c1-c2 *\n1. d1-d2 *')
    assert (b.study[3].title, turns(b.game)) == ("C", ["c1-c2"])
    b.close()
    firsts = [turns(game)[0] for game in ew.load_all(path)]
    assert firsts == [FIRST, "a1-a2", "b1-b2", "c1-c2", "d1-d2", "f1-f2"]
    assert files_beside(path) == [path.name]


def test_a_full_disk_is_shown_until_the_game_gets_there(board, path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    b = board(played(FIRST))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        b.play(REPLY)
        eventually(lambda: f"written to {path}: No space left on device." in notice(b))
        assert turns(path) == [FIRST]
    eventually(lambda: not notice(b))
    assert turns(path) == [FIRST, REPLY]


def test_closing_says_what_could_not_be_written(tmp_path):
    (tmp_path / "usb").mkdir()
    b = ew.Board(path=tmp_path / "usb" / "club.eigen")
    (tmp_path / "usb").rename(tmp_path / "ejected")
    b.play(FIRST)
    with pytest.warns(RuntimeWarning, match="its folder does not exist"):
        b.close()


def test_a_place_that_cannot_keep_a_game_is_refused_at_once(board, path, monkeypatch):
    with pytest.raises(FileNotFoundError, match=r"folder does not exist.*club"):
        ew.Board(path=path.parent / "missing" / path.name)
    with pytest.raises(OSError, match="not a file"):
        ew.Board(path=path.parent)
    with pytest.raises(TypeError, match="a file's name"):
        ew.Board(path=True)
    with pytest.raises(ValueError, match="level"):
        board(light=99)
    assert not files_beside(path)
    path.write_text(f"1. {FIRST}")
    # Permissions do not bind root, which runs some of these tests.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(PermissionError, match="read-only"):
        board()


def test_the_last_change_is_written_at_exit_wherever_the_program_has_gone(path):
    program = (
        "import os, eigen_widget as ew\n"
        f"b = ew.Board(path={path.name!r}); os.chdir('..'); b.play({FIRST!r})"
    )
    subprocess.run([sys.executable, "-c", program], cwd=path.parent, check=True)
    assert turns(path) == [FIRST]


def test_a_closed_board_and_its_game_are_freed(path):
    b = ew.Board(path=path, light=1, pace=0)
    b.play(FIRST)
    Page(b).deliver("output")
    references = [weakref.ref(b), weakref.ref(b.game)]
    b.close()
    del b
    eventually(lambda: gc.collect() >= 0 and not any(each() for each in references))
