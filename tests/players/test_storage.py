import pickle

import pytest

from eigen_widget.players import match, tournament
from eigen_widget.record import load_all
from tests.players.helpers import Fuse, dice
from tests.support import DATA


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.eigen"


def test_an_interrupted_match_resumes_without_playing_anything_twice(path):
    whole = Fuse()
    expected = match(whole, "greedy", games=12)
    part = match(Fuse(50), "greedy", games=12, path=path)
    assert part.games == list(load_all(path))
    rest = Fuse()
    assert match(rest, "greedy", games=12, path=path) == expected
    assert 0 < rest.calls < whole.calls - 30
    assert match(Fuse(0), "greedy", games=12, path=path) == expected
    assert expected.games == list(load_all(path))


def test_a_file_torn_at_any_byte_resumes(path):
    def run():
        return match("random", lambda position: "é", games=2, max_turns=4, path=path)

    expected, data = list(run().games), path.read_bytes()
    for cut in [*range(0, len(data), 7), *range(len(data) - 8, len(data))]:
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
