"""Runs compiled work on other threads, so that the caller can watch the clock and hear Ctrl-C."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from .interrupts import interrupts_raise
from .results import Cause

POLL_SECONDS = 0.01


class Run:
    """One piece of work with a deadline. `halt` must make every job return soon."""

    def __init__(self, seconds: float, stop: threading.Event | None) -> None:
        self._started = time.perf_counter()
        self._seconds, self._stop = seconds, stop
        self._calls: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._errors: list[BaseException] = []
        self.interrupted = False

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    @property
    def is_over(self) -> bool:
        return self.elapsed >= self._seconds or (self._stop is not None and self._stop.is_set())

    @property
    def cause(self) -> Cause:
        """Why work that is unfinished has ended."""
        if self.interrupted:
            return "Ctrl-C"
        if self._stop is not None and self._stop.is_set():
            return "stop"
        return "time" if self.is_over else "nodes"

    def report(self, callback: Callable[[Any], object], value: object) -> None:
        """From a job: have the waiting thread make a call."""
        self._calls.put(lambda: callback(value))

    def wait_for(self, jobs: Sequence[Callable[[], object]], halt: Callable[[], None]) -> bool:
        """Run the jobs until the first of them ends, or the time does. True after a Ctrl-C."""
        threads = [threading.Thread(target=self._work, args=(job,), daemon=True) for job in jobs]
        try:
            for thread in threads:
                thread.start()
            self._watch()
        except KeyboardInterrupt:
            if interrupts_raise():
                raise
            self.interrupted = True
        finally:
            for thread in threads:
                halt()
                while thread.is_alive():
                    thread.join(POLL_SECONDS)
                    halt()
        if self._errors:
            raise self._errors[0]
        return self.interrupted

    def _watch(self) -> None:
        while not self.is_over:
            with contextlib.suppress(queue.Empty):
                pause = max(0.0, min(POLL_SECONDS, self._seconds - self.elapsed))
                call = self._calls.get(timeout=pause)
                if call is None:
                    return
                call()

    def _work(self, job: Callable[[], object]) -> None:
        try:
            job()
        except BaseException as error:
            self._errors.append(error)
        finally:
            self._calls.put(None)
