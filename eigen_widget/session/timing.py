"""Does something shortly after it is asked for, once for however many askings."""

import time
from collections.abc import Callable
from threading import Event, Lock, Thread


class Delayed:
    """Any thread may ask. The action runs on one thread of its own.

    After each run that thread rests for `rest` times the processor time that the run took.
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
