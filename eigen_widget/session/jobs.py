"""Work off the main thread. It changes nothing itself: it gives commands, until it is cancelled."""

import atexit
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import TypeAlias

from .commands import Command

#: What it returns is its last command.
Work: TypeAlias = "Callable[[Job], Command | None]"

running: "set[Job]" = set()


class CancelledError(Exception):
    pass


class Finish(Command, frozen=True):
    """The end of a job, with its last command or its error."""

    last: Command | None = None
    error: BaseException | None = None


class Job:
    """One piece of background work, on a thread of its own.

    The session cancels it under its lock, and checks there too, so a late answer never gets in.
    """

    def __init__(
        self, activity: str, work: Work, submit: "Callable[[Job, Command | None], None]"
    ) -> None:
        self.stop = Event()
        #: What the board says while it runs.
        self.activity = activity
        self.error: BaseException | None = None
        self._submit = submit
        running.add(self)
        Thread(target=self._run, args=(work,), name="eigen-widget", daemon=True).start()

    @property
    def is_active(self) -> bool:
        return not self.stop.is_set()

    def cancel(self) -> None:
        self.stop.set()

    def give(self, command: Command) -> None:
        """Have a command carried out, or raise `CancelledError`."""
        self._submit(self, command)

    def say(self, activity: str) -> None:
        self.activity = activity
        with suppress(CancelledError):
            self._submit(self, None)

    def _run(self, work: Work) -> None:
        try:
            try:
                finish = Finish(work(self))
            except BaseException as error:  # A player that calls exit() is reported like any other.
                finish = Finish(error=error)
            with suppress(CancelledError):
                self._submit(self, finish)
        finally:
            running.discard(self)


def activity_of(job: Job | None) -> str | None:
    return job.activity if job and job.is_active else None


@atexit.register
def _stop_all() -> None:
    for job in list(running):
        job.cancel()


class Delayed:
    """An action that runs shortly after it is asked for, once for however many askings.

    It runs on a thread of its own, which after each run rests for `rest`
    times the processor time that the run took.
    """

    def __init__(self, action: Callable[[], None], *, rest: float = 0) -> None:
        self._action, self._rest = action, rest
        self._lock, self._closed = Lock(), Event()
        self._is_due = self._is_running = False
        self._seconds = 0.0

    def ask(self, seconds: float) -> None:
        """Act in so many seconds, unless the action is waiting already."""
        with self._lock:
            if self._is_due or self._closed.is_set():
                return
            self._is_due, self._seconds = True, seconds
            if not self._is_running:
                Thread(target=self._run, name="eigen-widget keeping", daemon=True).start()
                self._is_running = True

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        resting = 0.0
        while not self._closed.wait(max(self._seconds, resting)):
            with self._lock:
                if not self._is_due:
                    self._is_running = False
                    return
                self._is_due = False
            began = time.thread_time()
            try:
                self._action()
            except BaseException:
                self._is_running = self._is_due = False
                raise
            resting = (time.thread_time() - began) * self._rest
