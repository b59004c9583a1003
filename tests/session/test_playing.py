"""What clicks do to a game, with no widget."""

import subprocess
import sys

import pytest

import eigen_widget as ew
from eigen_widget.session import commands as c
from eigen_widget.session.context import Changed, GameChanged
from eigen_widget.session.requests import PERSON, Configure, PlayActions
from eigen_widget.session.session import Session

from ..record.test_game import FIRST, OTHER, REPLY, THIRD, played

NEAR_THE_END = "a1:N c3:N / c4:E a6:S / dark move"


def click(session, *turns, at=None, **options):
    for action in " ".join(turns).split():
        session.do(c.Play(action, **options), PERSON, at)
        at = None


def clicked(*turns, start=None):
    session = Session(ew.Game(start))
    click(session, *turns)
    return session


def main_line(session):
    return [str(turn) for turn in session.game.turns]


def test_a_session_needs_no_widget_library():
    code = "import sys, eigen_widget.session.session; print('traitlets' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_events_tell_of_each_change_in_order():
    session, events = Session(ew.Game()), []
    session.listen(events.append)
    click(session, "c1-c2")
    session.do(c.Flip(True))
    session.game.play("c2:E")
    assert [type(event) for event in events] == [
        GameChanged,
        Changed,
        Changed,
        GameChanged,
        Changed,
    ]
    phases = [event.summary.position.phase for event in events if isinstance(event, Changed)]
    assert phases == ["peg1", "peg1", "peg2"]


def test_a_different_turn_becomes_the_game_and_undo_takes_that_back():
    session = clicked(FIRST, REPLY)
    click(session, OTHER, at=session.game.root.place)
    assert main_line(session) == [OTHER]
    assert str(session.game.root.children[1].children[0].turn) == REPLY
    for _ in OTHER.split():
        session.do(c.Undo())
    assert session.game == played(FIRST, REPLY)
    assert session.cursor.live == session.game.end.place


@pytest.mark.parametrize("command", [c.Resign("light"), c.AgreeDraw()])
def test_the_line_being_played_is_the_one_that_ends(command):
    session = Session(played(FIRST, REPLY))
    click(session, OTHER, at=session.game.root.place)
    assert main_line(session) == [FIRST, REPLY]
    session.do(command)
    assert main_line(session) == [OTHER]
    assert session.game.result == ("1-0" if isinstance(command, c.Resign) else "1/2-1/2")


@pytest.mark.parametrize("win", [c.Play("c3xc4"), PlayActions(list(ew.Turn("c3xc4")))])
def test_a_win_after_stepping_back_is_the_result(win):
    game = ew.Game(NEAR_THE_END)
    game.play("a1-a2 a2:E a2:W")
    Session(game).do(win, at=game.root.place)
    assert game.result == "1-0"


def test_a_finished_game_keeps_its_line_and_result():
    session = clicked(FIRST, REPLY)
    session.do(c.Resign("dark"))
    click(session, OTHER, at=session.game.root.place)
    assert (main_line(session), session.game.result) == ([FIRST, REPLY], "0-1")
    for node in (session.game.root.children[1], session.game.end):
        session.do(c.MakeMainLine(), at=node.place)
    assert (main_line(session), session.game.result) == ([FIRST, REPLY], "0-1")


def test_a_correction_keeps_the_later_turns_and_no_computer_answers_it():
    session = clicked(FIRST, REPLY, THIRD)
    session.do(c.Annotate("glyph", "??"), at=session.game.main_line()[0].place)
    right = FIRST.replace("d1:NN", "a1:E")
    click(session, right, at=session.game.root.place, aside=True)
    with session.changing():
        session.context.configure(light=lambda position: pytest.fail("it answered"))
        session.do(c.Correct())
    assert session.game == played(right, REPLY, THIRD)
    assert session.view().state.paused


def test_an_ordinary_variation_is_no_correction_of_the_main_line():
    game = played(FIRST, REPLY)
    game.root.play(f"{OTHER} {REPLY} f1-f2")
    with pytest.raises(ValueError, match="as a variation first"):
        Session(game).do(c.Correct(), at=game.main_line()[0].place)


def test_an_aside_is_not_answered():
    session = Session(played(FIRST, REPLY))
    session.do(Configure({"light": lambda position: pytest.fail("it answered")}))
    click(session, OTHER, at=session.game.root.place, aside=True)
    assert (main_line(session), session.view().state.thinking) == ([FIRST, REPLY], None)
    session.do(c.Undo())
    assert session.game.root.children[1].turn == ew.Turn(
        OTHER.split(" ", 2)[0] + " " + OTHER.split()[1]
    )
    assert main_line(session) == [FIRST, REPLY]


def test_an_engines_line_is_never_the_game():
    session = Session(ew.Game(NEAR_THE_END))
    session.do(c.AddLine("c3xc4"))
    assert (session.game.turns, session.game.result) == ([], "*")
    assert session.game.root.comment == "The engine's line: 1. c3xc4."
    click(session, "a1-a2 a2:E a2:W")
    session.do(c.AddLine("c3xc4"), at=session.game.root.place)
    assert (len(session.game.root.children), session.game.result) == (2, "*")


def test_changing_sides_does_not_let_the_computer_play_both():
    session = Session(ew.Game())
    session.do(Configure({"light": "greedy", "pace": 0}))
    session.do(c.ChoosePlayer("dark", 1))
    assert session.wait(0)
    session.do(c.ChoosePlayer("light", None))
    assert session.wait(120)
    assert len(session.game.turns) == 1


def test_a_kept_game_goes_on_with_its_players_and_place():
    session = Session(ew.Game())
    session.do(c.Continue(played(FIRST, REPLY).dumps(), FIRST, None, 2, True))
    summary = session.summary()
    assert (summary.ply, summary.plies) == (1, 2)
    assert (summary.settings.light, summary.settings.flipped) == (2, True)
    assert session.wait(0)
    assert session.cursor.playing
