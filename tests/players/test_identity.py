import os
import subprocess
import sys

import pytest

from eigen_widget.players.identity import identify

CELL = """
import enum, functools, pathlib, random, re, sys, threading
from collections import defaultdict
from dataclasses import dataclass
import numpy as np
import eigen_widget as ew
from random import choice

DEPTH = 101
WORDS = {"ann", "bob", "cy", "di", "102"}
TABLE = defaultdict(lambda: 103, a=[104])
WEIGHTS = np.array([105.0, 1])
PATTERN = re.compile("106")
LOCK, RNG, NUMPY_RNG = threading.Lock(), random.Random(), np.random.default_rng()
UNUSED = 999

class Style(enum.Enum):
    BOLD = 107

@functools.cache
def helper(n):
    return n and helper(n - 1) + 108

def scaled(by):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*arguments):
            return by * function(*arguments)
        return wrapper
    return decorate

@scaled(109)
def evaluate(position, bonus=110, *, extra=111):
    return [DEPTH + len(word) for word in WORDS if word in {"x", "y", "z"}]

class Base:
    RATE = 112
    @property
    def size(self): return 113
    @staticmethod
    def still(): return 114

@dataclass
class Bot(Base):
    width: int
    inner: object
    def __call__(self, position, mood):
        print(TABLE, WEIGHTS, PATTERN, LOCK, RNG, NUMPY_RNG, Style.BOLD, choice, file=sys.stderr)
        return helper(115), ew.Position.parse, np.tanh

inner = [ew.Search(evaluate, width=116), ew.Engine(nodes=117), ew.Level(3), ew.random_start(118)]
player = functools.partial(Bot(119, inner).__call__, mood=120)
"""


def run(cell, name="<cell>"):
    exec(compile(cell, name, "exec"), variables := {"__name__": "__main__"})
    return variables


def identity_of(cell):
    return identify(run(cell)["player"])


@pytest.mark.parametrize("old", [*map(str, range(101, 121)), "(3)"])
def test_any_change_that_a_player_can_reach_changes_it(old):
    assert CELL.count(old) == 1
    assert identity_of(CELL.replace(old, old.replace("1", "2", 1).replace("(3", "(4"))) != KNOWN


KNOWN = identity_of(CELL)


def test_a_rerun_a_comment_a_cache_and_other_variables_do_not():
    again = run(f"# Moved down.\n\n{CELL.replace('999', '0')}", "<another cell>")
    again["helper"](5)
    again["RNG"].random()
    assert identify(again["player"]) == KNOWN


def test_it_is_the_same_in_a_new_process():
    script = f"{CELL}\nfrom eigen_widget.players.identity import identify\nprint(identify(player))"
    settings = {"env": os.environ | {"PYTHONHASHSEED": "7"}, "text": True}
    printed = subprocess.check_output([sys.executable, "-c", script], **settings)
    assert printed.strip() == str(KNOWN)


@pytest.mark.parametrize(
    "cell",
    [
        "import my_helpers\ndef player(p): return my_helpers.best(p)",
        "from my_helpers import best as player",
        "def player(p):\n    from my_helpers import best\n    return best(p)",
    ],
)
def test_a_users_module_is_looked_into(cell, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    found = []
    for depth in (1, 1, 2):
        (tmp_path / "my_helpers.py").write_text(f"DEPTH = {depth}\ndef best(p): return DEPTH")
        found.append(identity_of(cell))
        del sys.modules["my_helpers"]
    assert found[0] == found[1] != found[2]


def test_a_file_that_it_names_counts_unless_play_made_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cell = "def player(p): open('log.txt', 'a').write(open('weights.txt').read())"
    (tmp_path / "weights.txt").write_text("1")
    first = identity_of(cell)
    (tmp_path / "log.txt").write_text("1")
    played = (tmp_path / "log.txt").stat().st_mtime_ns
    assert identity_of(cell).is_still(str(first), played)
    assert not identity_of(cell).is_still(str(first), played - 1)
    (tmp_path / "weights.txt").write_text("2")
    assert not identity_of(cell).is_still(str(first), 2**63)


def test_a_class_that_claims_another_module_is_looked_into():
    cell = "class Bot:\n __module__ = 'builtins'\n def __call__(s, p): return {}\nplayer = Bot()"
    assert identity_of(cell.format(1)) == identity_of(cell.format(1)) != identity_of(cell.format(2))


def test_what_cannot_be_looked_through_is_never_taken_for_known():
    cell = "def player(p): return globals()['best'](p)"
    assert identity_of(cell) != identity_of(cell)
