"""A progress bar: a widget in a notebook, and a line of text in a terminal."""

import sys
import time
from typing import Any, Self

# A notebook's server drops messages that come too fast.
_SECONDS_BETWEEN_PAINTS = 0.1
_TEXT_CELLS = 24


class Progress:
    """Shown inside a `with` block, and gone after it.

    `show=None` shows it in a notebook or a terminal, but not where output goes to a file.
    A stream has no `total`.
    """

    def __init__(
        self, total: int | None, label: str, *, show: bool | None = None, done: int = 0
    ) -> None:
        self._total, self._label, self._show = total, label, show
        self._done = self._done_before = done
        self._view: _Widget | _Text | None = None
        self._started = self._painted = time.monotonic()

    def __enter__(self) -> Self:
        if self._show is not False and _in_notebook():
            self._view = _Widget()
        elif self._show or (self._show is None and sys.stderr and sys.stderr.isatty()):
            self._view = _Text()
        self._paint("")
        return self

    def advance(self, steps: int = 1, note: str = "") -> None:
        self._done += steps
        if self._done == self._total or time.monotonic() - self._painted >= _SECONDS_BETWEEN_PAINTS:
            self._paint(note)

    def __exit__(self, *error: object) -> None:
        if self._view:
            self._view.close()

    def _paint(self, note: str) -> None:
        self._painted = time.monotonic()
        if self._view and self._total is None:
            self._view.paint(self._done % 1000 / 1000, f"{self._label} · {self._done:,} so far")
        elif self._view and self._total is not None:
            parts = (self._label, f"{self._done:,} of {self._total:,}", note, self._time_left())
            self._view.paint(self._done / (self._total or 1), " · ".join(filter(None, parts)))

    def _time_left(self) -> str:
        if self._total is None or not self._done_before < self._done < self._total:
            return ""
        pace = (self._painted - self._started) / (self._done - self._done_before)
        minutes, seconds = divmod(round(pace * (self._total - self._done)), 60)
        return f"{minutes}:{seconds:02} left"


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _Widget:
    def __init__(self) -> None:
        import ipywidgets

        self._bar = ipywidgets.FloatProgress(max=1)
        self._text = ipywidgets.Label()
        self._box = ipywidgets.HBox([self._bar, self._text])
        self._output: Any = sys.modules["IPython.display"].display(self._box, display_id=True)

    def paint(self, fraction: float, text: str) -> None:
        self._bar.value, self._text.value = fraction, text

    def close(self) -> None:
        # A saved notebook would otherwise keep a widget that has no model.
        if self._output:
            self._output.update({"text/plain": ""}, raw=True)
        for widget in (self._box, self._bar, self._text):
            for part in (widget, widget.layout, getattr(widget, "style", None)):
                if part is not None:
                    part.close()


class _Text:
    def __init__(self) -> None:
        self._width = 0

    def paint(self, fraction: float, text: str) -> None:
        from shutil import get_terminal_size

        bar = ("#" * round(fraction * _TEXT_CELLS)).ljust(_TEXT_CELLS, ".")
        line = f"[{bar}] {' '.join(text.split())}"[: get_terminal_size().columns - 1]
        print(f"\r{line.ljust(self._width)}", end="", file=sys.stderr, flush=True)
        self._width = len(line)

    def close(self) -> None:
        print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
