"""Stands in for a browser: sends a board requests, and reads what the board sends."""

import json
import time


class Page:
    def __init__(self, board, client="page"):
        self.board, self.client, self.count = board, client, 0

    @property
    def state(self):
        return self.trait("_state")

    def trait(self, name):
        return json.loads(json.dumps(self.board.get_state(name)[name], allow_nan=False))

    def message(self, kind, /, onward="", **fields):
        self.count += 1
        state = self.state
        node, step = state["place"]
        return {
            "client": self.client,
            "id": self.count,
            "seen": 0,
            "game": self.trait("_tree")["game"],
            "jumps": state["jumps"],
            "at": {"node": node, "step": step, "onward": onward},
            "command": {"type": kind, **fields},
        }

    def deliver(self, content):
        self.board._handle_custom_msg(content, [])

    @property
    def refusals(self):
        return dict(self.state["answers"][self.client].get("refused", []))

    def send(self, kind, /, **fields):
        """Whether the request was carried out."""
        self.deliver(self.message(kind, **fields))
        assert self.state["answers"][self.client]["id"] == self.count, self.state["notice"]
        return self.count not in self.refusals

    def click(self, *turns, **fields):
        for action in " ".join(turns).split():
            assert self.send("play", actions=action, **fields), self.refusals

    def tree(self):
        """The turns that a browser would hold, as (depth, text, comment, result), parents first."""
        nodes = {**self.trait("_tree")["nodes"], **self.state["changes"]}
        rows, stack = [], [(0, 0)]
        while stack:
            depth, key = stack.pop()
            node = nodes[str(key)]
            comment = node.get("notes", {}).get("comment", "")
            rows.append((depth, node["turn"], comment, node.get("declared", {}).get("result")))
            stack += [(depth + 1, child) for child in reversed(node["children"])]
        return rows


def eventually(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
