"""Test data and random positions, for every test."""

import json
import random
from pathlib import Path

from hypothesis import strategies as st

from eigen_widget.rules import HOLES, SQUARES, Position

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"


def cases(name):
    return json.loads((DATA / name).read_text(encoding="utf-8"))


def random_position(rng: random.Random) -> Position:
    """Any count of pieces and pegs, in any phase, with bare and nearly full pieces common."""
    squares = rng.sample(SQUARES, 12)

    def side():
        counts = [rng.choice([0, 1, 2, 5, 12, 22, 23, 24]) for _ in range(rng.choice([2, 2, 3, 6]))]
        return " ".join(f"{squares.pop()}:{'+'.join(rng.sample(HOLES, n)) or '-'}" for n in counts)

    state = f"{rng.choice(['dark', 'light'])} {rng.choice(['move', 'move', 'peg1', 'peg2'])}"
    return Position.parse(f"{side()} / {side()} / {state}")


def random_actions(rng: random.Random, count: int, start: Position | None = None):
    """Up to `count` legal actions in a row."""
    position, actions = start or Position(), []
    while len(actions) < count and not position.winner:
        actions.append(rng.choice(position.legal_actions()))
        position = position.play(actions[-1])
    return actions


seeds = st.integers(0, 2**32).map(random.Random)
positions = seeds.map(random_position)
