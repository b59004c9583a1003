"""What a program printed, within a bound."""

#: The characters that are kept from the start, and again from the end.
KEPT = 10_000


class Log:
    def __init__(self) -> None:
        self._start, self._end, self._dropped = "", "", 0

    def write(self, text: str) -> None:
        room = KEPT - len(self._start)
        self._start += text[:room]
        end = self._end + text[room:]
        self._end, self._dropped = end[-KEPT:], self._dropped + max(0, len(end) - KEPT)

    def __str__(self) -> str:
        gap = f"\n[... {self._dropped:,} characters left out ...]\n" if self._dropped else ""
        return self._start + gap + self._end
