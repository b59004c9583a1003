import pytest

import eigen_widget as ew
from tests.analysis.samples import FORK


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
