import pickle
import threading
from dataclasses import replace

import pytest
from hypothesis import given, settings

import eigen_widget as ew
from benchmarks.claims import faults_in, faults_in_game
from eigen_widget.analysis import explain
from tests.support import DATA, random_actions, random_position, seeds

from .samples import FINISHED, FORK, NODES, STUCK, club_game, club_review, game_of, nearly_full

RANK = "a1:N b1:N {} / a6:S b6:S {} / dark move"
RACE = f"a1:{nearly_full('N', 'NN')} c1:N / f6:{nearly_full('N', 'NN')} d6:S / dark move"
TRADE = (
    "a1:NNE+NWW+N+SSW b1:N d2:NNWW+NNW+NN+NNE+NNEE+NWW+NW+N+NE+WW+W+E+SWW+SW+S+SSWW / "
    "f4:S+SSW a6:NNEE+NW+N+NE+NEE+W+E+EE+S+SE e6:S+SSW+SS+SSE / dark move"
)
TRAP = (
    "b1:N e1:NNWW+NNW+NN+NNE+NWW+NW+N+EE f1:NNW+N a2:N / "
    "f4:SW+S+SS a5:S+SS+SSEE d5:SWW+SW+S+SE+SSWW+SS b6:S / dark move"
)

CASES = [
    (RANK.format("d2:N e1:N", "d5:SS e6:S"), "d2-d3 a1:S a1:SS", "loses a piece",
     "Moves to d3, where light’s d5 takes it and dark cannot take back."),
    (RANK.format("d3:N e1:N", "d5:SS e6:S"), "a1-a2 a2:S a2:SS", "loses a piece",
     "Leaves d3 to be taken by light’s d5, and dark cannot take back."),
    (RANK.format("d2:NN e1:N", "d4:N f6:S"), "a1-a2 a2:S a2:SS", "misses a piece",
     "Misses d2xd4, which wins a piece: light cannot take back."),
    (RANK.format("d2:NN e1:N", "d4:N f6:S"), "d2xd4 d4:NE d4:NW", "wins a piece",
     "Takes the piece on d4, and light cannot take back."),
    (RACE, "c1-c2 c2:E c2:W", "misses a win",
     "Misses an immediate win: dark fills the piece on a1, which wins at two against two."),
    (RACE, "c1-c2 c2:E c2:W", "allows a win", "Lets light win at once"),
    (RACE, "c1-c2 c2:E c2:W", "wasted peg", "are not in dark’s fullest piece"),
    (FORK, "c2-c3 c3:NNE c3:NNW", "wins", "whose two pegs attack b5 and d5; only one can be saved"),
    (TRADE, "d2xf4 a1:NEE b1:NNWW", "loses the race", "light fills a piece three turns sooner"),
    (TRAP, "e1-d2 d2:NNEE d2:NEE", "bad trade", "gives a piece with 10 pegs for one with 4"),
    (TRAP, "e1-d2 d2:NNEE d2:NEE", "needed peg", "would have given d2 a way out"),
    (FORK, "c2-c3", "wins", "whose two pegs attack b5 and d5"),
    (FORK, "c2-c3 a1:N a1:E", "misses a win", "whose two pegs attack b5 and d5"),
    (STUCK, "-- a6:E a6:NN", "lost pass", "The peg a6:E takes away a pass."),
    ("a1:N+E b1:N / a6:S b6:S c6:S / dark move", "a1xb1", "allows a win", "Loses at once"),
    (str(ew.Position()), "a1-a2 a2:S a2:W", "positional", "No concrete"),
]  # fmt: skip


@pytest.mark.parametrize(("start", "turn", "kind", "words"), CASES)
def test_what_is_said_of_a_known_turn(start, turn, kind, words):
    why = explain(start, turn, nodes=20_000)
    assert words in next(reason.text for reason in why.reasons if reason.kind == kind)
    assert words in why.text
    for reason in why.reasons:
        assert not faults_in(ew.Game(start).root, why.turn, reason)


