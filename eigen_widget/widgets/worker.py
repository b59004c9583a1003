"""Work off the main thread that can be cancelled, and whose errors reach the board."""

import atexit
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .board import Board

PREPARING = "Preparing the engine, which takes up to half a minute the first time"

_running: "set[Job]" = set()


class _CancelledError(Exception):
    pass


class Job:
    """One piece of work. Once cancelled, it can no longer change the board."""

    def __init__(self, board: "Board", activity: str, work: "Callable[[Job], None]") -> None:
        self.stop = Event()
        #: What the board says while it runs.
        self.activity = activity
        self.error: BaseException | None = None
        self._board = board
        self._thread = Thread(target=self._run, args=(work,), name="eigen-widget", daemon=True)
        _running.add(self)
        self._thread.start()

    @property
    def is_active(self) -> bool:
        return not self.stop.is_set()

    def cancel(self) -> None:
        self.stop.set()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the board. Cancelling holds it too, so a late answer never gets in."""
        with self._board._changing():
            if self.stop.is_set():
                raise _CancelledError
            yield

    def prepare_engine(self) -> None:
        from .. import engine

        if not engine.is_ready():
            with self.changing():
                activity, self.activity = self.activity, PREPARING
            engine.prepare(self.stop)
            with self.changing():
                self.activity = activity

    def _run(self, work: "Callable[[Job], None]") -> None:
        try:
            work(self)
            with self.changing():
                self.cancel()
        except BaseException as error:  # A player that calls exit() is reported like any other.
            with self._board._changing():
                if self.is_active:
                    self.error = error
                    self.cancel()
                    self._board._report(error)
        finally:
            _running.discard(self)


def activity_of(job: Job | None) -> str | None:
    return job.activity if job and job.is_active else None


@atexit.register
def _stop_all() -> None:
    for job in list(_running):
        job.cancel()
