"""Does something shortly after it is asked for, once for however many askings."""

from collections.abc import Callable
from threading import Lock, Timer


class Delayed:
    """Any thread may ask. The action runs on a thread of its own, or in `flush`."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action
        self._lock = Lock()
        self._timer: Timer | None = None

    def ask(self, seconds: float) -> None:
        """Act in so many seconds, unless the action is waiting already."""
        with self._lock:
            if self._timer:
                return
            self._timer = Timer(seconds, self.flush)
            self._timer.name, self._timer.daemon = "eigen-widget keeping", True
            self._timer.start()

    def cancel(self) -> bool:
        """Whether the action was waiting."""
        with self._lock:
            timer, self._timer = self._timer, None
        if timer:
            timer.cancel()
        return timer is not None

    def flush(self) -> None:
        """Act now, if that was asked for."""
        if self.cancel():
            self._action()
