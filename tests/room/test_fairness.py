"""One guest cannot hurt the rest. `benchmarks/rooms.py` has the times."""

import asyncio
import errno
import selectors
import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidMessage

import eigen_widget as ew
from eigen_widget.record.errors import MAX_CHARACTERS
from eigen_widget.room import address, fairness, guest_notes, limits

from ..record.test_game import FIRST
from ..widgets.page import eventually
from .guest import Guest, seated

FULL = "a1:* b1:* c1:* / a6:* b6:* c6:* / dark move"
SHUFFLE = ["a1-a2", "a6-a5", "a2-a1", "a5-a6"]


@pytest.mark.parametrize("latecomer", [("other address", None), ("flood", "a player")])
def test_a_message_waits_for_one_of_a_flood_and_not_for_all(latecomer):
    queue, served = fairness.FairQueue(), []

    async def message(sender):
        await queue.take_turn(*sender)
        served.append(sender)

    async def flood():
        await asyncio.gather(*map(message, [("flood", None)] * 500 + [latecomer]))

    asyncio.run(flood())
    assert served.index(latecomer) <= 2
    assert len(served) == 501


def test_of_many_sockets_that_are_ready_a_quiet_guests_is_read_first():
    async def first_ready():
        queue = fairness.FairQueue()
        await queue.take_turn("flood", None)
        pairs = [socket.socketpair() for _ in range(40)]
        with fairness.FairSelector(queue) as selector:
            streams = []
            for (near, far), sender in zip(pairs, ["flood"] * 39 + ["quiet"], strict=True):
                streams.append(fairness.FairStream(near, sender, queue))
                selector.register(near, selectors.EVENT_READ, sender)
                far.send(b"x")
            ready = [key.data for key, _ in selector.select(5)]
        for pair in pairs:
            for each in pair:
                each.close()
        return ready

    ready = asyncio.run(first_ready())
    assert ready[0] == "quiet"
    assert len(ready) < 20


def test_a_crowd_on_a_seats_link_changes_nothing_and_is_all_answered(host):
    room = host()
    dark = Guest(room.links["dark"], "Ada")
    dark.play(FIRST)
    comment = dark.request("annotate", note="comment", text="x" * 500)
    crowd = [Guest(dark.link) for _ in range(40)]
    for count in range(5):
        for guest in crowd:
            guest.say("ask", request={**comment, "id": count + 1})
    assert dark.ask("annotate", note="comment", text="Mine.") is None
    assert all("name first" in guest.refusal("name", name="") for guest in crowd)
    assert room.game.end.comment == "Mine."


def test_rewriting_a_comment_or_a_name_keeps_no_earlier_version(host):
    room = host()
    dark = Guest(room.links["dark"])
    dark.play(FIRST)
    for count in range(30):
        dark.say("name", name=f"Ada {count}")
        assert dark.ask("annotate", note="comment", text=f"Version {count}") is None
    assert len(room.game.history.done) == 3
    assert not room._hosted.session.context.undo_stack._own_steps


def test_comments_cannot_take_a_lobbys_file_past_its_limit(host):
    room = host(FULL)
    room.game.play(" ".join(SHUFFLE * (limits.MAX_TURNS // 4)))
    for node in room.game.main_line():
        node.clock = 36_000
    for side in ew.Side:
        guest = Guest(room.links[side])
        ids = [node["parent"] for node in guest.line[1 + (side == "light") :: 2]][:20]
        refusals = [
            guest.ask("annotate", note="comment", text=text, at=(node, 1))
            for node, text in zip(ids, ["{\x01" * 250, "a" * 500] * 10, strict=True)
        ]
        assert None in refusals
        assert f"{guest_notes.MAX_COMMENTS_A_SIDE:,} characters in all" in refusals[-1]
    pegs = 2 * 6 * 24 * len(" a1:NNWW")
    assert (len(room.game.dumps()) + pegs) * limits.GAMES < MAX_CHARACTERS


def test_one_address_cannot_use_up_a_lobbys_games(host, monkeypatch):
    monkeypatch.setattr(limits, "GAMES", 2)
    monkeypatch.setattr(limits, "PROXY", "none")
    lobby = host(kind="Lobby")
    seated(lobby, "Eve", "Mal")
    for name in ("Eve", "Mal"):
        Guest(lobby.link, name)
    assert "half of this lobby's games" in lobby._room_host.call(lobby._room_host.overview).trouble
    assert len(lobby.games) == 1


def test_where_select_is_all_there_is_connections_stay_within_it(host, monkeypatch):
    assert limits.MAX_SELECTED_SOCKETS < 500
    monkeypatch.setattr(selectors, "DefaultSelector", selectors.SelectSelector)
    monkeypatch.setattr(limits, "MAX_SELECTED_SOCKETS", 1)
    room = host()
    dark = Guest(room.links["dark"])
    with pytest.raises((InvalidMessage, ConnectionClosed, OSError)):
        Guest(room.links["watch"])
    dark.play(FIRST)
    assert "no more than" in room._room_host.overview().trouble


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on files")
def test_with_few_files_the_game_is_still_saved_and_nothing_is_logged(tmp_path):
    script = f"""
import resource, eigen_widget as ew
resource.setrlimit(resource.RLIMIT_NOFILE, (100, 100))
with ew.Room(path={str(tmp_path / "a.eigen")!r}) as room:
    print(room.links["dark"], room.port, flush=True)
    input()
"""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as process:
        link, port = process.stdout.readline().split()
        dark = Guest(link)
        crowd = [socket.create_connection(("127.0.0.1", int(port)), 60) for _ in range(120)]
        assert crowd[-1].recv(1) == b""
        dark.play(FIRST)
        eventually(lambda: ew.load(tmp_path / "a.eigen").turns == [ew.Turn(FIRST)])
        assert process.communicate("\n")[1] == ""
    for each in crowd:
        each.close()


def test_with_no_file_left_the_server_rests_and_then_accepts_again(host, monkeypatch, caplog):
    accept, failures = socket.socket.accept, []

    def fail_once(listener):
        if failures:
            return accept(listener)
        failures.append(OSError(errno.EMFILE, "Too many open files"))
        raise failures[0]

    room = host()
    monkeypatch.setattr(socket.socket, "accept", fail_once)
    Guest(room.links["dark"])
    assert "Too many open files" in room._room_host.overview().trouble
    assert not caplog.records


@pytest.mark.parametrize(
    ("name", "hardware", "own"),
    [
        ("VMware Network Adapter VMnet1", "12-34-56-00-00-01", "10.0.0.7"),
        ("Ethernet 2", "0A-00-27-00-00-05", "10.0.0.7"),
        ("Ethernet 3", "12-34-56-00-00-01", "10.0.0.1"),
        ("vEthernet (WSL)", "00-15-5D-00-00-01", "172.20.0.9"),
        ("docker0", "12:34:56:00:00:01", "172.17.0.2"),
    ],
)
def test_the_link_has_the_real_adapters_address(monkeypatch, name, hardware, own):
    def adapter(hardware, ip):
        families = ((psutil.AF_LINK, hardware), (socket.AF_INET, ip))
        return [SimpleNamespace(family=family, address=text) for family, text in families]

    adapters = {name: adapter(hardware, own), "Wi-Fi": adapter("A4-00-00-00-00-01", "192.168.9.20")}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", dict)
    found = address.Address(8000, share=True, url=None)
    assert found.base == "http://192.168.9.20:8000"
    assert own in found.reach
