"""Playing, voting and watching."""

import random
import stat
import sys

import pytest

import eigen_widget as ew

from ..record.test_game import FIRST, OTHER, REPLY, THIRD, played
from ..widgets.page import Page, eventually
from .guest import Guest


@pytest.fixture
def pair(host):
    room = host()
    return room, Guest(room.links["dark"]), Guest(room.links["light"])


def opened(pair):
    _, dark, light = pair
    dark.play(FIRST)
    light.sees(FIRST)
    light.play(REPLY)
    dark.sees(FIRST, REPLY)
    return pair


def test_two_guests_play_and_the_host_has_the_live_game(pair):
    room, _, light = opened(pair)
    watcher = Guest(room.links["watch"])
    assert room.game.turns == played(FIRST, REPLY).turns
    room.game.play(THIRD)
    for guest in (watcher, light):
        guest.sees(FIRST, REPLY, THIRD)


def test_a_guest_acts_only_for_its_side_and_only_where_the_game_goes_on(pair):
    room, dark, light = opened(pair)
    assert "You play light" in light.ask("play", actions="a1-a2")
    assert "You play dark" in dark.ask("play", actions=f"{THIRD} a6-a5")
    assert "went on" in dark.ask("play", actions="a1-a2", at=(0, 0), aside=True)
    assert "own side" in dark.ask("resign", side="light")
    assert "own turns" in dark.ask("annotate", note="comment", text="Ha.")
    assert "at most" in light.ask("annotate", note="comment", text="a" * 501)
    assert room.game == played(FIRST, REPLY)
    assert light.ask("annotate", note="comment", text="Mine.") is None
    assert light.ask("resign", side="light") is None
    assert (room.game.end.comment, room.game.result) == ("Mine.", "1-0")
    assert "has ended" in dark.ask("play", actions="a1-a2")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        *((kind, {}) for kind in ("undo", "new", "agree", "delete", "hint", "go", "mainline")),
        ("open", {"text": "pyproject.toml"}),
        ("player", {"side": "light", "level": 8}),
        ("analysis", {"on": True}),
        ("review", {"on": True}),
        ("export", {"kind": "page"}),
        ("tag", {"name": "Light", "text": "Loser"}),
    ],
)
def test_the_hosts_commands_are_not_a_guests(host, kind, fields):
    room = host(played(FIRST, REPLY))
    for link in room.links.values():
        assert "cannot be done" in Guest(link).ask(kind, **fields)
    assert room.game == played(FIRST, REPLY)


def test_a_watcher_changes_nothing(host):
    room = host()
    watcher = Guest(room.links["watch"], "Eve")
    assert watcher.ask("play", actions="c1-c2")
    assert "seat" in watcher.refusal("offer", kind="draw")
    assert "closed" in watcher.refusal("vote", action="c1-c2", position=str(ew.Position()))
    assert room.game == ew.Game()


def test_taking_back_needs_the_others_consent(pair):
    room, dark, light = opened(pair)
    dark.say("offer", kind="takeback")
    light.until(lambda: "offer" in light.standing)
    assert "no offer for you" in dark.refusal("respond", accepts=True)
    light.say("respond", accepts=False)
    dark.until(lambda: dark.standing.get("declined"))
    assert "declined" in dark.refusal("offer", kind="takeback")
    dark.play("a1-a2")
    dark.say("offer", kind="takeback")
    light.sees(FIRST, REPLY, "a1-a2")
    light.until(lambda: "offer" in light.standing)
    light.say("respond", accepts=True)
    dark.sees(FIRST, REPLY)
    assert room.game == played(FIRST, REPLY)


def test_an_offer_of_a_draw_lapses_or_is_agreed(pair):
    room, dark, light = opened(pair)
    light.say("offer", kind="draw")
    dark.until(lambda: "offer" in dark.standing)
    dark.play("a1-a2")
    assert "no offer" in dark.refusal("respond", accepts=True)
    light.say("offer", kind="draw")
    dark.until(lambda: "offer" in dark.standing)
    dark.say("respond", accepts=True)
    eventually(lambda: room.game.result == "1/2-1/2")


def test_a_guest_plays_a_computer_which_lets_it_take_back(host):
    room = host(light=lambda position: REPLY)
    room.board.pace = 0
    assert set(room.links) == {"dark", "watch"}
    dark = Guest(room.links["dark"])
    dark.play(FIRST)
    dark.sees(FIRST, REPLY)
    dark.say("offer", kind="takeback")
    dark.sees()


def test_the_host_answers_for_its_own_side(host):
    room = host(light="human")
    dark, page = Guest(room.links["dark"], "Ada"), Page(room.board)
    dark.say("offer", kind="draw")
    eventually(lambda: "question" in page.state)
    assert page.state["question"]["title"] == "Ada offers a draw"
    assert "question" not in dark.news["state"]
    assert dark.ask("decide", choice="Accept")
    assert page.send("decide", choice="Accept")
    assert room.game.result == "1/2-1/2"


