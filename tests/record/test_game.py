import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from hypothesis import given

from eigen_widget.record import Arrow, Evaluation, Game, Mark, Place, ReviewMark, loads
from eigen_widget.rules import IllegalActionError, Position, parse_action

from ..support import random_actions, seeds

FIRST, REPLY, THIRD = "c1-c2 c2:NE d1:NN", "d6-d5 d5:SW d5:SE", "c2-d3 d3:E d3:W"
OTHER = "a1-a2 a2:E a2:NE"


def played(*turns, start=None):
    game = Game(start)
    game.play(turns)
    return game


def long_game(turns):
    game = Game("a1:* b1:* c1:* / a6:* b6:* c6:* / dark move")
    game.play(["a1-a2", "a6-a5", "a2-a1", "a5-a6"] * (turns // 4))
    return game


def test_actions_gather_into_turns():
    game = played("c1-c2", "c2:NE")
    assert not game.end.is_complete
    game.play("d1:NN d6-d5")
    assert [str(node) for node in game.main_line()] == [f"1. {FIRST}", "1... d6-d5"]
    assert game.position == Position().play(f"{FIRST} d6-d5")


def test_numbers_when_light_starts():
    game = played("a6-a5", "a1-a2", start="a1:* b1:* c1:* / a6:* b6:* c6:* / light move")
    assert [node.number for node in game.main_line()] == ["1...", "2."]


def test_an_illegal_second_peg_applies_nothing():
    game = Game()
    with pytest.raises(IllegalActionError):
        game.play("c1-c2 c2:NE c2:N")
    assert game == Game()
    assert not game.undo()


def test_variations_keep_the_line_and_peg_orders_are_one_node():
    game = played(FIRST, REPLY)
    assert game.root.play("c1-c2 d1:NN c2:NE") is game.root.children[0]
    variation = game.root.play(OTHER)
    assert game.root.children[1] is variation
    assert game.position == Position().play([FIRST, REPLY])


def test_action_by_action_the_other_peg_order_rejoins_its_turn():
    game = played(FIRST, REPLY)
    before, place = game.copy(), Place(game.root, 0)
    for text in ["c1-c2", "d1:NN", "c2:NE"]:
        place = place.play(parse_action(text))
    assert place == (game.root.children[0], 3)
    assert game == before


def test_a_note_on_an_unfinished_turn_survives_the_merge():
    game = played(FIRST)
    game.end.comment = "old"
    draft = game.root.play("c1-c2 d1:NN").annotate(comment="new", marks="c2")
    node = draft.play("c2:NE")
    assert (node.comment, node.marks, game.root.children) == ("old new", (Mark("c2"),), (node,))


def test_promote_and_delete():
    game = played(FIRST)
    outer = game.root.play(OTHER)
    outer.play(REPLY)
    inner = outer.play("a6-a5 a5:E a5:W")
    inner.promote()
    assert outer.children[0] is inner
    assert not inner.is_main_line
    inner.make_main_line()
    assert game.end is inner
    outer.delete()
    assert game == played(FIRST)
    with pytest.raises(ValueError, match="no longer in its game"):
        inner.comment = "lost?"


def test_a_correction_keeps_what_is_still_legal():
    game = played(FIRST, REPLY, THIRD, "a6-a5 a5:E a5:W")
    game.main_line()[1].annotate(comment="kept", evaluation=Evaluation(0.5))
    before = game.copy()
    report = game.main_line()[0].correct("c1-c2 c2:NW d1:NN")
    assert (report.kept, report.dropped) == (1, 2)
    assert "2. c2-d3 d3:E d3:W (c2 has no peg at NE" in str(report)
    assert (game.end.comment, game.end.evaluation) == ("kept", None)
    game.undo()
    assert game == before
    assert game.main_line()[0].correct("c1-c2 c2:NE a1:E").kept == 3


def test_a_correction_to_an_existing_variation_joins_it():
    game = played(FIRST, REPLY)
    game.root.play([OTHER, "a6-a5 a5:E a5:W"])
    game.main_line()[0].correct(OTHER)
    assert game.turns == played(OTHER, REPLY).turns
    assert [len(node.children) for node in game.nodes()] == [1, 2, 0, 0]


def test_a_correction_keeps_a_resignation_and_leaves_the_glyph():
    game = played(FIRST, REPLY)
    game.main_line()[0].annotate(
        glyph="??", comment="why A blunder.", review_mark=ReviewMark.of("A blunder.", "??")
    )
    game.end.glyph = "!"
    game.resign()
    for ply, turn in ((0, "c1-c2 c2:NW d1:NN"), (1, "d6-d5 d5:W d5:E")):
        report = game.main_line()[ply].correct(turn)
        assert (game.result, game.tags["Termination"]) == ("0-1", "resignation")
        assert (report.node.glyph, game.end.ply, len(list(game.nodes()))) == ("", 2, 3)
        assert game.end.glyph == ("" if ply else "!")
    assert game.main_line()[0].comment == "why"


def test_a_line_that_a_correction_cuts_stays_as_a_variation_with_its_result():
    game = played(FIRST, REPLY, THIRD)
    game.end.comment = "kept"
    game.agree_draw()
    before, old = game.copy(), game.main_line()[0]
    new = old.correct("c1-c2 c2:NW d1:NN").node
    assert (game.root.children, game.end.ply, game.result) == ((new, old), 2, "*")
    new.delete()
    assert game == before


def test_a_result_belongs_to_its_line_however_the_game_is_kept():
    game = played(FIRST, REPLY)
    game.resign()
    game.tags.update(Termination='said "enough" [twice]', Event="after it")
    text, resigned = game.dumps(), game.end
    game.root.play(OTHER).make_main_line()
    assert (game.result, resigned.outcome.result) == ("*", "0-1")
    game.agree_draw()
    for twin in (game.copy(), loads(game.dumps()), pickle.loads(pickle.dumps(game))):
        assert twin == game
        twin.root.children[1].make_main_line()
        assert (twin.result, twin.tags["Termination"]) == ("0-1", 'said "enough" [twice]')
        assert twin.root.children[1].outcome.result == "1/2-1/2"
    resigned.make_main_line()
    game.root.children[1].delete()
    assert game.dumps() == text


def test_places_follow_what_is_there_and_change_nothing():
    game = played(FIRST, REPLY)
    first, move = game.root.children[0], parse_action("c1-c2")
    assert game.root.place.follow(move) == (first, 1)
    assert Place(first, 1).position == Position().play(move)
    assert Place(first, 1).follow(parse_action("a1:E")) is None
    assert Place(first, 1).follow(move) is None
    draft = Place(first, 1).play(parse_action("d1:NN"))
    assert draft.follow(parse_action("c2:NE")) == first.place
    end = game.end.place
    first.delete()
    assert (end.node.is_attached, end.nearest()) == (False, game.root.place)
    assert set(game.history.undo().nodes) == {game.root, first}
    assert end.nearest() == end


def test_results():
    game = played(FIRST)
    game.resign()
    assert (game.result, game.winner, game.tags["termination"]) == ("1-0", "dark", "resignation")
    with pytest.raises(IllegalActionError, match="resume"):
        game.play(REPLY)
    game.root.play(OTHER).promote()
    assert dict(game.tags) == {"Result": "*"}
    game.agree_draw()
    assert game.tags["Result"] == "1/2-1/2"
    won = played("c3xc4", start="f1:N c3:N / c4:S a6:S / dark move")
    with pytest.raises(ValueError, match="dark has won on the board"):
        won.tags["Result"] = "0-1"


def test_annotations_are_checked():
    node = played(FIRST).end
    node.annotate(arrows=["c2-d3", Arrow("A1", "a3", "red")], marks="c2:ne d4", glyph="!?")
    assert node.arrows == (Arrow("c2", "d3"), Arrow("a1", "a3", "red"))
    assert node.marks == (Mark("c2", "NE"), Mark("d4"))
    for bad in ({"glyph": "!!!"}, {"marks": "z9"}, {"arrows": "c2:N"}, {"comment": 3}, {"x": 1}):
        with pytest.raises((ValueError, TypeError)):
            node.annotate(**bad)
    assert node.glyph == "!?"


def test_a_failed_block_of_edits_leaves_nothing():
    game = played(FIRST)

    def edit():
        with game.editing():
            game.tags["Dark"] = "A"
            game.play(REPLY)
            game.play("nonsense")

    with pytest.raises(IllegalActionError):
        edit()
    assert game == played(FIRST)
    assert game.end.ply == 1


def random_edit(game, rng):
    node = rng.choice(list(game.nodes()))
    choices = [
        lambda: node.play(random_actions(rng, rng.randint(1, 7), node.position)),
        lambda: node.play(random_actions(rng, 3, node.position)),
        lambda: game.play(random_actions(rng, 1, game.position)),
        lambda: node.annotate(comment=str(rng.random())),
        lambda: game.tags.update(Event=str(rng.random())),
        node.promote,
        node.make_main_line,
        lambda: game.resign() if game.result == "*" else game.resume(),
    ]
    if node.parent:
        choices += [node.delete, lambda: node.correct(random_actions(rng, 3, node.parent.position))]
    try:
        rng.choice(choices)()
    except IllegalActionError:
        if game.result == "*":
            raise


@given(seeds)
def test_every_edit_can_be_undone_and_redone(rng):
    game, states = Game(), [Game()]
    for _ in range(25):
        random_edit(game, rng)
        if len(game.history.done) == len(states):
            states.append(game.copy())
        assert game == states[-1]
        assert game.main_line() == list(game.root.continuation())
    assert loads(game.dumps()) == game
    for node in game.nodes():
        assert len({child.turn for child in node.children}) == len(node.children)
        assert all(node.position.play(c.turn) == c.position for c in node.children)
    for travel, order in ((game.undo, states[-2::-1]), (game.redo, states[1:])):
        for state in order:
            assert travel()
            assert (game, game.position) == (state, state.position)


def test_long_games_compare_copy_and_pickle():
    game = long_game(10_000)
    game.end.comment = "the end"
    for twin in (copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert twin == game
        twin.end.comment = "another"
        assert twin != game
    assert pickle.loads(pickle.dumps(game.end)).ply == 10_000


def test_tags_set_from_four_threads_are_all_kept():
    game, interval = Game(), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda n: game.tags.update({f"Tag{n}": "x"}), range(400)))
    finally:
        sys.setswitchinterval(interval)
    assert len(game.tags) == 401


def calls_made(job, size):
    count = 0

    def counted(*_):
        nonlocal count
        count += 1

    sys.setprofile(counted)
    try:
        job(size)
    finally:
        sys.setprofile(None)
    return count


def add_siblings(count):
    game = Game()
    for number, turn in enumerate(islice(Position().legal_turns(), count)):
        place = game.root.place
        for action in turn if number % 2 else ():
            place = place.play(action)
        game.root.play(turn)
    assert len(game.root.children) == count


def annotate_turns(count):
    for node in long_game(count).main_line():
        node.comment = str(node.is_main_line)


@pytest.mark.parametrize("job", [add_siblings, annotate_turns])
def test_ten_times_the_edits_is_ten_times_the_work(job):
    assert calls_made(job, 1_000) < 11 * calls_made(job, 100)
