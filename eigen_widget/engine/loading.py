"""Gets the kernel ready once in a process, on a thread that Ctrl-C and `stop` leave running."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ..rules import Position
from .kernel.tasks import Task
from .limits import Limit, check_stop

if TYPE_CHECKING:
    from .job import Job, Machine

POLL_SECONDS = 0.02
#: A fork waits this long for a load that is under way.
FORK_PATIENCE_SECONDS = 30

_around_wait: ContextVar[Callable[[], AbstractContextManager[object]]] = ContextVar(
    "around_wait", default=nullcontext
)


class CancelledError(Exception):
    """`stop` was set before the engine was ready, so there is no answer at all."""


class Kernel:
    """Makes jobs. Creating it does all that is slow, so that no caller's clock pays for that."""

    def __init__(self, new_machine: "Callable[[], Machine]") -> None:
        from .job import Job

        self._new_machine, self._new_job = new_machine, Job
        self.has_threads = new_machine().has_threads

    def job(self, task: Task, position: Position, limit: Limit, **request: float) -> "Job":
        return self._new_job(self._new_machine(), task, position, limit, **request)


def _load() -> Kernel:
    if find_spec("llvmlite"):
        from .native import NativeMachine

        machine = NativeMachine()
        return Kernel(lambda: machine)
    if find_spec("wasmtime"):
        from .sandboxed import SandboxedMachine

        return Kernel(SandboxedMachine)
    raise ImportError(
        "the engine needs llvmlite: pip install llvmlite. "
        "Where that has no wheel, as on an Intel Mac with Python 3.14: pip install wasmtime"
    )


class Loader:
    """One attempt at a time. One that fails is made again when the engine is next needed."""

    def __init__(self) -> None:
        self.kernel: Kernel | None = None
        self.forget()

    def forget(self) -> None:
        self._lock = threading.Lock()
        self._attempt: Future[Kernel] | None = None

    def finish(self) -> None:
        """A child that was forked in mid-load would find LLVM's lock held for ever."""
        if self._attempt is not None:
            wait([self._attempt], FORK_PATIENCE_SECONDS)

    def attempt(self) -> Future[Kernel]:
        with self._lock:
            if self._attempt is None or (self._attempt.done() and self.kernel is None):
                attempt: Future[Kernel] = Future()
                threading.Thread(target=self._run, args=(attempt,), name="eigen-load").start()
                self._attempt = attempt
            return self._attempt

    def _run(self, attempt: Future[Kernel]) -> None:
        try:
            self.kernel = _load()
        except Exception as error:
            attempt.set_exception(error)
        else:
            attempt.set_result(self.kernel)


_loader = Loader()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_loader.finish, after_in_child=_loader.forget)


def is_ready() -> bool:
    """Whether the compiled code is loaded in this process."""
    return _loader.kernel is not None


def prepare(stop: threading.Event | None = None) -> bool:
    """Load the compiled code, which takes under a second. False if `stop` was set first."""
    try:
        require_ready(stop)
    except CancelledError:
        return False
    return True


def require_ready(stop: threading.Event | None) -> Kernel:
    """Prepare before a search starts its clock."""
    check_stop(stop)
    if _loader.kernel is not None:
        return _loader.kernel
    with waiting():
        attempt = _loader.attempt()
        while not wait([attempt], POLL_SECONDS).done:
            if stop is not None and stop.is_set():
                raise CancelledError("stopped while the engine was still being prepared")
    return attempt.result()


def waiting() -> AbstractContextManager[object]:
    """Enter this to wait for compiled code. See `while_loading`."""
    return _around_wait.get()()


@contextmanager
def while_loading(around: Callable[[], AbstractContextManager[object]]) -> Iterator[None]:
    """Within this, any wait for the engine is inside `around()`, which can pause a clock."""
    token = _around_wait.set(around)
    try:
        yield
    finally:
        _around_wait.reset(token)
