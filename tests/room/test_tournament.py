"""Standings, pairing and clocks for a class."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

import eigen_widget as ew
from eigen_widget.room import limits, tournament
from eigen_widget.room.pairing import Entrant, pair
from eigen_widget.session import clock

from ..record.test_game import FIRST, REPLY
from ..session.test_clock import Time
from ..widgets.page import eventually
from .guest import Guest, players, seated


def resign(guest):
    assert guest.ask("resign", side=guest.standing["side"]) is None


def test_winners_meet_winners_and_the_standings_count_by_student(host, monkeypatch, tmp_path):
    monkeypatch.setattr(tournament, "GATHERING_SECONDS", 60)
    lobby = host(kind="Lobby", path=tmp_path / "a.eigen")
    ada, bo, cy, dee = guests = seated(lobby, "Ada", "<b>Bo", "Cy", "Dee")
    resign(bo)
    resign(cy)
    for guest in guests:
        guest.say("again")
    eventually(lambda: len(lobby.games) == 4)
    assert players(lobby)[2:] == [("Dee", "Ada"), ("<b>Bo", "Cy")]
    ada.has(side="light")
    resign(ada)
    lobby.games[3].agree_draw()
    rows = [("Dee", 2, 2, 0, 0), ("Ada", 1, 1, 1, 0), ("<b>Bo", 0.5, 0, 1, 1), ("Cy", 0.5, 0, 1, 1)]
    rows = [dict(zip(("name", "points", "wins", "losses", "draws"), r, strict=True)) for r in rows]
    assert lobby.standings.rows() == rows
    assert [line.split()[0] for line in repr(lobby.standings).splitlines()[1:]] == list("1233")
    assert "<b>" not in lobby.standings._repr_html_()
    dee.has(points=2)
    assert host(kind="Lobby", path=tmp_path / "a.eigen").standings.rows() == rows


def test_two_who_have_met_wait_for_someone_else_but_not_for_ever(host, monkeypatch):
    lobby = host(kind="Lobby")
    ada, bo, *_ = seated(lobby, "Ada", "Bo", "Cy", "Dee")
    resign(bo)
    for guest in (ada, bo):
        guest.say("again")
        guest.has(role="waiting")
    assert len(lobby.standings.rows()) == 4
    assert len(lobby.games) == 2
    monkeypatch.setattr(tournament, "REMATCH_SECONDS", 0)
    ada.has(side="light")


def test_a_host_starts_a_round(host):
    lobby = host(kind="Lobby")
    lobby.pairing = False
    guests = [Guest(lobby.link, f"Student {number}") for number in range(11)]
    assert not lobby.games
    lobby.pairing = True
    for guest in guests[:10]:
        guest.sees()
    assert len(lobby.games) == 5


def play_rounds(students, rounds, seed):
    """Gives each round's entrants and pairs."""
    rng, entrants = random.Random(seed), [Entrant(n, 0, Counter(), [], 0) for n in range(students)]
    for _ in range(rounds):
        pairs = pair(entrants)
        yield entrants, pairs
        entrants = [replace(entrant, waited=300) for entrant in entrants]
        for dark, light in pairs:
            won = rng.choice([0, 1])
            for own, other, side, points in (
                (dark, light, "dark", won),
                (light, dark, "light", 1 - won),
            ):
                met, sides = own.met + Counter([other.number]), [*own.sides, ew.Side(side)]
                entrants[own.number] = Entrant(own.number, own.points + points, met, sides, 0)


@pytest.mark.parametrize("seed", range(5))
def test_no_pairing_of_a_small_group_has_fewer_repeats_or_closer_scores(seed):
    def faults(pairs):
        return sum(a.met[b.number] for a, b in pairs), sum(
            (a.points - b.points) ** 2 for a, b in pairs
        )

    for entrants, pairs in play_rounds(6, 7, seed):
        every = (list(zip(p[::2], p[1::2], strict=True)) for p in permutations(entrants))
        assert faults(pairs) == min(map(faults, every))


