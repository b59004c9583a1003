import pickle
import subprocess
import sys
from base64 import b64decode
from xml.etree import ElementTree

import pytest

import eigen_widget as ew
from tests.analysis.samples import FORK, NODES, ODD_POSITIONS, club_game, club_review

HOSTILE = '<script>alert("x")</script> & co'
OF_A_POSITION = {
    "threats": ew.threats,
    "race": ew.race,
    "pegs": lambda p: ew.peg_values(p, nodes=NODES),
    "review": lambda p: ew.review(p, nodes=NODES),
    "story": lambda p: ew.piece_story(p, "a1"),
    "summary": ew.summarize,
    "analysis": lambda p: ew.analyze(p, nodes=NODES, lines=3),
    "solution": ew.solve,
}
OTHERS = {
    "long review": club_review,
    "long story": lambda: ew.piece_story(club_game(), "b1"),
    "no games": lambda: ew.summarize([]),
    "match": lambda: ew.match("greedy", "random", games=2, names=[HOSTILE, "b"]),
    "forfeits": lambda: ew.match(lambda position: HOSTILE, "random", games=2),
    "tournament": lambda: ew.tournament({HOSTILE: "greedy", "b": "random", "c": 1}, games=2),
}


def written(result):
    """The words in a result's picture, which must be well-formed and hold no script."""
    root = ElementTree.fromstring(ew.draw(result).svg())
    assert not [node for node in root.iter() if node.tag.endswith("script")]
    return " ".join(node.text or "" for node in root.iter() if node.tag.endswith("}text"))


@pytest.mark.parametrize("name", [*OF_A_POSITION, *OTHERS])
def test_a_result_shows_itself_pickles_and_gives_rows(name):
    result = OTHERS[name]() if name in OTHERS else OF_A_POSITION[name](FORK)
    data, metadata = result._repr_mimebundle_()
    assert b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert data["text/plain"].splitlines()[0][:20] in written(result)
    assert metadata["image/png"]["width"] <= 860
    assert pickle.loads(pickle.dumps(result)).rows() == result.rows()
    assert len(result.to_pandas()) == len(result.rows())


@pytest.mark.parametrize("name", OF_A_POSITION)
def test_odd_positions_are_drawn(name):
    for text in ODD_POSITIONS:
        assert written(OF_A_POSITION[name](text))


def test_a_review_shows_its_findings_and_its_players_names_as_text():
    game = club_game()
    game.tags["Dark"] = HOSTILE
    found = ew.Review(game, club_review().evaluations)
    words = written(found)
    assert HOSTILE in words
    assert f"{found.accuracy['light']:.0%}" in words
    worst = max(found.mistakes, key=lambda turn: turn.loss)
    assert str(worst.best) in words
    assert str(worst.best) in written(worst)


def test_a_proven_line_is_numbered_as_a_record_is():
    solution = ew.solve("a2:- a1:N / a6:S c6:S f6:S / light move")
    assert f"1... {solution.line[0]}" in written(solution)
    assert "2. a1xa2" in written(solution)


def test_an_interrupted_review_says_so():
    assert "stopped with 4 reviewed" in written(
        ew.Review(club_game(), club_review().evaluations[:5])
    )
    assert "No turn was reviewed" in written(ew.Review(club_game(), ()))


def test_a_problem_does_not_give_its_answer_away():
    problem = ew.puzzles()[0]
    assert "to play and win" in written(problem)
    assert str(problem.solution[0].move) not in ew.draw(problem).svg()


def test_only_what_has_a_picture_is_drawn():
    with pytest.raises(TypeError, match="a result to draw, not 3"):
        ew.draw(3)


def test_results_that_need_no_search_load_no_numba_and_a_position_no_analysis():
    code = """
import sys, eigen_widget as ew
ew.Position()._repr_mimebundle_()
assert "eigen_widget.analysis" not in sys.modules
ew.threats(ew.Position())._repr_mimebundle_(), ew.worksheet(ew.puzzles()[:2])
assert not {"numba", "numpy", "pandas"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
