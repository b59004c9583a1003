import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from eigen_widget.matches import MatchError, match, tournament
from eigen_widget.record import load_all
from tests.players.helpers import Fuse, dice
from tests.support import DATA


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.eigen"


def test_an_interrupted_match_resumes_without_playing_anything_twice(path):
    whole, fuse = Fuse(), Fuse(50, once=True)
    expected = match(whole, "greedy", games=12)
    part = match(fuse, "greedy", games=12, path=path)
    assert part.interrupted
    assert part.games == list(load_all(path))
    assert match(fuse, "greedy", games=12, path=path) == expected
    assert 0 < (calls := fuse.calls) - 50 < whole.calls - 30
    assert match(fuse, "greedy", games=12, path=path) == expected
    assert fuse.calls == calls
    assert expected.games == list(load_all(path))


def test_a_file_torn_at_any_byte_resumes(path):
    def run():
        return match("random", lambda position: "é", games=2, max_turns=4, path=path)

    expected, data = list(run().games), path.read_bytes()
    seams = (data.rindex(b"[Event") + 3, len(data))
    for cut in [*range(0, len(data), 11), *(n for end in seams for n in range(end - 9, end))]:
        path.write_bytes(data[:cut] + b"\0" * (cut % 3))
        m = run()
        assert m.games == expected == list(load_all(path)), cut
        assert len(m.forfeits) == 2


def test_a_match_can_be_lengthened_or_read_in_part(path):
    match(dice, "random", games=2, path=path)
    longer = match(dice, "random", games=4, path=path)
    assert longer == match(dice, "random", games=4) == pickle.loads(pickle.dumps(longer))
    assert match(dice, "random", games=1, path=path).games == longer.games[:1]
    assert len(list(load_all(path))) == 4


@pytest.mark.parametrize("change", [{"seed": 1}, {"max_turns": 50}, {"openings": 4}, {"second": 1}])
def test_another_matchs_file_is_refused_and_left_alone(path, change):
    arguments = {"first": "greedy", "second": "random", "games": 2, "path": path}
    match(**arguments)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="not the file of this match"):
        match(**arguments | change)
    assert path.read_bytes() == before


@pytest.mark.parametrize("data", [b"my notes", (DATA / "records" / "clean.eigen").read_bytes()])
def test_any_other_file_is_refused_and_left_alone(path, data):
    path.write_bytes(data)
    with pytest.raises(ValueError, match="line 1 reads"):
        match("greedy", "random", path=path)
    assert path.read_bytes() == data


def test_a_tournament_resumes(path):
    assert tournament([Fuse(30), "random", "greedy"], games=4, path=path).interrupted
    players = [dice, "random", "greedy"]
    assert tournament(players, games=4, path=path) == tournament(players, games=4)


def test_games_that_left_the_file_are_reported(path):
    m = match("greedy", "random", games=2, path=path)
    assert m.games[-1].tags["Round"] == "2"
    path.write_bytes(b"")
    with pytest.raises(ValueError, match="no longer holds round 2"):
        m.games[1]


EDITS = {
    "a note below": lambda text: f"{text.rstrip()}\n{{a note}}\n".encode(),
    "a note beside": lambda text: f"{text.rstrip()} {{a note}}".encode(),
    "a note further down": lambda text: f"{text}\n{{a note}}".encode(),
    "a line of prose": lambda text: f"{text}Good games, a note\n".encode(),
    "a note on top": lambda text: f"{{a note}}\n{text}".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "no last result": lambda text: text.rstrip()[:-3].encode(),
    "a result on the last turn's line": lambda text: text.replace("\n0-1", " 0-1").encode(),
    "a mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_file_that_was_edited_loses_nothing(path, edit):
    match(dice, "random", games=2, path=path)
    path.write_bytes(edited := EDITS[edit](path.read_text()))
    assert not match(dice, "random", games=2, path=path).interrupted
    longer, expected = match(dice, "random", games=4, path=path), match(dice, "random", games=4)
    assert longer.fingerprints == expected.fingerprints
    for games in (longer.games, load_all(path)):
        assert [game.turns for game in games] == [game.turns for game in expected.games]
    assert path.read_bytes().startswith(edited) or edit == "UTF-16"


def test_a_slip_in_the_last_game_is_reported_and_left(path):
    match(dice, "random", games=2, path=path)
    path.write_bytes(before := path.read_bytes().rstrip()[:-3] + b"{never closed\n1-0\n")
    with pytest.raises(ValueError, match=r"left as it is.*never closed"):
        match(dice, "random", games=4, path=path)
    assert path.read_bytes() == before


def test_what_is_left_of_a_torn_game_is_set_aside(path):
    match(dice, "random", games=2, path=path)
    whole = path.read_bytes()
    path.write_bytes(whole[: whole.rindex(b"\n3. ")] + b" {my thought}")
    match(dice, "random", games=2, path=path)
    assert path.read_bytes() == whole
    assert "my thought" in path.with_suffix(".eigen.torn").read_text()


def test_saving_to_the_matchs_own_file_keeps_every_game(path):
    match("greedy", "random", games=10, path=path)
    before = path.read_bytes()
    match("greedy", "random", games=4, path=path).save(path.parent / "." / path.name)
    assert path.read_bytes() == before


def test_the_lock_holds_against_threads_and_processes_after_a_read(path):
    script = f"import eigen_widget as ew; ew.match('random', 'random', path={str(path)!r})"
    errors = []

    def meddler(position):
        if not errors:
            path.read_bytes()
            done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
            with ThreadPoolExecutor(1) as pool:
                second = pool.submit(match, "random", "random", path=path)
                saved = pool.submit(match("random", "random", 1).save, path)
            errors.extend([done.stderr, str(second.exception()), str(saved.exception())])
        return dice(position)

    match(meddler, "random", games=2, path=path)
    assert ["another match is writing" in error for error in errors] == [True] * 3
    assert len(list(load_all(path))) == 2


def test_a_failed_write_keeps_every_finished_game(path):
    resource = pytest.importorskip("resource")
    expected, usual = match("greedy", "random", games=10), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2500, usual[1]))
    try:
        with pytest.raises(MatchError, match="OSError") as caught:
            match("greedy", "random", games=10, path=path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    kept = caught.value.result
    assert 1 < len(kept.games) < 10
    assert kept.games == expected.games[: len(kept.games)]
    kept.save(path)
    assert kept.games == list(load_all(path))
    assert match("greedy", "random", games=10, path=path) == expected
