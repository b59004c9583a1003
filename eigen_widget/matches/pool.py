"""The processes that a match starts for itself."""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import Any

from ..players.process_tree import wait_for_exit
from ..players.workspace import ROOT_VARIABLE, temporary_folder


class OwnPool(Executor):
    """A pool of processes, which starts again if one of them dies and ends when this one does."""

    def __init__(self, processes: int) -> None:
        self._processes = processes
        # Workers are killed, so they cannot remove the folders that their programs worked in.
        self._workspaces = temporary_folder()
        self._pool = self._start()

    def _start(self) -> Any:
        from loky import ProcessPoolExecutor

        arguments = os.getpid(), self._workspaces.name
        return ProcessPoolExecutor(self._processes, initializer=_serve, initargs=arguments)

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> "Future[Any]":
        try:
            submitted: Future[Any] = self._pool.submit(task, *args, **kwargs)
        except BrokenExecutor:
            self._pool = self._start()
            submitted = self._pool.submit(task, *args, **kwargs)
        return submitted

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait=wait, kill_workers=True)
        self._workspaces.cleanup()


def _serve(parent: int, workspaces: str) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    os.environ[ROOT_VARIABLE] = workspaces
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: int) -> None:
    wait_for_exit(parent)
    os._exit(1)
