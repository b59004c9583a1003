"""What a host tries is the host's, until it is kept or shown."""

import random

import pytest

import eigen_widget as ew

from ..record.test_game import FIRST, OTHER, REPLY, THIRD, played
from ..widgets.page import Page
from .guest import Guest, seated


@pytest.fixture
def room(host):
    return host(played(FIRST, REPLY))


def test_the_hosts_lines_notes_and_review_never_reach_a_guest(room):
    guests, page = [Guest(link) for link in room.links.values()], Page(room.board)
    assert page.send("line", actions=THIRD)
    assert page.send("keep")
    room.board.ply = 0
    page.click(OTHER)
    assert page.send("annotate", note="comment", text="Secret.")
    assert page.send("keep")
    room.game.end.annotate(arrows="c2-d3", glyph="??", comment_before="Secret.")
    room.game.tags["Plan"] = "Secret."
    room.board.review(nodes=2000)
    for guest in [*guests, Guest(room.links["watch"])]:
        guest.catch_up()
        heard = " ".join(guest.heard)
        assert not [word for word in ("-d3", "a1-a2", "Secret", '"notes"') if word in heard]
    assert room.game.root.children[1].comment == "Secret."
    assert room.game.end.comment.startswith(f"Tried: 2. {THIRD}.")


def test_the_host_tries_any_turn_while_the_game_goes_on(room):
    page, dark = Page(room.board), Guest(room.links["dark"])
    page.click(THIRD, "c6-c5")
    assert room.game == played(FIRST, REPLY)
    dark.play("a1-a2")
    assert room.board.position == played(FIRST, REPLY, THIRD, "c6-c5").position
    assert (room.board.ply, room.board.plies) == (4, 4)
    room.board.undo()
    assert room.board.position == played(FIRST, REPLY, THIRD).position
    room.board.redo()
    assert page.send("discard")
    assert [turn for _, turn, _, _ in page.tree()] == ["", FIRST, REPLY, "a1-a2"]
    assert room.board.position == room.position


def test_guests_see_what_is_shown_until_the_game_goes_on(room):
    page, dark = Page(room.board), Guest(room.links["dark"])
    room.board.play(f"{THIRD} c6-c5")
    room.board.ply = 3
    assert page.send("annotate", note="comment", text="Look.")
    room.show()
    dark.sees(FIRST, REPLY, THIRD)
    assert (dark.line[-1]["isTried"], dark.line[-1]["notes"]["comment"]) == (True, "Look.")
    assert dark.ask("play", actions="a1-a2", at=dark.news["state"]["place"])
    dark.play("a1-a2")
    assert "scratch" not in dark.news["state"]
    assert dark.turns == [FIRST, REPLY, "a1-a2"]
    assert "c6-c5" not in " ".join(dark.heard)


def test_a_peg_tried_during_a_vote_is_not_played(host):
    room = host(played("c1-c2"), dark="class")
    page, voter = Page(room.board), Guest(room.links["dark"])
    voter.say("vote", action="c2:E", position=str(room.position))
    voter.has(vote="c2:E")
    assert page.trait("_shown")["votes"]["heat"]["cells"]["c2:E"][1] == "1"
    page.click("c2:NE d1:NN")
    assert (room.game, room.votes) == (played("c1-c2"), {"c2:E": 1})
    room.close_vote()
    assert room.game == played("c1-c2 c2:E")


def test_undo_takes_back_only_what_the_host_did(host):
    room = host(light="human")
    page, dark = Page(room.board), Guest(room.links["dark"])
    dark.play(FIRST)
    assert not page.state["canUndo"]
    page.click("d6-d5")
    for _ in range(3):
        room.board.undo()
    assert room.game == played(FIRST)
    page.click(REPLY)
    dark.sees(FIRST, REPLY)
    dark.play("c2-d3 d3:E")
    assert page.send("undo")
    assert room.game == played(FIRST, REPLY, "c2-d3 d3:E")


def test_a_turn_tried_on_the_lobbys_study_is_not_the_students(host, tmp_path):
    lobby = host(kind="Lobby", path=tmp_path / "a.eigen")
    ada, bo = seated(lobby, "Ada", "Bo")
    ada.play(FIRST)
    for board in (ew.Board(lobby.study), ew.Board(lobby.games[0], light=1, pace=0)):
        board.ply = 1
        Page(board).click("a6-a5")
        board.play("a5:E a5:W")
        assert board.position == played(FIRST, "a6-a5 a5:E a5:W").position
        for _ in range(5):
            board.undo()
        assert board.wait(5)
    assert Page(board, "other").send("annotate", note="comment", text="Good.")
    bo.sees(FIRST)
    bo.play(REPLY)
    lobby.close()
    board.ply = 2
    board.play(THIRD)
    for game in (ew.load(tmp_path / "a.eigen"), lobby.games[0]):
        assert [str(node.turn) for node in game.nodes()] == ["", FIRST, REPLY]
        assert game.root.children[0].comment == "Good."


def test_a_rooms_game_can_be_played_on_once_it_is_closed(room):
    room.close()
    ew.Board(room.game).play(THIRD)
    assert room.game == played(FIRST, REPLY, THIRD)


def test_a_kept_variation_does_not_become_the_game_when_a_turn_is_taken_back(room):
    dark, light = (Guest(room.links[side]) for side in ew.Side)
    room.game.root.children[0].play("a6-a5 a5:E a5:W")
    light.say("offer", kind="takeback")
    dark.until(lambda: "offer" in dark.standing)
    dark.say("respond", accepts=True)
    light.sees(FIRST)
    assert room.game.end.comment == "Not played: 1... a6-a5 a5:E a5:W."


@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_tried_the_record_has_only_what_was_played(host, seed):
    rng, room, truth = random.Random(seed), host(), ew.Game()
    page = Page(room.board)
    for _ in range(150):
        kind = rng.choice(["play"] * 6 + ["back", "undo", "redo", "game", "delete", "discard"])
        if kind == "game":
            action = rng.choice(truth.position.legal_actions())
            for game in (truth, room.game):
                game.play(action)
        elif kind == "back":
            room.board.ply = rng.randint(0, room.board.plies)
        elif kind == "play" and not room.board.position.winner:
            action = rng.choice(room.board.position.legal_actions()[:3])
            after = room.board.position.play(action)
            page.click(str(action))
            assert room.board.position == after
        elif kind != "play" and (kind != "delete" or not room.board.node.is_attached):
            assert page.send(kind)
        assert room.game == truth
        assert (room.board.ply, str(room.board.node.turn)) in [row[:2] for row in page.tree()]
