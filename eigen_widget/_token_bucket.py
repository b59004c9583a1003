"""The one limit on rates, for a widget's updates and for a room's guests."""

import time


class TokenBucket:
    """An allowance of so many at once, and then so many a second."""

    def __init__(self, a_second: float, at_once: float) -> None:
        self._rate, self._capacity = a_second, at_once
        self._left, self._at = at_once, time.monotonic()

    @property
    def is_empty(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._capacity), now
        return self._left < 1

    def take(self) -> bool:
        if self.is_empty:
            return False
        self._left -= 1
        return True
