import pickle
import sys
import threading
from base64 import b64decode
from functools import cache
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import eigen_widget as ew
from eigen_widget.analysis import search_tree
from eigen_widget.analysis.search_nodes import turn_between
from eigen_widget.analysis.search_tree import SearchTree

from ..support import positions
from .searches import TRAP, Textbook, alpha_beta, candidates, monte_carlo, negamax

DARK, LIGHT = ew.Side.DARK, ew.Side.LIGHT


def test_minimax_is_recorded_whole_and_in_order():
    with SearchTree(str(TRAP)).watching(negamax) as tree:
        value = negamax(TRAP, DARK, 2)
    expected = [TRAP]
    for first in map(TRAP.play, candidates(TRAP)):
        expected += [first, *map(first.play, candidates(first))]
    rows = tree.rows()
    assert [row["position"] for row in rows] == list(map(str, expected))
    assert (rows[0]["value"], tree.cutoffs, tree.scoring) == (value, 0, "negamax")
    for row in rows[1:]:
        assert expected[row["parent"]].play(row["turn"]) == expected[row["node"]]
    assert "negamax" not in repr(ew.draw(tree)), "a root maximiser's values would be the same"
    assert sys.getprofile() is None
    assert pickle.loads(pickle.dumps(tree)).rows() == rows


@pytest.mark.parametrize("start", [TRAP, ew.Position()])
def test_the_cutoffs_are_those_that_the_search_made(start):
    made = []
    with SearchTree(start).watching(alpha_beta) as tree:
        alpha_beta(start, DARK, 3, log=made)
    assert made
    assert sorted(r["position"] for r in tree.rows() if r["cutoff"]) == sorted(p for p, _ in made)
    with tree.watching(alpha_beta, turns=candidates):
        alpha_beta(start, DARK, 3)
    found = [(row["position"], row["skipped"]) for row in tree.rows() if row["cutoff"]]
    assert sorted(found) == sorted(cut for cut in made if cut[1])


@pytest.mark.parametrize("start", [TRAP, ew.Position()])
@pytest.mark.parametrize(("side", "scoring"), [(DARK, "root maximises"), (LIGHT, "root minimises")])
def test_a_textbooks_pair_of_functions(start, side, scoring):
    search = Textbook(side)
    with SearchTree(start).watching(search.max_value, search.min_value) as tree:
        turn, value = (search.max_value if side is DARK else search.min_value)(start, 3)
    root = tree.nodes[0]
    assert (tree.scoring, root.value) == (scoring, value)
    assert root.best_child(tree.scoring).position == start.play(turn)
    assert sorted(row["position"] for row in tree.rows() if row["cutoff"]) == sorted(search.log)


def test_a_player_that_chooses_at_the_root_by_itself():
    with SearchTree(TRAP).watching(negamax) as tree:
        values = [-negamax(TRAP.play(turn), LIGHT, 1) for turn in candidates(TRAP)]
    assert [-child.value for child in tree.nodes[0].children] == values
    assert tree.nodes[0].value == max(values)


def test_iterative_deepening_keeps_the_last_search():
    with SearchTree(TRAP).watching(negamax) as tree:
        negamax(TRAP, DARK, 2)
        negamax(TRAP, DARK, 1)
    assert len(tree) == 1 + len(list(candidates(TRAP)))


def test_values_that_follow_no_rule_get_no_claim():
    def mean(position, depth):
        below = [mean(position.play(t), depth - 1) for t in candidates(position)] if depth else []
        return sum(below) / len(below) if below else sum(map(ord, str(position))) % 17

    with SearchTree(TRAP).watching(mean) as tree:
        mean(TRAP, 2)
    assert (tree.scoring, tree.nodes[0].best_child(tree.scoring)) == ("unknown", None)


def test_a_search_that_fails_leaves_what_it_did():
    def failing(position, depth):
        if not depth:
            raise KeyboardInterrupt
        return max(-failing(position.play(turn), depth - 1) for turn in candidates(position))

    tree = SearchTree(TRAP)
    with pytest.raises(KeyboardInterrupt), tree.watching(failing):
        failing(TRAP, 2)
    assert [row["value"] for row in tree.rows()] == [None] * 3
    assert sys.getprofile() is None


