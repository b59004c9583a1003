"""A real session on standard input and output, a line of JSON each way, for js/tests."""

import json
import random
import sys

import msgspec

import eigen_widget as ew
from eigen_widget.session.requests import PlayActions, read_request
from eigen_widget.session.session import Session

from ..support import random_actions, random_position


def random_games(count):
    """Each is a list of steps: a position, its legal actions, and the one that was played."""
    for seed in range(count):
        rng = random.Random(seed)
        position, steps = random_position(rng) if seed % 2 else ew.Position(), []
        for action in random_actions(rng, 150, position):
            steps.append([str(position), list(map(str, position.legal_actions())), str(action)])
            position = position.play(action)
        yield [*steps, [str(position), list(map(str, position.legal_actions())), None]]


def main():
    session = Session(ew.Game())
    for message in map(json.loads, sys.stdin):
        if "games" in message:
            print(json.dumps(list(random_games(message["games"]))), flush=True)
            continue
        if "start" in message:
            session = Session(ew.Game(message["start"]))
        elif "play" in message:
            session.do(PlayActions(list(ew.Turn(message["play"]))))
        else:
            session.receive(read_request(message["request"]))
        reply = {"view": msgspec.to_builtins(session.view()), "record": session.game.dumps()}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
