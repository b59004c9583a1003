import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import eigen_widget as ew
from eigen_widget.matches import match, tournament
from eigen_widget.players import PlayerError, ask
from eigen_widget.players.folders import load_players
from eigen_widget.players.logs import KEPT, Log

from .helpers import dice

START = ew.Position()
GOOD = "import eigen_widget as ew\ndef player(position):\n    return ew.greedy_player(position)\n"
#: For a program that is meant to answer, however busy the machine is.
AMPLE = 120


def loaded(folder, files, **limits):
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_players(folder, **{"seconds_to_load": AMPLE, "seconds_per_turn": AMPLE} | limits)


def doing(statement):
    return f"import ctypes, os, sys\ndef player(position):\n    {statement}\n"


def notebook(*sources):
    cells = [{"cell_type": "code", "source": source.splitlines(True)} for source in sources]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *cells]})


def is_gone(pid):
    try:
        process = psutil.Process(pid)
        for _ in range(600):
            if process.status() == psutil.STATUS_ZOMBIE or not psutil.wait_procs([process], 0.1)[1]:
                return True
    except psutil.NoSuchProcess:
        return True
    return False


@pytest.mark.parametrize(
    ("statement", "what"),
    [
        ("while True: pass", "ran out of time after 0.3 s"),
        ("10 ** 10 ** 8", "ran out of time after 0.3 s"),
        ("os._exit(3)", "ended its process with exit code 3"),
        ("sys.exit()", "raised SystemExit"),
        ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
        ("input()", "raised EOFError"),
        ("ctypes.memset(0, 0, 1)", "raised OSError" if os.name == "nt" else "crashed"),
    ],
)
def test_an_accident_names_the_student_the_line_and_the_position(tmp_path, statement, what):
    seconds = 0.3 if "time" in what else AMPLE
    bots = loaded(tmp_path, {"Zoë.py": doing(statement)}, seconds_per_turn=seconds)
    with pytest.raises(PlayerError) as caught:
        ask(bots["Zoë"], START)
    assert str(caught.value).startswith(f"Zoë {what}")
    assert str(caught.value).endswith(f"(Zoë.py, line 3: {statement}). Position: {START}")


def test_memory_is_bounded(tmp_path):
    statement = "[b'x' * 2**20 for _ in range(900)]"
    bots = loaded(tmp_path, {"ann.py": doing(statement)}, megabytes=100)
    with pytest.raises(PlayerError, match="ann used more than 100 MB of memory") as caught:
        bots["ann"](START)
    assert "ann.py, line 3" in str(caught.value) or os.name == "nt"


def test_a_stopped_clock_is_no_way_out(tmp_path):
    code = doing(
        "import faulthandler; faulthandler.cancel_dump_traceback_later(); os.read(*os.pipe())"
    )
    with pytest.raises(PlayerError, match="ran out of time"):
        loaded(tmp_path, {"ann.py": code}, seconds_per_turn=0.1)["ann"](START)


def test_what_does_not_load_says_why_and_forfeits(tmp_path):
    files = {
        "a.py": "x = 1\ndef player(position)\n",
        "b.py": "import no_such_thing\n",
        "c.py": "def my_player(position): pass\n",
        "d.ipynb": "{",
        "e.ipynb": notebook("x = 1", "\nx / 0"),
        "_helper.py": "",
        "._a.py": b"\0",
        "notes.txt": "",
    }
    bots = loaded(tmp_path, files)
    assert [bot.error.removeprefix(f"{name} did not load: ") for name, bot in bots.items()] == [
        "it raised SyntaxError: expected ':' (a.py, line 2: def player(position))",
        "it raised ModuleNotFoundError: No module named 'no_such_thing' "
        "(b.py, line 1: import no_such_thing)",
        "it has no function named player: write def player(position)",
        "d.ipynb is not a Jupyter notebook, or is cut short",
        "it raised ZeroDivisionError: division by zero (e.ipynb, cell 3, line 2: x / 0)",
    ]
    assert bots["a"].error in repr(bots)
    m = match(bots["b"], "random", games=2)
    assert (m.losses, m.forfeits[1].reason.startswith(bots["b"].error)) == (2, True)
    assert "ModuleNotFoundError" in m.logs["b"]


def test_a_loop_on_loading_is_ended(tmp_path):
    bots = loaded(tmp_path, {"ann.py": "while True: pass"}, seconds_to_load=0.2)
    assert "ran out of time after 0.2 s (ann.py, line 1: while True: pass)" in bots["ann"].error


def test_files_as_people_save_them(tmp_path):
    text = f"# café\n{GOOD}"
    files = {
        "bom.py": text.replace("\n", "\r\n").encode("utf-8-sig"),
        "notepad.PY": text.encode("cp1252"),
        "shell.py": text.encode("utf-16"),
        "random.py": f"import _mine, fractions, statistics\nopen('_mine.py').close()\n{GOOD}",
        "random.ipynb": notebook(GOOD),
        "_mine.py": "",
    }
    bots = loaded(tmp_path, files)
    assert repr(bots) == "5 programs ready: bom, notepad, random, random.ipynb, shell"


