"""Start-up, in fresh processes."""

import os
import shutil
import subprocess
import sys

import pytest

from eigen_widget.engine import built

from ..support import ROOT


def printed(code, **environment):
    return printed_by(f"import sys\nfrom eigen_widget import engine\n{code}", **environment)


def printed_by(script, **environment):
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_importing_loads_neither_llvmlite_nor_numpy():
    code = "import eigen_widget.players.levels; print({'llvmlite', 'numpy'} & set(sys.modules))"
    assert printed(code) == "set()"


def test_a_first_answer_needs_no_numba_and_writes_nothing(tmp_path):
    code = """
import contextlib, threading
from eigen_widget.engine.loading import while_loading
from eigen_widget.rules import Position
sys.modules["numba"] = None
stop, waits = threading.Event(), []
stop.set()
with while_loading(lambda: waits.append(1) or contextlib.nullcontext()):
    assert not engine.is_ready() and not engine.prepare(stop)
    assert len(engine.analyze(Position(), nodes=3000).best) == 3
    assert engine.is_ready() and engine.prepare(stop)
print(engine.perft(Position(), 2), len(waits))
"""
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "TMPDIR"), str(tmp_path))
    assert printed(code, **folders) == "828 2"
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_that_is_forked_in_mid_load_has_an_engine():
    code = """
import os, threading, warnings
from eigen_widget.rules import Position
warnings.simplefilter("ignore")
stop = threading.Event()
stop.set()
assert not engine.prepare(stop)
if os.fork() == 0:
    os._exit(engine.perft(Position(), 1))
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    assert printed(code) == "6"


def test_with_nothing_to_run_it_the_error_says_what_to_install():
    code = """
sys.modules["llvmlite"] = sys.modules["wasmtime"] = None
try:
    engine.prepare()
except ImportError as error:
    print(error)
del sys.modules["llvmlite"]
assert engine.prepare()
"""
    assert "pip install llvmlite" in printed(code)


@pytest.mark.parametrize("name", [built.BITCODE, built.MANIFEST])
@pytest.mark.parametrize("kept", [0, 50, 100_000])
def test_a_damaged_install_is_an_error_and_not_a_crash(tmp_path, monkeypatch, name, kept):
    folder = shutil.copytree(built.FOLDER, tmp_path / "built")
    whole = (folder / name).read_bytes()
    (folder / name).write_bytes(whole[:kept] + bytes(4096) + whole[kept + 4096 :])
    monkeypatch.setattr(built, "FOLDER", folder)
    with pytest.raises(RuntimeError, match="Install eigen-widget again"):
        built.read(built.BITCODE)
