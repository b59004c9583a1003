"""Work off the main thread. It changes nothing itself: it gives commands, until it is cancelled."""

import atexit
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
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
    """The session cancels under its lock, and checks under it too: a late answer never gets in."""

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
