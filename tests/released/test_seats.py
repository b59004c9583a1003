"""The games and seats that release 397e479 wrote for a lobby and for a room."""

import json
import shutil

import pytest
from websockets.exceptions import ConnectionClosed

import eigen_widget as ew

from ..record.test_game import FIRST, REPLY
from ..room.guest import Guest
from ..support import ROOT

STORED = ROOT / "tests" / "data" / "released-397e479" / "rooms"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED, tmp_path / "rooms")


def test_a_lobby_opens_with_its_links_seats_and_results(folder):
    old = json.loads((STORED / ".class.eigen.seats.json").read_text())
    for _ in range(2):
        with ew.Lobby(path=folder / "class.eigen", port=0) as lobby:
            assert lobby.link.endswith(old["tokens"]["lobby"])
            assert lobby.games == list(ew.load_all(STORED / "class.eigen"))
            # Those who came before a removal hold the link that it replaced.
            link = f"{lobby.link.rpartition('/')[0]}/{next(iter(old['retired']))}"
            guests = [Guest(link, secret=letter * 32) for letter in "abc1"]
            assert [(g.standing["name"], g.standing["side"], g.turns) for g in guests] == [
                ("Ada", "light", [FIRST]),
                ("Bo", "light", [FIRST]),
                ("Cyrus", "dark", ["c1-c2"]),
                ("Fay", "dark", []),
            ]
            points = {row["name"]: row["points"] for row in lobby.standings.rows()}
            assert points == {"Ada": 1, "Bo": 0, "Cyrus": 0, "Dee": 0, "Eve": 0, "Fay": 0}
            with pytest.raises(ConnectionClosed, match="outdated"):
                Guest(link, secret="f" * 32)
    assert json.loads((folder / ".class.eigen.seats.json").read_text())["version"] == 2


def test_a_room_opens_with_both_devices_of_a_seat(folder):
    old = json.loads((STORED / ".club.eigen.seats.json").read_text())
    with ew.Room(path=folder / "club.eigen", port=0) as room:
        assert {name: link.rpartition("/")[2] for name, link in room.links.items()} == old["tokens"]
        Guest(room.links["light"], secret="b" * 32).play(REPLY)
        for letter in "ac":
            ada = Guest(room.links["dark"], secret=letter * 32)
            assert (ada.standing["name"], ada.turns) == ("Ada", [FIRST, REPLY])
        assert Guest(room.links["watch"], secret="d" * 32).standing["name"] == "Wes"