@pytest.mark.parametrize("students", [15, 30])
def test_a_class_has_no_repeat_and_even_colours_and_nobody_sits_out_twice_running(students):
    left_out = set()
    for entrants, pairs in play_rounds(students, 7, seed=students):
        assert not any(dark.met[light.number] for dark, light in pairs)
        assert all(abs(entrant.claim_to_dark) < 3 for entrant in entrants)
        playing = {entrant.number for each in pairs for entrant in each}
        assert left_out <= playing
        left_out = set(range(students)) - playing
        assert len(left_out) == students % 2


def test_a_game_that_nobody_plays_ends_on_time(host):
    lobby = host(kind="Lobby", clock="0.002+0")
    _, bo = seated(lobby, "Ada", "Bo")
    bo.has(points=1)
    assert lobby.games[0].tags["Termination"] == "time forfeit"


def test_a_pause_and_a_restart_cost_nobody_time(host, monkeypatch, tmp_path):
    monkeypatch.setattr(clock, "time", time := Time())
    lobby = host(kind="Lobby", clock="1+2", path=tmp_path / "a.eigen")
    ada, bo = seated(lobby, "Ada", "Bo")
    time.now += 10
    ada.play(FIRST)
    time.now += 5
    lobby.pause()
    time.now += 1000
    bo.sees(FIRST)
    bo.until(lambda: bo.news["clock"]["isPaused"])
    assert bo.news["clock"]["left"] == {"dark": 52, "light": 55}
    assert "paused" in bo.ask("play", actions="d6-d5")
    lobby = host(kind="Lobby", clock="1+2", path=tmp_path / "a.eigen")
    ada.connect()
    assert ada.standing["isPaused"]
    lobby.resume()
    time.now += 1000
    bo.connect()
    bo.until(lambda: bo.news["clock"]["running"] == "light")
    time.now += 1
    bo.play(REPLY)
    assert [node.clock for node in lobby.games[0].main_line()] == [52, 61]


def test_a_pause_holds_a_votes_countdown(host):
    room = host(dark="class", vote_seconds=100)
    voter = Guest(room.links["dark"])
    voter.say("vote", action="c1-c2", position=str(room.position))
    voter.has(vote="c1-c2")
    room.pause()
    assert "paused" in voter.refusal("vote", action="a1-a2", position=str(room.position))
    ballot = room._hosted.seats.ballot
    assert ballot.seconds_left == ballot.seconds_left > 0
    room.resume()
    assert ballot.seconds_left > ballot.seconds_left


@pytest.mark.parametrize("kind", ["Room", "Lobby"])
def test_a_turn_played_during_a_restart_arrives_once(host, tmp_path, kind):
    room_host = host(kind=kind, path=tmp_path / "a.eigen")
    is_lobby = kind == "Lobby"
    ada, bo = (
        seated(room_host, "Ada", "Bo") if is_lobby else (Guest(room_host.links[s]) for s in ew.Side)
    )
    ada.play(FIRST)
    # So that the file does not number the turns as the first kernel did.
    (room_host.games[0] if is_lobby else room_host.game).root.play("a1-a2")
    bo.sees(FIRST)
    actions = REPLY.split()
    requests = [bo.request("play", actions=action) for action in actions]
    for count, request in enumerate(requests):
        request["at"]["onward"] = " ".join(actions[:count])
    assert bo.deliver(requests[0]) is None
    host(kind=kind, path=tmp_path / "a.eigen")
    bo.connect()
    assert [bo.deliver(request) for request in requests] == [None] * 3
    bo.sees(FIRST, REPLY)


def test_an_endless_game_is_drawn(host, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TURNS", 2)
    lobby = host(kind="Lobby")
    ada, bo = seated(lobby, "Ada", "Bo")
    ada.play(FIRST)
    bo.sees(FIRST)
    bo.play(REPLY)
    assert (lobby.games[0].result, lobby.games[0].tags["Termination"]) == ("1/2-1/2", "2 turns")


def test_an_earlier_panel_follows_the_lobby_that_is_opened_again(host, tmp_path):
    first = host(kind="Lobby", path=tmp_path / "a.eigen")
    panel = first._shown_box().children[0]
    first.close()
    assert not panel._overview["isOpen"]
    seated(host(kind="Lobby", path=tmp_path / "a.eigen"), "Ada", "Bo")
    eventually(lambda: panel._overview["isOpen"] and panel._overview["games"])