def test_another_threads_calls_are_not_recorded():
    with SearchTree(TRAP).watching(negamax) as tree:
        negamax(TRAP, DARK, 0)
        other = threading.Thread(target=negamax, args=(ew.Position(), DARK, 1))
        other.start()
        other.join()
    assert len(tree) == 1


def test_past_its_limit_the_search_goes_on_and_the_tree_says_so(monkeypatch):
    monkeypatch.setattr(search_tree, "MAX_NODES", 10)
    with SearchTree(TRAP).watching(negamax, turns=candidates) as tree:
        value = negamax(TRAP, DARK, 2)
    assert (len(tree), tree.truncated, tree.cutoffs) == (10, True, 0)
    assert tree.nodes[0].value == value == negamax(TRAP, DARK, 2)
    assert "The record is full" in repr(ew.draw(tree))


def test_monte_carlo_counts_are_the_searchs_own():
    tree = SearchTree(TRAP)
    root = monte_carlo(tree, 120)

    def own(node):
        return node.position, node.visits, [own(child) for child in node.children]

    assert own(tree.nodes[0]) == own(root)
    assert [child.value for child in tree.nodes[0].children] == pytest.approx(
        [child.wins / child.visits for child in root.children]
    )


def test_a_path_is_turns_or_positions():
    tree, first, second = SearchTree(ew.Position()), "c1-c2 c2:NE d1:NN", "d6-d5 d5:SW d5:SE"
    tree.visit(first, "Dark")
    tree.visit([first.split(), ew.Turn(second)], LIGHT)
    tree.visit([ew.Position(), ew.Position().play(first)], None)
    tree.visit([], 0.5)
    assert [(row["visits"], row["value"]) for row in tree.rows()] == [(4, 0.5), (3, 0.5), (1, 0)]


@pytest.mark.parametrize(
    ("path", "result", "message"),
    [
        (["c1-c2 c2:NE d1:NN", "a1-a2"], 1, "dark"),
        ([TRAP], 1, "starts at the tree's position"),
        ("c1-c2", "draw!", "a playout's result"),
        ("c1-c2", float("nan"), "a playout's result"),
        (3, 1, "a path is a turn"),
    ],
)
def test_a_bad_playout_changes_nothing(path, result, message):
    tree = SearchTree(ew.Position())
    with pytest.raises((ValueError, TypeError), match=message):
        tree.visit(path, result)
    assert (len(tree), tree.playouts) == (1, [])


def test_mistakes_in_watching_are_named():
    cached = cache(lambda position: 0)
    cached(TRAP)
    for functions, call, message in [
        ((), None, "name the function"),
        ((3,), None, "a Python function"),
        ((candidates,), None, "candidates yields"),
        ((negamax,), lambda: negamax(ew.Position(), DARK, 1), "but the search starts at a1:N b1"),
        ((negamax,), lambda: negamax(str(TRAP), DARK, 1), "negamax was called with no Position"),
        ((cached,), lambda: cached(TRAP), "nothing was recorded.*cache"),
    ]:
        watch = SearchTree(TRAP).watching(*functions)
        with pytest.raises((ValueError, TypeError), match=message), watch:
            call()
        assert sys.getprofile() is None


@given(positions, st.randoms(use_true_random=False), st.integers(1, 3))
def test_the_turn_between_two_positions_is_found(position, dice, length):
    after = position
    for _ in range(length):
        if not after.winner and after.side is position.side:
            after = after.play(dice.choice(after.legal_actions()))
    turn = turn_between(position, after)
    assert position.play(turn or []) == after


def test_a_saved_notebook_has_a_picture_and_the_tree_in_words():
    with SearchTree(TRAP).watching(alpha_beta, turns=candidates) as tree:
        alpha_beta(TRAP, DARK, 2)
    data, _ = tree._repr_mimebundle_()
    assert set(data) == {"image/png", "text/plain", "text/html"}
    assert f"{len(tree)} positions searched, {tree.cutoffs} cut-offs" in data["text/plain"]
    image = Image.open(BytesIO(b64decode(data["image/png"]))).convert("RGBA")
    assert max(image.getcolors())[1] == (255, 255, 255, 255)
    assert "c2xd4" in data["text/plain"]
    assert "Nothing is recorded" in SearchTree(TRAP)._repr_mimebundle_()[0]["text/plain"]
