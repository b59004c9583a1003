"""What the rules raise."""


class IllegalActionError(ValueError):
    """An action that cannot be read, or that the rules do not allow here."""


class PositionError(ValueError):
    """A position that cannot be read, or that cannot stand on a board."""


def quoted(text: object, limit: int = 40) -> str:
    """Somebody's input, short enough for an error message."""
    if isinstance(text, str):
        return repr(text if len(text) <= limit else text[:limit] + "…")
    shown = repr(text)
    return shown if len(shown) <= limit else shown[:limit] + "…"
