"""Whatever happens to a process that uses the engine, it ends in its own way and not by a crash."""

import gc
import os
import weakref

import pytest

from eigen_widget import engine
from eigen_widget.engine.kernel.protocol import JobKind
from eigen_widget.engine.limits import Limit
from eigen_widget.engine.loading import require_ready
from eigen_widget.rules import Position

from .test_loading import printed_by

# The script's last line is reached just as LLVM starts to compile.
IN_MID_LOAD = """
import atexit, os, signal, threading, time
atexit.register(lambda: print("exit", flush=True))
import llvmlite.binding as llvm
import eigen_widget as ew
compiling, finalize = threading.Event(), llvm.ExecutionEngine.finalize_object
def announced(compiler):
    compiling.set()
    {meanwhile}
    finalize(compiler)
    print("compiled", flush=True)
llvm.ExecutionEngine.finalize_object = announced
def behind(work):
    def quietly():
        try: work(ew.Position())
        except ew.engine.CancelledError: pass
    threading.Thread(target=quietly, daemon=True).start()
{start}
compiling.wait()
"""


@pytest.mark.parametrize("start", ["b = ew.Board(dark=3)", "behind(ew.candidates)"])
def test_a_script_that_ends_in_mid_load_waits_for_llvm(start):
    pytest.importorskip("llvmlite")
    assert printed_by(IN_MID_LOAD.format(start=start, meanwhile="")).split() == ["compiled", "exit"]


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_ctrl_c_does_not_cut_that_wait_short():
    pytest.importorskip("llvmlite")
    press = "for _ in 'abc': time.sleep(0.2); os.kill(os.getpid(), signal.SIGINT)"
    wait = "while threading.main_thread().is_alive(): time.sleep(0.01)"
    code = IN_MID_LOAD.format(start="behind(ew.candidates)", meanwhile=f"{wait}\n    {press}")
    assert printed_by(code).split() == ["compiled", "exit"]


def test_no_load_starts_behind_an_exit_but_the_exit_itself_may_search():
    code = """
import atexit, threading
asked = threading.Event()
def late():
    asked.wait()
    from eigen_widget import engine
    print(engine.prepare())
thread = threading.Thread(target=late, daemon=True)
thread.start()
@atexit.register
def last():
    asked.set()
    thread.join()
    import eigen_widget as ew
    print(len(ew.analyze(ew.Position(), nodes=100).best))
"""
    assert printed_by(code).split() == ["False", "3"]


def test_a_script_can_end_in_mid_search():
    code = """
import threading, eigen_widget as ew
deep = threading.Event()
options = {"seconds": 600, "threads": 4, "on_update": lambda found: found.depth < 3 or deep.set()}
threading.Thread(target=ew.analyze, args=[ew.Position()], kwargs=options, daemon=True).start()
print(deep.wait())
"""
    assert printed_by(code).split() == ["True"]


def test_a_helper_keeps_the_table_that_it_shares():
    kernel, limit = require_ready(None), Limit(nodes=1000)
    leader = kernel.job(JobKind.ANALYZE, Position(), limit, threads=2)
    helper, kept = leader.helper(Position(), limit, threads=2), weakref.ref(leader)
    del leader
    gc.collect()
    assert kept() is not None
    del helper
    assert kept() is None


def test_ctrl_c_twice_at_any_two_points_leaves_no_search_running():
    """Python hears Ctrl-C as a function starts or a built-in returns. A profiler strikes there."""
    code = """
import itertools, sys, threading, time
import eigen_widget as ew
from eigen_widget.engine import running
ew.engine.prepare()

def search(first, gap):
    points, struck = itertools.count(), []
    def strike(frame, event, _):
        if frame.f_code.co_filename == running.__file__ and event in ("call", "c_return"):
            if next(points) in (first, first + gap):
                struck.append(event)
                raise KeyboardInterrupt
    def rearm(*_):  # A profiler that raises is removed.
        sys.setprofile(strike)
        return rearm
    sys.settrace(rearm)
    try:
        assert ew.analyze(ew.Position(), seconds=600, threads=4).interrupted
    except KeyboardInterrupt:
        pass
    finally:
        sys.settrace(None), sys.setprofile(None)
    return len(struck)

twice = sum(search(first, gap) == 2 for first in range(25) for gap in (1, 2, 3))
while threading.active_count() > 1:
    time.sleep(0.01)
print(twice > 10)
"""
    assert printed_by(code).split() == ["True"]


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_a_burst_of_real_ctrl_cs_leaves_the_engine_sound():
    code = """
import signal, threading, eigen_widget as ew
ew.engine.prepare()
is_searching = False
def press(*_):
    if is_searching:
        raise KeyboardInterrupt
signal.signal(signal.SIGALRM, press)
for gap in [0.0002, 0.001, 0.005] * 4:
    signal.setitimer(signal.ITIMER_REAL, 0.05, gap)
    try:
        is_searching = True
        ew.analyze(ew.Position(), seconds=600, threads=4)
        is_searching = False
    except KeyboardInterrupt:
        is_searching = False
    signal.setitimer(signal.ITIMER_REAL, 0)
print(ew.analyze(ew.Position(), nodes=20_000).best)
"""
    assert printed_by(code) == str(engine.analyze(Position(), nodes=20_000).best)
