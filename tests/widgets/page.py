"""Stands in for a browser: sends a board requests, and reads what the board sends."""

import json
import time


class Page:
    def __init__(self, board):
        self.board, self.count = board, 0

    @property
    def state(self):
        return self.trait("_state")

    def trait(self, name):
        return json.loads(json.dumps(self.board.get_state(name)[name], allow_nan=False))

    def message(self, kind, **fields):
        self.count += 1
        state = self.state
        stamp = {key: state[key] for key in ("revision", "jumps")}
        stamp |= {"serial": self.trait("_tree")["serial"], "client": "page", "id": self.count}
        return {
            "type": kind,
            **stamp,
            "node": state["place"][0],
            "step": state["place"][1],
            **fields,
        }

    def deliver(self, content):
        self.board._handle_custom_msg(content, [])

    def send(self, kind, **fields):
        """Whether the request was carried out."""
        self.deliver(self.message(kind, **fields))
        return self.state["answers"]["page"] == [self.count, True]

    def tree(self):
        """The turns that a browser would hold, as (depth, text) in written order."""
        nodes = {**self.trait("_tree")["nodes"], **self.state["changes"]}
        rows, stack = [], [(0, 0)]
        while stack:
            depth, key = stack.pop()
            node = nodes[str(key)]
            rows.append((depth, node["turn"], node.get("notes", {}).get("comment", "")))
            stack += [(depth + 1, child) for child in reversed(node["children"])]
        return rows


def eventually(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
