"""An index that is shared, locked, or under another system's rules still gives the right games."""

import _thread
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from eigen_widget.analysis.database import Database, index
from eigen_widget.rules import Position

from .test_database import GAMES, text_of

OURS, THEIRS = GAMES[:12], GAMES[12:20]


@pytest.fixture
def files(tmp_path):
    for name, games in (("ours.eigen", OURS), ("theirs.eigen", THEIRS)):
        (tmp_path / name).write_text(text_of(games), "utf-8")
    return tmp_path / "ours.eigen", tmp_path / "theirs.eigen"


def holds(db, games):
    starts = sum(game.start == Position() for game in games)
    return (len(db), list(db), db.explore().games) == (len(games), games, starts)


@pytest.mark.parametrize("first_is_file", [False, True])
@pytest.mark.parametrize("second_is_file", [False, True])
def test_two_databases_with_one_index_keep_their_own_games(files, first_is_file, second_is_file):
    shared = files[0].with_name("shared")
    first = Database(files[0] if first_is_file else iter(OURS), index=shared)
    found = first.find()
    second = Database(files[1] if second_is_file else iter(THEIRS), index=shared)
    assert found == OURS
    for _ in range(2):
        assert holds(first, OURS)
        assert holds(second, THEIRS)
        first.rebuild()
    assert (first.index, second.index) == (None, shared)


def test_another_program_may_take_the_index(files):
    shared = files[0].with_name("shared")
    db = Database([files[0], GAMES[30]], index=shared)
    code = "import sys, eigen_widget as ew; ew.Database(sys.argv[1], index=sys.argv[2])"
    subprocess.run([sys.executable, "-c", code, files[1], shared], check=True)
    assert holds(db, [GAMES[30], *OURS])


def test_one_file_in_two_encodings_is_two_sets_of_games(tmp_path):
    (path := tmp_path / "old.eigen").write_bytes('[Dark "Иван"]\n1. c1-c2'.encode("cp1251"))
    both = [Database(path, encoding=encoding) for encoding in ("cp1251", "cp1252")]
    assert [db.find()[0].tags["Dark"] for db in both] == ["Иван", "Èâàí"]


def test_databases_of_the_same_files_share_an_index(files):
    first, second = Database(files[0]), Database(files[0])
    found = first.find()
    second.rebuild()
    assert found == OURS
    files[0].write_text(text_of(THEIRS), "utf-8")
    assert holds(second, THEIRS)
    assert holds(first, THEIRS)
    assert first.index == second.index == files[0].with_suffix(".eigen-index")


def test_a_database_can_be_made_from_one_whose_index_it_takes(files):
    first = Database(files[0])
    assert holds(Database(first.find()[:5], index=first.index), OURS[:5])


def test_given_games_outlast_their_index(tmp_path):
    db = Database(iter(OURS), index=tmp_path / "given.eigen-index")
    for harm in (db.index.unlink, lambda: db.index.write_bytes(b"rubbish" * 999), db.rebuild):
        harm()
        assert holds(db, OURS)
    assert db.index.exists()


def test_a_tags_function_may_ask_the_database(files):
    db = Database(files[0])
    assert db.find(Round=lambda number: int(number) == len(db) - 1) == OURS[-1:]


#: How another program holds the index, and so where the database has to wait.
LOCKS = {
    "to read": ["BEGIN EXCLUSIVE"],
    "to write": ["BEGIN IMMEDIATE"],
    "to commit": ["BEGIN", "SELECT count(*) FROM games"],
}


@pytest.mark.parametrize("lock", LOCKS)
def test_ctrl_c_ends_a_wait_for_a_lock_and_patience_outlasts_one(files, lock, monkeypatch):
    db, code_of, waits = Database(files[0]), index._code, []

    def after_three_waits(act):
        def counting(error):
            waits.append(error)
            if len(waits) % 3 == 0:
                act()
            return code_of(error)

        monkeypatch.setattr(index, "_code", counting)

    games = OURS
    if lock != "to read":
        files[0].write_text(text_of(games := THEIRS), "utf-8")
    with closing(sqlite3.connect(db.index, isolation_level=None)) as other:
        for statement in LOCKS[lock]:
            other.execute(statement).fetchall()
        after_three_waits(_thread.interrupt_main)
        with pytest.raises(KeyboardInterrupt):
            db.explore()
        after_three_waits(other.rollback)
        assert holds(db, games)
    assert len(waits) == 6


@pytest.fixture
def open_files_cannot_be_deleted(monkeypatch):
    """The rule of Windows."""
    unlink = os.unlink

    def refusing(path, **options):
        if any(Path(file.path) == Path(path).resolve() for file in psutil.Process().open_files()):
            raise PermissionError(13, "The file is being used by another process", str(path))
        unlink(path, **options)

    monkeypatch.setattr(os, "unlink", refusing)


@pytest.mark.usefixtures("open_files_cannot_be_deleted")
def test_an_index_can_be_deleted_under_a_database_on_windows(files):
    db = Database(files[0])
    found = db.find()
    db.index.unlink()
    assert found == OURS
    assert db.index.exists()


@pytest.mark.usefixtures("open_files_cannot_be_deleted")
@pytest.mark.parametrize("trouble", ["a rebuild", "another version", "damage"])
def test_an_index_that_a_scanner_holds_open_is_made_again(files, trouble):
    old = Database(files[0])
    if trouble == "another version":
        with closing(sqlite3.connect(old.index)) as newer:
            newer.execute("PRAGMA user_version = 99")
    elif trouble == "damage":
        old.index.write_bytes(b"rubbish" * 999)
    with old.index.open("rb"):
        db = Database(files[0])
        if trouble == "a rebuild":
            db.rebuild()
        assert holds(db, OURS)
    assert holds(old, OURS)
    assert old.index is not None


@pytest.mark.parametrize("has_index", [False, True])
def test_a_folder_that_only_seems_writable_gets_a_temporary_index(files, monkeypatch, has_index):
    if has_index:
        Database(files[0]).close()
        files[0].write_text(text_of(OURS[:9]), "utf-8")
    connect = sqlite3.connect

    def read_only(path, *arguments, **options):
        return connect(path and f"{path.as_uri()}?mode=ro", *arguments, uri=True, **options)

    monkeypatch.setattr(os, "access", lambda *_, **__: True)
    monkeypatch.setattr(sqlite3, "connect", read_only)
    db = Database(files[0])
    assert holds(db, OURS[:9] if has_index else OURS)
    assert db.index is None
    with pytest.raises(OSError, match="cannot keep an index in"):
        Database(files[0], index=files[0].with_suffix(".eigen-index"))


def test_a_database_never_keeps_its_records_from_being_replaced(files):
    """On Windows, `os.replace` fails for as long as any program has the file open."""
    db = Database(files[0])
    assert holds(db, OURS)
    held = {Path(file.path).parent for file in psutil.Process().open_files()}
    assert files[0].parent.resolve() not in held
    files[1].replace(files[0])
    assert holds(db, THEIRS)