def test_a_notebook_runs_without_its_magics_and_experiments(tmp_path):
    cells = notebook(
        "%pip install x\n!ls\nimport eigen_widget as ew\nfrom eigen_widget import tournament",
        "%%bash\nexit 1",
        "%%time\nTURN = 'a1-a2'\ndef player(position):\n    return TURN\nplayer?",
        "m = ew.match(player, 8, games=10**6)\nwins = m.wins\nprint(wins)\new.Board(m)",
        "def try_out():\n    tournament([8, 8], games=10**6)\ntry_out()\ndisplay(TURN)",
        "def mine(position):\n    def wins(): return TURN\n    return wins()\nplayer = mine",
        "n = 1\nn = ew.match(8, 8, games=10**6)\nn.wins\ndef show(): print(m)\nshow()",
        "TURN += ' a2:NE a2:E'\nprint('loaded')",
    )
    bot = loaded(tmp_path, {"ann.ipynb": cells})["ann"]
    assert (bot.error, bot.log) == ("", "loaded\n")
    assert bot(START) == ew.Turn("a1-a2 a2:NE a2:E")


def test_printing_goes_to_a_bounded_log_of_its_own(tmp_path, capfd):
    statement = "print('first'); os.write(2, b'x' * 10**6); print('é', end='last'); 1 / 0"
    bots = loaded(tmp_path, {"ann.py": doing(statement), "bob.py": GOOD})
    t = tournament(bots, games=2)
    assert list(t.logs) == ["ann"]
    assert t.logs["ann"].startswith("[Round 1]\nfirst\nxxx")
    assert "élast" in t.logs["ann"]
    assert t.logs["ann"].endswith("ZeroDivisionError: division by zero\n")
    assert max(len(t.logs["ann"]), len(bots["ann"].log)) < 2 * KEPT + 100
    assert capfd.readouterr() == ("", "")


def test_a_log_keeps_both_ends():
    log, text = Log(), "".join(f"{n}\n" for n in range(20_000))
    for start in range(0, len(text), 777):
        log.write(text[start : start + 777])
    gap = f"\n[... {len(text) - 2 * KEPT:,} characters left out ...]\n"
    assert str(log) == text[:KEPT] + gap + text[-KEPT:]


def test_programs_share_no_names_and_give_the_same_games_anywhere(tmp_path):
    code = """import os, random, eigen_widget as ew
def evaluate(): return {}
def player(position):
    if evaluate() and random.random() < 0.1: os._exit(1)
    print(os.getpid())
    return ew.greedy_player(position)
"""
    bots = loaded(tmp_path, {"ann.py": code.format(0), "bob.py": code.format(1)})
    for file in tmp_path.iterdir():
        file.unlink()
    here = tournament(bots, games=6, seconds_per_turn=AMPLE)
    assert {forfeit.player for forfeit in here.forfeits} == {"bob"}
    assert 0 < len(here.forfeits) < 6
    there = tournament(bots, games=6, seconds_per_turn=AMPLE, processes=2)
    with ThreadPoolExecutor(2) as threads:
        assert here == there == tournament(bots, 6, 0, threads, seconds_per_turn=AMPLE)
    printed = {line for t in (here, there) for line in t.logs["ann"].split() if line.isdecimal()}
    assert printed
    assert all(is_gone(int(pid)) for pid in printed)


def test_a_clock_holds_any_function_and_hurries_the_engine():
    def looping(position):
        while position.side == "dark":
            pass
        return next(position.legal_turns())

    m = match(looping, ew.Engine(seconds=3600), 1, seconds_per_turn=0.2, names=("Ann", "E"))
    assert m.forfeits[0].reason.startswith("Ann ran out of time after 0.2 s (test_programs.py, li")
    m = match(ew.Engine(seconds=3600), "random", 1, seconds_per_turn=0.01, max_turns=6)
    assert (m.unfinished, m.forfeits) == (1, ())
    assert m.games[0].tags["Event"].endswith(", 0.01 s a turn")


def test_a_function_under_a_clock_is_seeded():
    first, second = (match(dice, "random", 2, seconds_per_turn=AMPLE) for _ in range(2))
    assert (first, first.forfeits) == (second, ())


def test_loading_the_engine_is_not_on_the_clock(tmp_path):
    code = """import time, eigen_widget as ew
from eigen_widget.engine import loading
attempt = loading.Loader.attempt
loading.Loader.attempt = lambda self: time.sleep(1.5) or attempt(self)
def player(position):
    return ew.analyze(position, nodes=10).best
"""
    ew.analyze(START, nodes=10)
    bot = loaded(tmp_path, {"ann.py": code}, seconds_per_turn=1.4)["ann"]
    assert ask(bot, START, rng=random.Random(0)) == ew.analyze(START, nodes=10).best


def test_a_program_does_not_outlive_a_killed_parent(tmp_path):
    (tmp_path / "ann.py").write_text(
        f"import os\n{GOOD.replace('return', 'print(os.getpid()); return')}"
    )
    script = """import sys, eigen_widget as ew
from eigen_widget.players.folders import load_players
bot = load_players(sys.argv[1], seconds_per_turn=120)["ann"]
bot(ew.Position()); print(bot.log, flush=True); input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], **pipes) as parent:
        pid = int(parent.stdout.readline())
        parent.kill()
    assert is_gone(pid)


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf"), True, "1"])
def test_a_senseless_clock_is_refused(seconds):
    with pytest.raises((TypeError, ValueError), match="seconds_per_turn is a finite number"):
        match("random", "random", seconds_per_turn=seconds)


def test_a_folder_without_programs_is_explained(tmp_path):
    (tmp_path / "ann.txt").touch()
    for path, message in [("", "no .py file"), ("x", "no folder"), ("ann.txt", "is a file")]:
        with pytest.raises((OSError, ValueError), match=message):
            load_players(tmp_path / path)
