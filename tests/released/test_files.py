"""What a release stored opens whole. `snapshot.py` wrote these files, which never change."""

import dataclasses
import pickle
import shutil
import subprocess
import sys

import pytest

import eigen_widget as ew
from eigen_widget.analysis.puzzle_judge import VerdictStatus

from ..support import DATA

FOLDERS = sorted(DATA.glob("released-*"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


def unpickled(folder, name):
    """As a user's own program would: the package itself reads no pickle."""
    return pickle.loads((folder / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", ["stored-review", "annotated-review", "resigned"])
def test_a_record_is_written_back_as_it_came(folder, name):
    path = folder / f"{name}.eigen"
    assert ew.load(path).dumps() == path.read_text(encoding="utf-8")


def test_a_stored_review_is_whole(folder):
    game, review = ew.load(folder / "stored-review.eigen"), unpickled(folder, "review")
    stored = [node.evaluation for node in game.main_line()]
    assert [e.judgement for e in stored] == [turn.judgement for turn in review.turns]
    assert any(e.judgement for e in stored)
    for evaluation, turn in zip(stored, review.turns, strict=True):
        assert evaluation.move_loss + evaluation.peg_loss == pytest.approx(turn.loss, abs=0.002)


def test_pickled_games_and_their_parts(folder):
    game = unpickled(folder, "annotated")
    assert game == ew.load(folder / "annotated-review.eigen")
    resigned = unpickled(folder, "resigned")
    assert resigned == ew.load(folder / "resigned.eigen")
    assert resigned.result == "1-0"
    assert (
        unpickled(folder, "node").position
        == unpickled(folder, "position")
        == game.main_line()[3].position
    )
    assert unpickled(folder, "turn") == game.turns[0]


@pytest.mark.parametrize(
    "path", sorted(DATA.glob("released-*/*.pickle")), ids=lambda p: f"{p.parent.name}-{p.stem}"
)
def test_a_pickled_value_has_all_its_fields_and_shows_itself(path):
    value = unpickled(path.parent, path.stem)
    for field in dataclasses.fields(value) if dataclasses.is_dataclass(value) else ():
        assert hasattr(value, field.name)
    assert repr(value)
    if hasattr(value, "_repr_mimebundle_"):
        assert value._repr_mimebundle_()
    assert type(pickle.loads(pickle.dumps(value))) is type(value)


def test_a_pickle_opens_in_a_program_that_has_imported_nothing():
    program = "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb')).score)"
    command = [sys.executable, "-c", program, FOLDERS[-1] / "match.pickle"]
    assert float(subprocess.check_output(command)) == unpickled(FOLDERS[-1], "match").score


def test_a_study_with_reasons_and_a_question():
    folder = DATA / "released-397e479"
    study = ew.Study.load(folder / "study.eigen")
    assert study.dumps() == (folder / "study.eigen").read_text(encoding="utf-8")
    assert study == unpickled(folder, "study")
    assert (study.title, study[1].question) == ("A study", "What should dark play?")
    assert any(node.evaluation.reasons for node in study[0].game.main_line())


def test_pickled_results_and_players_still_work(folder):
    assert unpickled(folder, "solution").win_in == 2
    match = unpickled(folder, "match")
    assert list(match.games) == list(ew.load_all(folder / "match.eigen"))
    assert match.interval[0] < match.score <= match.interval[1]
    for name in ("level", "engine"):
        assert ew.Position().play(unpickled(folder, name)(ew.Position())).side == "light"


def test_a_match_file_resumes(folder, tmp_path):
    path = shutil.copy(folder / "match.eigen", tmp_path)
    before = list(ew.load_all(path))
    match = ew.match("greedy", "random", games=8, seed=1, path=path)
    assert list(match.games)[:6] == before
    assert len(list(ew.load_all(path))) == 8


def test_a_tournament_file_resumes(folder, tmp_path):
    path = shutil.copy(folder / "tournament.eigen", tmp_path)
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


def test_a_review_whose_figures_were_measured_apart_says_so():
    old, new = (unpickled(DATA / f"released-{name}", "review") for name in ("6f175d2", "397e479"))
    assert (old.is_consistent, new.is_consistent) == (False, True)
    assert "measured its chances" in ew.draw(old).svg()
    assert "measured its chances" not in ew.draw(new).svg()


def test_a_match_without_fingerprints_counts_every_game_as_different():
    match = unpickled(DATA / "released-6f175d2", "match")
    assert (match.fingerprints, match.distinct) == ((), 6)


def test_a_verdicts_status_is_todays_enum(folder):
    assert type(unpickled(folder, "verdict").status) is VerdictStatus
