"""Gets the kernel compiled and loaded without freezing the process that needs it.

Compiling holds the GIL for seconds at a time, so a child process does it and fills a cache. A file
lock lets one of many kernels compile while the rest wait.
"""

import contextlib
import getpass
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from pathlib import Path

from ..rules import Position
from .limits import Limit, check_stop
from .options import Judgement

POLL_SECONDS = 0.02
#: Caches of other versions are removed when they have gone unused for this long.
STALE_SECONDS = 30 * 24 * 3600
_ENGINE = Path(__file__).parent
_CHILD = (
    "import pathlib, sys; sys.path[:] = sys.argv[2:]; "
    "from eigen_widget.engine.kernel.entry import build; build(pathlib.Path(sys.argv[1]))"
)


class CancelledError(Exception):
    """`stop` was set before the engine was ready, so there is no answer at all."""


class _Loader:
    """One attempt at a time, on a thread of its own, which an interrupt leaves running."""

    def __init__(self) -> None:
        self.ready = False
        self.forget()

    def forget(self) -> None:
        self.compiling = False
        self._lock = threading.Lock()
        self._attempt: Future[None] | None = None

    def attempt(self) -> Future[None]:
        with self._lock:
            if self._attempt is None or (self._attempt.done() and not self.ready):
                self._attempt = Future()
                threading.Thread(target=self._run, args=(self._attempt,), daemon=True).start()
            return self._attempt

    def _run(self, attempt: Future[None]) -> None:
        try:
            self._load()
            _warm_up()
        except Exception as error:
            attempt.set_exception(error)
        else:
            self.ready = True
            attempt.set_result(None)

    def _load(self) -> None:
        from .kernel.entry import build

        for root in _cache_roots():
            cache = root / _cache_key()
            try:
                self._fill(cache)
                build(cache)
            except Exception:
                # A folder that is read-only, full or damaged: the next one may do.
                shutil.rmtree(cache, ignore_errors=True)
            else:
                return
        self.compiling = True
        build(None)

    def _fill(self, cache: Path) -> None:
        done = cache / "complete"
        if not done.exists():
            from filelock import FileLock

            cache.parent.mkdir(parents=True, exist_ok=True)
            self.compiling = True
            with FileLock(cache.parent / "compile.lock"):
                if not done.exists():
                    _remove_stale(cache.parent)
                    cache.mkdir(exist_ok=True)
                    _compile_in_child(cache)
                    done.touch()
        os.utime(cache)


def _warm_up() -> None:
    """A first search reads the weights and imports modules. No caller's clock should pay for it."""
    from .deepening import Deepening

    Deepening(Position(), Limit(nodes=1), 1, 1, Judgement(), None, None).run()


def _compile_in_child(cache: Path) -> None:
    # In a group of its own, the child outlives a Ctrl-C that is meant for a search.
    subprocess.run(
        [sys.executable, "-c", _CHILD, str(cache), str(_ENGINE.parent.parent), *sys.path],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        check=True,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _cache_roots() -> Iterator[Path]:
    from platformdirs import user_cache_path

    if chosen := os.environ.get("EIGEN_WIDGET_CACHE"):
        yield Path(chosen).absolute()
    yield user_cache_path("eigen-widget", appauthor=False)
    with contextlib.suppress(OSError):
        user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
        shared = Path(tempfile.gettempdir()) / f"eigen-widget-{user}"
        shared.mkdir(mode=0o700, exist_ok=True)
        # The cache holds code, so nobody else may be able to write to it.
        status = shared.lstat()
        if not hasattr(os, "getuid") or (status.st_uid == user and not status.st_mode & 0o077):
            yield shared


def _cache_key() -> str:
    """Everything that the compiled code depends on, and that Numba's own index checks."""
    import llvmlite.binding as llvm
    import numba

    cpu = [llvm.get_host_cpu_name(), *map(os.environ.get, ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES"))]
    with contextlib.suppress(RuntimeError):
        cpu.append(llvm.get_host_cpu_features().flatten())
    entry = _ENGINE / "kernel" / "entry.py"
    setting = sys.version, numba.__version__, cpu, str(entry), entry.stat().st_mtime
    digest = hashlib.sha256(repr(setting).encode())
    for source in (*sorted(entry.parent.glob("*.py")), _ENGINE.parent / "rules" / "geometry.py"):
        digest.update(source.read_bytes())
    return f"kernel-{digest.hexdigest()[:16]}"


def _remove_stale(root: Path) -> None:
    for cache in root.glob("kernel-" + "[0-9a-f]" * 16):
        if time.time() - cache.stat().st_mtime > STALE_SECONDS:
            shutil.rmtree(cache, ignore_errors=True)


_loader = _Loader()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_loader.forget)


def is_ready() -> bool:
    """Whether the compiled code is loaded in this process."""
    return _loader.ready


def prepare(stop: threading.Event | None = None) -> bool:
    """Load the compiled code, compiling it first if need be. False if `stop` was set first."""
    return _wait(stop, announce=False)


def require_ready(stop: threading.Event | None) -> None:
    """Prepare before a search starts its clock, and explain a long wait to whoever is blocked."""
    if not _wait(stop, announce=threading.current_thread() is threading.main_thread()):
        raise CancelledError("stopped while the engine was still being prepared")


def _wait(stop: threading.Event | None, announce: bool) -> bool:
    check_stop(stop)
    if _loader.ready:
        return True
    attempt = _loader.attempt()
    while not wait([attempt], POLL_SECONDS).done:
        if stop is not None and stop.is_set():
            return False
        if announce and _loader.compiling:
            announce = False
            print("Compiling the engine. This happens once, in under a minute.", file=sys.stderr)
    attempt.result()
    return True