def test_the_needed_the_wasted_and_the_earlier_peg():
    game = game_of(None, "c1-c2 c2:NN f1:NN  d6-d5 a6:W a6:WW  c2-c3 c3:NNE f1:NE")
    why = explain(game, "a6-a5 f6:N f6:NN", nodes=20_000)
    told = {reason.kind: reason for reason in why.reasons}
    assert (
        told["earlier peg"].text
        == "The capture c3xd5 uses c3:NNE, a peg that dark placed at turn 2."
    )
    assert told["earlier peg"].marks == (ew.Mark("c3", "NNE", "blue"),)
    assert told["loses a piece"].arrows == (ew.Arrow("c3", "d5", "red"),)
    pegs = explain(game.position.play("a6-a5"), "f6:N f6:NN", nodes=20_000)
    assert "would have guarded d5, so that c3xd5 could be answered by" in pegs.text
    assert "f6:N and f6:NN are no help here: they point off the board" in pegs.text


def test_every_reason_of_a_game_and_of_each_puzzle_is_true():
    assert all(turn.reasons for turn in club_review().mistakes)
    assert not faults_in_game(club_review().annotated())
    for problem in ew.puzzles():
        assert problem.why.reasons[0].kind == "wins"
        for reason in problem.why.reasons:
            assert not faults_in(ew.Game(problem.position).root, problem.solution[0], reason)


@settings(max_examples=30)
@given(seeds)
def test_every_reason_in_any_game_is_true(rng):
    start = random_position(rng)
    game = game_of(start, random_actions(rng, rng.randint(1, 15), start))
    for node, turn in zip(game.main_line(), ew.review(game, nodes=500).turns, strict=True):
        assert turn.why.reasons
        for reason in turn.why.reasons:
            assert not faults_in(node.parent, turn.why.turn, reason)


def test_the_replay_notices_a_wrong_square_in_any_reason():
    tried = 0
    for node, turn in zip(club_game().main_line(), club_review().turns, strict=True):
        for reason in turn.reasons:
            for square in [
                s for s in ew.SQUARES if s in reason.text and reason.kind != "positional"
            ]:
                other = "f3" if square != "f3" else "a4"
                wrong = replace(reason, text=reason.text.replace(square, other))
                assert faults_in(node.parent, node.turn, wrong), wrong.text
                tried += 1
    assert tried > 50


def test_reasons_are_stored_written_and_drawn():
    found = club_review()
    worst = max(found.mistakes, key=lambda turn: turn.loss)
    node = ew.loads(found.annotated().dumps()).main_line()[worst.ply - 1]
    assert node.evaluation.reasons == worst.why.reasons
    assert worst.why.text in node.comment
    for shown in (found, worst, worst.why):
        assert worst.reasons[0].text in ew.draw(shown).description
    assert pickle.loads(pickle.dumps(worst.why)) == worst.why
    assert worst.why.rows()[0]["kind"] == worst.reasons[0].kind


def test_a_review_without_reasons_gets_them():
    game, found = club_game(), club_review()
    replace(found, evaluations=tuple(replace(e, reasons=()) for e in found.evaluations)).store(game)
    assert ew.review(game, nodes=NODES).evaluations == found.evaluations
    released = pickle.loads((DATA / "released-6f175d2" / "review.pickle").read_bytes())
    assert all(turn.why.text for turn in released.turns)


@pytest.mark.parametrize(
    ("position", "turn", "complaint"),
    [
        (FORK, "", "one turn"),
        (FORK, "c2-c3 c3:E c3:W b5-a5", "one turn"),
        (FORK, "c2-c4", "no peg at NN"),
        (FINISHED, "a1-a2", "the game is over"),
    ],
)
def test_what_is_not_one_legal_turn_is_refused(position, turn, complaint):
    with pytest.raises(ew.IllegalActionError, match=complaint):
        explain(position, turn, nodes=10)


def test_a_stopped_explanation_gives_no_answer():
    stop = threading.Event()
    stop.set()
    with pytest.raises(ew.engine.CancelledError):
        explain(FORK, "c2-c3", stop=stop)