def test_the_hosts_looking_back_takes_nothing_from_the_players(pair):
    room, dark, _ = opened(pair)
    page, watcher = Page(room.board), Guest(room.links["watch"])
    room.board.ply = 0
    watcher.until(lambda: watcher.news["state"]["place"] == [0, 0])
    page.click(OTHER)
    room.board.analysis = True
    dark.play("a1-a2")
    watcher.sees(FIRST, REPLY, "a1-a2")
    assert room.board.position == ew.Position().play(OTHER)
    assert watcher.news["state"]["place"] == [0, 0]
    assert not watcher.news["state"]["analysis"]
    room.board.close()
    dark.play("a2:E")


def test_a_class_votes_on_each_action(host):
    room = host(dark="class", light="human")
    voters, watcher = [Guest(room.links["dark"]) for _ in range(4)], Guest(room.links["watch"])
    start = str(room.position)
    with pytest.raises(ValueError, match="nobody has voted"):
        room.close_vote()
    assert voters[0].ask("play", actions="a1-a2")
    assert "no peg" in voters[0].refusal("vote", action="a1-a3", position=start)
    for voter, actions in zip(
        voters, ["a1-a2", "b1-b2 c1-c2", "c1-c2 c1-c2", "f1-f2"], strict=True
    ):
        for action in actions.split():
            voter.say("vote", action=action, position=start)
        voter.until(lambda voter=voter, action=action: voter.standing.get("vote") == action)
    assert room.votes == {"c1-c2": 2, "a1-a2": 1, "f1-f2": 1}
    assert Page(room.board).trait("_shown")["votes"]["actions"][0] == ["c1-c2", 2]
    for guest in (watcher, voters[0]):
        guest.until(lambda guest=guest: guest.news["poll"]["voted"] == 4)
    assert watcher.news["poll"]["votes"]
    assert "votes" not in voters[0].news["poll"]
    room.remove("Guest 4")
    assert "f1-f2" not in room.votes
    room.close_vote()
    voters[0].sees("c1-c2")
    assert room.votes == {}
    assert "closed" in voters[0].refusal("vote", action="a1-a2", position=start)


def test_a_timer_closes_the_vote(host):
    room = host(dark="class", vote_seconds=0.05)
    voter = Guest(room.links["dark"])
    voter.say("vote", action="c1-c2", position=str(room.position))
    voter.sees("c1-c2")


def test_no_action_is_lost_or_doubled_when_sockets_drop(host):
    rng, start = random.Random(0), "a1:* b1:* c1:* / a6:* b6:* c6:* / dark move"
    room = host(start)
    guests, moves = [Guest(room.links[side]) for side in ew.Side], []
    for count, move in enumerate(["a1-a2", "a6-a5", "a2-a1", "a5-a6"] * 8):
        guest = guests[count % 2]
        guest.sees(*moves)
        request = guest.request("play", actions=move)
        if rng.random() < 0.7:
            guest.say("ask", request=request)
        guest.socket.close_socket()
        guest.connect()
        assert guest.deliver(request) is None
        moves.append(move)
    assert list(map(str, room.game.turns)) == moves


def test_the_same_call_brings_back_the_game_the_links_and_the_seats(host, tmp_path):
    path = tmp_path / "club.eigen"
    first = host(path=path)
    dark = Guest(first.links["dark"], "Ada")
    dark.play(FIRST)
    second = host(path=path)
    assert dark.parting() == "closed"
    assert second.links == first.links
    dark.connect()
    assert (dark.turns, dark.standing["name"]) == ([FIRST], "Ada")
    assert not any(link.rpartition("/")[2] in path.read_text() for link in second.links.values())
    seats = tmp_path / ".club.eigen.seats.json"
    assert sys.platform == "win32" or stat.S_IMODE(seats.stat().st_mode) == 0o600
    assert host(dark="class", path=path).links["dark"] != first.links["dark"]


def test_damaged_seats_are_named_and_the_game_is_left(host, tmp_path):
    played(FIRST).save(tmp_path / "a.eigen")
    (tmp_path / ".a.eigen.seats.json").write_text('{"version": 3}')
    with pytest.raises(ValueError, match=r"seats\.json.*version 3"):
        host(path=tmp_path / "a.eigen")
    assert ew.load(tmp_path / "a.eigen") == played(FIRST)


@pytest.mark.parametrize(
    "arguments",
    [
        {"dark": "gest"},
        {"share": "yes"},
        {"port": 70_000},
        {"url": "hub"},
        {"hints": 1},
        {"clock": "5"},
        {"vote_seconds": float("nan")},
    ],
)
def test_a_bad_argument_is_named(host, arguments):
    with pytest.raises((TypeError, ValueError), match=f"^{next(iter(arguments))} is "):
        host(**arguments)
