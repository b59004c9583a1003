"""Who gets in, and how much they may use."""

import socket
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import ipywidgets
import pytest
from websockets.exceptions import ConnectionClosed, InvalidMessage, InvalidStatus

import eigen_widget as ew
from eigen_widget.room import address, limits, server

from ..widgets.page import eventually
from .guest import Guest, open_socket


def fetch(url):
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=60) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


def token(link):
    return link.rpartition("/")[2]


def test_it_listens_on_loopback_unless_it_is_shared(host, monkeypatch, capsys):
    bind, asked = server.netutil.bind_sockets, []

    def bind_here(port, where, *arguments, **options):
        asked.append(where)
        return bind(port, "127.0.0.1", *arguments, **options)

    monkeypatch.setattr(server.netutil, "bind_sockets", bind_here)
    monkeypatch.setattr(address, "network_address", lambda: "192.0.2.7")
    assert host().links["dark"].startswith("http://127.0.0.1:")
    assert not capsys.readouterr().out
    room = host(share=True)
    assert asked == ["127.0.0.1", "0.0.0.0"]
    assert room.links["dark"].startswith(f"http://192.0.2.7:{room.port}/")
    said = capsys.readouterr().out
    assert f"Port {room.port} is open" in said
    assert "not encrypted" in said


def test_only_a_whole_link_of_this_room_leads_anywhere(host):
    room, other = host(), host()
    link, base = room.links["dark"], f"http://127.0.0.1:{room.port}"
    assert fetch(link)[0] == fetch(f"{link}/")[0] == 200
    for wrong in (base, link[:-1], f"{base}/{token(other.links['dark'])}", f"{link}/board.js"):
        status, text = fetch(wrong)
        assert status == 404
        assert "leads to no game" in text
    with pytest.raises(InvalidStatus, match="404"):
        open_socket(link[:-1])


def test_nothing_that_a_guest_or_a_saved_output_gets_holds_a_link(host):
    room = host()
    dark = Guest(room.links["dark"], "Ada")
    dark.play("c1-c2")
    seen = f"{fetch(dark.link)} {dark.heard} {room!r} {room._repr_mimebundle_()}"
    seen += str(ipywidgets.Widget.get_manager_state())
    tokens = [token(link) for link in room.links.values()]
    assert len(set(tokens)) == 3
    assert all(len(each) >= 22 and each not in seen for each in tokens)


def test_another_site_cannot_open_the_socket_but_the_proxy_can(host):
    room = host(url="https://hub.example.org/user/ada/proxy/{port}/")
    link = room.links["dark"]
    assert link == f"https://hub.example.org/user/ada/proxy/{room.port}/{token(link)}"
    direct = f"http://127.0.0.1:{room.port}/{token(link)}"
    open_socket(direct, origin="https://hub.example.org").close()
    for origin in ("https://other.example.org", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(direct, origin=origin)


def test_the_engine_is_served_only_if_the_host_allows_it(host):
    room = host()
    dark = Guest(room.links["dark"])
    assert fetch(f"{dark.link}/engine")[0] == 404
    room.hints = True
    dark.until(lambda: dark.standing.get("hints"))
    assert fetch(f"{dark.link}/engine")[0] == 200


@pytest.mark.parametrize(
    "message", ["", "[]", '{"type": "run"}', '{"type": "hello", "secret": "%s"}' % ("a" * 32)]
)
def test_nonsense_ends_only_that_socket(host, message):
    room = host()
    dark, watcher = Guest(room.links["dark"]), Guest(room.links["watch"])
    watcher.socket.send(message)
    assert watcher.parting() == "malformed"
    dark.play("c1-c2")


def test_a_guest_past_a_limit_is_sent_away_and_the_rest_play_on(host, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0.01)
    room = host()
    dark, large, hasty = (Guest(room.links[name]) for name in ("dark", "watch", "watch"))
    large.say("name", name="a" * limits.MESSAGE_BYTES)
    assert large.parting() in (1009, "message too big")
    for _ in range(limits.MESSAGES_AT_ONCE):
        hasty.say("ask", request=hasty.request("ping"))
    assert hasty.parting() == "too fast"
    tabs = [Guest(dark.link, secret=dark.secret) for _ in range(limits.CONNECTIONS_A_GUEST)]
    assert dark.parting() == "replaced"
    tabs[0].play("c1-c2")


def test_connections_past_the_limit_are_refused_until_one_goes(host, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    room = host()
    dark, light = Guest(room.links["dark"]), Guest(room.links["light"])
    with pytest.raises((InvalidMessage, ConnectionClosed, OSError)):
        Guest(room.links["watch"])
    dark.play("c1-c2")
    light.socket.close()
    eventually(lambda: len(room.guests) == 1)
    Guest(room.links["watch"])


def test_a_silent_socket_is_let_go(host, monkeypatch):
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.5)
    with pytest.raises(ConnectionClosed):
        open_socket(host().links["dark"]).recv(60)


def test_a_name_is_cleaned_and_stays_text(host):
    room = host()
    dark = Guest(room.links["dark"], ' <b>A"\u202e\x00\n] </b> ')
    assert ew.loads(room.game.dumps()).tags["Dark"] == '<b>A" ] </b>'
    assert "at most 40" in dark.refusal("name", name="a" * 41)
    assert "name first" in dark.refusal("name", name="\u200b")


def test_a_taken_port_is_named_and_closing_frees_it(host):
    room = host()
    guest = Guest(room.links["dark"])
    with pytest.raises(OSError, match=f"Port {room.port} is taken"):
        host(port=room.port)
    room.close()
    room.close()
    assert guest.parting() == "closed"
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", room.port))
    Guest(host(port=room.port).links["dark"])
