"""Numbers in words, the same in every layer."""


def percent(share: float) -> str:
    """A share that never rounds to certainty: only 0 is "0%", and only 1 is "100%"."""
    return f"{whole_percent(share)}%"


def whole_percent(share: float) -> int:
    """The number that `percent` shows. A half rounds up, as it does in the browser."""
    return min(max(int(100 * share + 0.5), int(share > 0)), 99 + int(share >= 1))


def counted(count: int, noun: str) -> str:
    """Such as "1 turn" or "2 turns"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
