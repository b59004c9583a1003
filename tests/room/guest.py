"""A guest's page, as the room sees it."""

import json
import secrets
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


def socket_of(link):
    return link.replace("http", "ws", 1) + "/socket"


def open_socket(link, **options):
    origin = f"http://{urlsplit(link).netloc}"
    return connect(socket_of(link), **{"origin": origin, "proxy": None, **options}).__enter__()


def seated(lobby, *names):
    guests = [Guest(lobby.link, name) for name in names]
    for guest in guests[: len(guests) // 2 * 2]:
        guest.sees()
    return guests


def players(lobby):
    return [(game.tags["Dark"], game.tags["Light"]) for game in lobby.games]


class Guest:
    def __init__(self, link, name=None, secret=None):
        self.link, self.secret = link, secret or secrets.token_hex(16)
        self.client, self.count = secrets.token_hex(4), 0
        self.heard, self.news = [], {}
        self.connect()
        if name:
            self.say("name", name=name)
            self.until(lambda: self.standing["name"])

    def connect(self):
        self.socket, self.news = open_socket(self.link), {}
        self.say("hello", secret=self.secret)
        self.until(lambda: "standing" in self.news)

    def say(self, kind, /, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def until(self, condition):
        while not condition():
            self.heard.append(self.socket.recv(60))
            self.news |= json.loads(self.heard[-1])

    def has(self, **parts):
        """Waits until its standing has these parts."""
        self.until(lambda: all(self.standing.get(name) == part for name, part in parts.items()))

    def refusal(self, kind, /, **fields):
        self.news.pop("refusal", None)
        self.say(kind, **fields)
        self.until(lambda: "refusal" in self.news)
        return self.news["refusal"]

    def parting(self):
        """The reason with which the room closes the socket."""
        try:
            self.until(lambda: False)
        except ConnectionClosed as closed:
            return closed.rcvd and (closed.rcvd.reason or closed.rcvd.code)

    @property
    def standing(self):
        return self.news["standing"]

    @property
    def line(self):
        if "snapshot" not in self.news:
            return None
        nodes = self.news["snapshot"]["nodes"] | self.news["state"]["changes"]
        line = [nodes["0"]]
        while line[-1]["children"]:
            line.append(nodes[str(line[-1]["children"][0])])
        return line[1:]

    @property
    def turns(self):
        return None if self.line is None else [node["turn"] for node in self.line]

    def sees(self, *turns):
        self.until(lambda: self.turns == list(turns))

    def request(self, kind, /, at=None, **fields):
        self.count += 1
        node, step = at or self.news["state"]["live"]
        return {
            "client": self.client,
            "id": self.count,
            "seen": 0,
            "game": self.news["snapshot"]["game"],
            "jumps": 0,
            "at": {"node": node, "step": step},
            "command": {"type": kind, **fields},
        }

    def ask(self, kind, /, **fields):
        """Why a session's command was refused, or None."""
        return self.deliver(self.request(kind, **fields))

    def deliver(self, request):
        def answer():
            return self.standing.get("answers", {}).get(self.client, {"id": 0})

        self.say("ask", request=request)
        self.until(lambda: answer()["id"] >= request["id"])
        return dict(answer().get("refused", [])).get(request["id"])

    def catch_up(self):
        """Reads all that it has been sent so far."""
        assert self.ask("ping") is None

    def play(self, actions):
        for action in actions.split():
            assert self.ask("play", actions=action) is None
