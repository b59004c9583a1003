import copy
import pickle

import pytest

from eigen_widget.record import Game, RecordError, Study, load_all, loads
from eigen_widget.rules import Position

from .test_files import BAD
from .test_game import FIRST, OTHER, REPLY, played

ENDING = "a1:N c1:N / a2:S f6:S / dark move"


def sample():
    study = Study([played(FIRST, REPLY), Position.parse(ENDING)], title='The "first" study')
    study.rename(0, "c1-c2 or a1-a2?")
    study[1].introduction = "Two against two.\n\nWho wins?"
    study.add(played("a1xa2", start=ENDING), "Your turn", question=True)
    return study


def titles(study):
    return [chapter.title for chapter in study.chapters]


def test_a_study_is_an_ordinary_file_of_games(tmp_path):
    study, path = sample(), tmp_path / "study.eigen"
    study.save(path)
    assert [game.turns for game in load_all(path)] == [game.turns for game in study.games]
    twins = Study.load(path), Study(path), Study(study.dumps()), copy.deepcopy(study)
    for twin in (*twins, pickle.loads(pickle.dumps(study))):
        assert twin == study
        assert not twin.undo()
        assert titles(twin) == ["c1-c2 or a1-a2?", "A position", "Your turn"]
        assert [chapter.question for chapter in twin] == [None, None, "What should dark play?"]
    assert dict(study[0].game.tags) == {"Result": "*"}


def test_a_chapter_is_named_after_its_game():
    study = Study(['[Title "T"] [Dark "Ann"] *', '[Dark "Ann"] *', '[Event "E"] *', FIRST, ENDING])
    assert titles(study) == ["T", "Ann – Light", "E", "A game", "A position"]
    assert titles(Study({"One": FIRST, "Two": ENDING})) == ["One", "Two"]


def test_every_change_can_be_undone_and_redone():
    study = sample().copy()
    states = [study.dumps()]
    for change in (
        lambda: study.add(OTHER, "New", at=1, question="Why?"),
        lambda: study.move("New", -1),
        lambda: study.move(2, 0),
        lambda: study.rename(1, "Renamed"),
        lambda: study.remove(study[2]),
        lambda: setattr(study, "title", ""),
    ):
        change()
        states.append(study.dumps())
    assert titles(study) == ["Your turn", "Renamed", "New"]
    for travel, order in ((study.undo, states[-2::-1]), (study.redo, states[1:])):
        assert [travel() and study.dumps() for _ in order] == order
        assert not travel()


def test_a_refused_change_leaves_nothing():
    study = sample()
    for change, error in (
        (lambda: study.add(FIRST, title=3), TypeError),
        (lambda: study.add("1. c1-c6"), RecordError),
        (lambda: study.add(at=9), IndexError),
        (lambda: study.move(0, 3), IndexError),
        (lambda: study.remove("Nowhere"), KeyError),
        (lambda: study.remove(sample()[0]), KeyError),
        (lambda: Study([3]), TypeError),
    ):
        with pytest.raises(error):
            change()
    assert study == sample()


def test_a_listener_hears_of_the_chapters_and_their_games():
    class Listener:
        count = 0

        def heard(self, study):
            self.count += 1

    study, listener = sample(), Listener()
    study.listen(listener.heard)
    study.move(0, 1)
    study[0].game.tags["Dark"] = "Ann"
    study.undo()
    study.forget(listener.heard)
    study.redo()
    assert listener.count == 3


def test_a_game_that_is_added_twice_is_two_chapters():
    game = Game()
    study = Study([game, game])
    game.play(FIRST)
    assert [chapter.game.end.ply for chapter in study] == [1, 0]


BROKEN = {k: text for k, text in BAD.items() if k != "long"} | {"start": '[Position "nowhere"]'}


@pytest.mark.parametrize("fault", BROKEN)
@pytest.mark.parametrize("is_last", [False, True])
def test_a_bad_game_is_reported_at_its_line_and_never_lost(tmp_path, fault, is_last):
    path, bad = tmp_path / "games.eigen", f'[Round "2"]\n{BROKEN[fault]}'
    rest = "" if is_last else f'\n*\n[Round "3"]\n{OTHER} *\n' * (fault == "start")
    rest = rest or ("" if is_last else f'\n[Round "3"]\n{OTHER} *\n')
    path.write_text(f'[Round "1"]\n{FIRST} 1-0\n{bad}{rest}')
    study = Study.load(path)
    assert [(error.path, error.line) for error in study.errors] == [(str(path), 4)]
    assert [chapter.tags["Round"] for chapter in study] == ["1", "3"][: 2 - is_last]
    study.add(ENDING, "Added")
    study.move(0, -1)
    for _ in range(2):
        study.save(path)
        assert path.read_text().count(bad) == 1
        assert Study.load(path) == study
        study = Study.load(path)


def test_games_that_share_a_line_are_cut_apart():
    study = Study.loads(f"1. {FIRST} 1-0 1. c1-c6 0-1 1. {OTHER} *")
    assert study.dumps() == f"{study[0].game.dumps()}\n1. c1-c6 0-1\n\n{study[1].game.dumps()}"


def test_a_file_with_no_good_game_is_refused():
    with pytest.raises(RecordError, match="too far"):
        Study.loads("1. c1-c6")
    with pytest.raises(RecordError, match="Database holds more"):
        Study.loads(" " * 20_000_001)


def test_a_study_of_one_game_or_of_none():
    assert Study.loads(FIRST).is_one_game
    assert Study.loads(FIRST).dumps() == loads(FIRST).dumps()
    assert not Study([FIRST], title="T").is_one_game
    for empty in (Study(), Study(title="T")):
        assert Study.loads(empty.dumps()) == empty
