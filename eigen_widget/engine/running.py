"""Runs compiled work on other threads, so that the caller can watch the clock and hear Ctrl-C."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from .interrupts import interrupts_raise
from .kernel.tasks import ABANDON, HURRY
from .limits import Limit
from .results import Cause

POLL_SECONDS = 0.01
#: This many nodes are over within a poll or so, well inside this many seconds.
BRIEF_NODES, AMPLE_SECONDS = 10_000, 0.1


def is_brief(limit: Limit) -> bool:
    """Whether work is over too soon to need watching, so that a thread would only slow it."""
    return limit.nodes <= BRIEF_NODES and limit.seconds >= AMPLE_SECONDS


class Run:
    """One piece of work with a deadline. Ctrl-C is raised, unless a partial answer `will_do`."""

    def __init__(self, seconds: float, stop: threading.Event | None, will_do: bool = False) -> None:
        self._started = time.perf_counter()
        self._seconds, self._stop = seconds, stop
        self._will_do = will_do and not interrupts_raise()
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
        """From the work: have the waiting thread make a call."""
        self._calls.put(lambda: callback(value))

    def wait_for(
        self, works: Sequence[Callable[[], object]], halt: Callable[[int], None], brief: bool
    ) -> None:
        """Run each work until the first of them ends, or the time does. `halt` ends them soon."""
        try:
            if self.is_over:
                halt(HURRY)
            if brief and len(works) == 1:
                works[0]()
            else:
                self._on_threads(works, halt)
        except KeyboardInterrupt:
            if not self._will_do:
                raise
            self.interrupted = True

    def _on_threads(
        self, works: Sequence[Callable[[], object]], halt: Callable[[int], None]
    ) -> None:
        threads = [threading.Thread(target=self._work, args=(w,), daemon=True) for w in works]
        try:
            for thread in threads:
                thread.start()
            self._watch()
            _join(threads, lambda: halt(HURRY))
        except BaseException:
            _join(threads, lambda: halt(HURRY if self._will_do else ABANDON))
            raise
        if self._errors:
            raise self._errors[0]

    def _watch(self) -> None:
        while not self.is_over:
            with contextlib.suppress(queue.Empty):
                pause = max(0.0, min(POLL_SECONDS, self._seconds - self.elapsed))
                call = self._calls.get(timeout=pause)
                if call is None:
                    return
                call()

    def _work(self, work: Callable[[], object]) -> None:
        try:
            work()
        except BaseException as error:
            self._errors.append(error)
        finally:
            self._calls.put(None)


def _join(threads: list[threading.Thread], halt: Callable[[], None]) -> None:
    for thread in threads:
        halt()
        while thread.is_alive():
            thread.join(POLL_SECONDS)
            halt()
