"""Start-up, in fresh processes."""

import os
import subprocess
import sys

import pytest

from eigen_widget import engine
from eigen_widget.engine import loading
from eigen_widget.rules import Position

from ..support import ROOT

#: Prints whether this process compiled anything itself, and an answer that needs the kernel.
ANSWER = """
import threading
from eigen_widget import engine
from eigen_widget.rules import Position
stop = threading.Event()
stop.set()
assert not engine.is_ready() and not engine.prepare(stop)
best = engine.analyze(Position(), nodes=3000).best
assert engine.is_ready() and engine.solve(Position()).status == "no win"
from eigen_widget.engine.kernel import entry
functions = entry.run_perft, entry.run_search, entry.run_proof
print(any(f.stats.cache_misses for f in functions), engine.perft(Position(), 2), best)
"""


def start(code, **environment):
    return subprocess.Popen(
        [sys.executable, "-c", code],
        cwd=ROOT,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_importing_loads_neither_numba_nor_numpy():
    code = "import sys, eigen_widget.players.levels; print({'numba', 'numpy'} & set(sys.modules))"
    assert start(code).communicate() == ("set()\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache folder as Linux does")
def test_a_class_starts_at_once_with_no_writable_home(tmp_path):
    (blocked := tmp_path / "a file").touch()
    folders = {"EIGEN_WIDGET_CACHE": blocked / "x", "XDG_CACHE_HOME": blocked, "TMPDIR": tmp_path}
    environment = {name: str(folder) for name, folder in folders.items()}
    kernels = [start(ANSWER, **environment) for _ in range(2)]
    cold = [kernel.communicate() for kernel in kernels]
    warm = start(ANSWER, **environment).communicate()

    expected = f"False 828 {engine.analyze(Position(), nodes=3000).best}\n"
    assert [out for out, _ in [*cold, warm]] == [expected] * 3
    assert all("Compiling the engine" in notice for _, notice in cold)
    assert warm[1] == ""
    assert len(list(tmp_path.glob("eigen-widget-*/kernel-*/complete"))) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX permissions")
def test_a_temporary_folder_that_others_can_write_to_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    shared = list(loading._cache_roots())[-1]
    assert shared.parent == tmp_path
    shared.chmod(0o777)
    assert shared not in loading._cache_roots()


def test_any_kernel_source_changes_the_cache_key(tmp_path, monkeypatch):
    for name in ("engine/kernel/entry.py", "engine/kernel/board.py", "rules/geometry.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("")
    monkeypatch.setattr(loading, "_ENGINE", tmp_path / "engine")
    before = loading._cache_key()
    assert loading._cache_key() == before
    (tmp_path / "engine/kernel/board.py").write_text("NOBODY = -2")
    assert loading._cache_key() != before
