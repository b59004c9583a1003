from html import escape

import pytest

import eigen_widget as ew
from eigen_widget.analysis.practice import exercises
from tests.analysis.samples import FORK
from tests.support import DATA


def test_the_answers_have_a_page_of_their_own(tmp_path):
    problems = ew.puzzles()[:5]
    ew.worksheet(problems).save(path := tmp_path / "sheet.html")
    *questions, answers = path.read_text(encoding="utf-8").split("<section")[1:]
    assert [page.count("<article>") for page in questions] == [4, 1]
    for problem in problems:
        assert str(problem.solution[0]) in answers
        assert str(problem.solution[0]) not in "".join(questions)
    assert "Answers" not in ew.worksheet(problems, answers=False).html


def test_positions_are_solved_and_titles_stay_text():
    titled = ew.Problem(ew.Position.parse(FORK), 2, title="<b>mine")
    sheet = ew.worksheet([FORK, titled], title="<script>")
    assert [len(problem.solution) for problem in sheet.problems] == [3, 3]
    assert "<script>" not in sheet.html
    assert "&lt;b&gt;mine" in sheet.html
    assert "<script>" in sheet._repr_mimebundle_()[0]["text/plain"]


@pytest.mark.parametrize(
    ("problems", "options", "message"),
    [
        ([], {}, "from 1 to 200"),
        (ew.puzzles() * 9, {}, "from 1 to 200"),
        (FORK, {"per_page": 5}, "one of 1, 2, 4, 6, 9"),
        ([FORK, ew.Position()], {}, "puzzle 2 of the list: this is no puzzle"),
    ],
)
def test_bad_input(problems, options, message):
    with pytest.raises(ValueError, match=message):
        ew.worksheet(problems, **options)


def test_numbers_are_the_shipped_puzzles():
    assert ew.worksheet([1, 2, 3]).problems == tuple(ew.puzzles()[:3])
    assert ew.worksheet(5).problems == (ew.puzzles()[4],)


def test_it_states_the_rules_and_its_answers_give_reasons():
    problems = ew.puzzles(theme="self-capture")[:1] + ew.puzzles(theme="race")[:1]
    _, *questions, answers = ew.worksheet(problems, per_page=1).html.split("<section")
    for page, problem in zip(questions, problems, strict=True):
        assert "capture your own" in page
        assert "the side that captured wins" in page
        assert escape(problem.why.text) in answers
        assert escape(problem.why.text) not in page


def test_mistakes_print_with_the_better_turn_and_the_reason():
    review = ew.review(ew.load(DATA / "records" / "clean.eigen"), nodes=2000, progress=False)
    sheet = ew.worksheet(review)
    questions, answers = sheet.html.split('class="answers"')
    assert sheet.title == "Find the better turn"
    assert [item.position for item in sheet.problems] == [e.position for e in exercises(review)]
    for item in sheet.problems:
        assert escape(item.task) in questions
        assert f"{item.better}</b>" in answers
        assert escape(item.mistake.why.text) in answers
    with pytest.raises(TypeError, match="either puzzles or mistakes"):
        ew.worksheet([1, review])
    with pytest.raises(ValueError, match="found no mistake"):
        ew.worksheet(ew.review(ew.Game(), nodes=100, progress=False))
