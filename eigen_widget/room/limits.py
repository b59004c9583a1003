"""What one guest may use, so that none can stall the rest. docs/rooms.md states these."""

import time

MESSAGE_BYTES = 4096
HEADER_BYTES = 16_384
NAME_LENGTH = 40
CONNECTIONS = 1000
#: Not held against this machine's own address, which every guest has behind a proxy.
CONNECTIONS_AN_ADDRESS = 250
CONNECTIONS_A_GUEST = 4
GUESTS = 1000
#: In one lobby. Two guests could otherwise resign and begin again without end.
GAMES = 500
#: How long a connection may take to ask for a page, and a socket to say who it is.
GREETING_SECONDS = 10
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 30, 100
CONNECTS_A_SECOND, CONNECTS_AT_ONCE = 30, 500


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, a_second: float, at_once: float) -> None:
        self._rate, self._most = a_second, at_once
        self._left, self._at = at_once, time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._most), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
