"""A progress bar, by tqdm: a line of HTML in a notebook, and a line of text in a terminal."""

import sys
import threading
from functools import cache
from typing import Any, Self

_COUNTED = "{n:,} of {total:,}{postfix}, {remaining} left"
_STREAM = "{desc}: {n:,} so far"


class Progress:
    """Shown inside a `with` block, and gone after it.

    `show=None` shows it in a notebook or a terminal, but not where output goes to a file.
    A stream has no `total`.
    """

    def __init__(
        self, total: int | None, label: str, *, show: bool | None = None, done: int = 0
    ) -> None:
        self._options = {"total": total, "desc": " ".join(label.split()), "initial": done}
        self._show = show
        self._bar: Any = None
        self._output: Any = None

    def __enter__(self) -> Self:
        counted = self._options["total"]
        # Turns and games vary in length, so the pace is the mean of them all.
        options = {**self._options, "leave": False, "miniters": 1, "smoothing": 0}
        if self._show is not False and _in_notebook():
            self._output = sys.modules["IPython.display"].DisplayHandle()
            self._output.display({"text/plain": ""}, raw=True)
            layout = f"{{desc}}: {_COUNTED}" if counted else _STREAM
            self._bar = _bar_class()(self._output, bar_format=layout, **options)
        elif self._show or (self._show is None and sys.stderr and sys.stderr.isatty()):
            layout = f"{{desc}} |{{bar:24}}| {_COUNTED}" if counted else _STREAM
            self._bar = _bar_class()(None, bar_format=layout, **options)
        return self

    def advance(self, steps: int = 1, note: str = "") -> None:
        if self._bar is not None:
            self._bar.set_postfix_str(note, refresh=False)
            self._bar.update(steps)
            if steps and self._bar.n == self._bar.total:
                self._bar.refresh()

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()
        if self._output is not None:
            self._output.update({"text/plain": ""}, raw=True)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


@cache
def _bar_class() -> Any:
    """Made on first use, since tqdm takes a while to import."""
    from html import escape

    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        """tqdm's own notebook bar is a widget, which VS Code would put in a white box."""

        monitor_interval = 0

        def __init__(self, output: Any, **options: Any) -> None:
            self._output = output
            super().__init__(gui=output is not None, **options)
            if output is not None:
                self.display()

        def display(self, msg: str | None = None, pos: int | None = None) -> Any:
            if self._output is None:
                return super().display(msg, pos)
            filled = f' value="{self.n}" max="{self.total}"' if self.total else ""
            bar = f'<progress{filled} style="width:16em;vertical-align:middle"></progress>'
            html = f'<div class="tex2jax_ignore mathjax_ignore">{bar} {escape(str(self))}</div>'
            return self._output.update({"text/html": html, "text/plain": str(self)}, raw=True)

    # The default is a lock between processes, which a killed one would leave behind.
    Bar.set_lock(threading.RLock())
    return Bar
