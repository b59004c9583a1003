"""What a release stored opens whole. `snapshot.py` wrote these files, which never change."""

import pickle
import shutil

import pytest

import eigen_widget as ew

from ..support import DATA

FOLDER = DATA / "released-6f175d2"


def unpickled(name):
    """As a user's own program would: the package itself reads no pickle."""
    return pickle.loads((FOLDER / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", ["stored-review", "annotated-review", "resigned"])
def test_a_record_is_written_back_as_it_came(name):
    path = FOLDER / f"{name}.eigen"
    assert ew.load(path).dumps() == path.read_text(encoding="utf-8")


def test_a_stored_review_is_whole():
    game, review = ew.load(FOLDER / "stored-review.eigen"), unpickled("review")
    stored = [node.evaluation for node in game.main_line()]
    assert [e.judgement for e in stored] == [turn.judgement for turn in review.turns]
    assert any(e.judgement for e in stored)
    for evaluation, turn in zip(stored, review.turns, strict=True):
        assert evaluation.move_loss + evaluation.peg_loss == pytest.approx(turn.loss, abs=0.002)


def test_pickled_games_and_their_parts():
    game = unpickled("annotated")
    assert game == ew.load(FOLDER / "annotated-review.eigen")
    resigned = unpickled("resigned")
    assert resigned == ew.load(FOLDER / "resigned.eigen")
    assert resigned.result == "1-0"
    assert unpickled("node").position == unpickled("position") == game.main_line()[3].position
    assert unpickled("turn") == game.turns[0]


@pytest.mark.parametrize(
    "name", ["review", "analysis", "solution", "match", "tournament", "summary", "problem"]
)
def test_a_pickled_result_shows_itself(name):
    value = unpickled(name)
    assert type(value).__name__.lower().startswith(name)
    assert repr(value)
    assert value._repr_mimebundle_()


def test_pickled_results_and_players_still_work():
    assert unpickled("solution").win_in == 2
    match = unpickled("match")
    assert list(match.games) == list(ew.load_all(FOLDER / "match.eigen"))
    assert match.interval[0] < match.score <= match.interval[1]
    for name in ("level", "engine"):
        assert ew.Position().play(unpickled(name)(ew.Position())).side == "light"


def test_a_match_file_resumes(tmp_path):
    path = shutil.copy(FOLDER / "match.eigen", tmp_path)
    before = list(ew.load_all(path))
    match = ew.match("greedy", "random", games=8, seed=1, path=path)
    assert list(match.games)[:6] == before
    assert len(list(ew.load_all(path))) == 8


def test_a_tournament_file_resumes(tmp_path):
    path = shutil.copy(FOLDER / "tournament.eigen", tmp_path)
    before = list(ew.load_all(path))
    ew.tournament(["greedy", "random", 1], games=2, seed=1, path=path)
    assert list(ew.load_all(path)) == before


def test_a_functions_match_file_resumes_and_knows_it_from_then_on(tmp_path):
    def first_turn(position):
        return next(position.legal_turns())

    path = shutil.copy(DATA / "released-397e479" / "function-match.eigen", tmp_path)
    before = list(ew.load_all(path))
    with pytest.warns(UserWarning, match="4 games whose players are known only by name"):
        assert list(ew.match(first_turn, "greedy", 6, seed=1, path=path).games)[:4] == before
    with pytest.warns(UserWarning, match="by name"), pytest.raises(ValueError, match="changed"):
        ew.match(
            lambda p: ew.random_player(p),
            "greedy",
            6,
            seed=1,
            path=path,
            names=("first_turn", "Greedy"),
        )


def test_a_class_tournament_resumes_without_the_wins_of_those_who_did_not_load(tmp_path):
    path = shutil.copy(DATA / "released-397e479" / "class-tournament.eigen", tmp_path)
    before = list(ew.load_all(path))
    ann = "import eigen_widget as ew\nplayer = ew.greedy_player"
    for name, source in {"ann": ann, "bob": "1 / 0", "cy": "1 / 0"}.items():
        (tmp_path / f"{name}.py").write_text(source)
    with pytest.warns(UserWarning, match="known only by name"):
        t = ew.tournament(ew.load_players(tmp_path, seconds_to_load=120), games=2, path=path)
    assert [standing.wins for standing in t.standings] == [4, 0, 0]
    assert list(ew.load_all(path)) == before


def test_a_stored_summary_gains_a_score():
    summary = pickle.loads((DATA / "released-397e479" / "repeated-summary.pickle").read_bytes())
    assert (summary.distinct, summary.score) == (8, 0.5)
    assert summary._repr_mimebundle_()
