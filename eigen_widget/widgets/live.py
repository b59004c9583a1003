"""A widget that may be changed from any thread, as fast as a loop can, and still ends up right."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import RLock, Timer
from typing import Any

import anywidget

#: One lock for all boards: handlers run beside cell code, and boards can share a game.
LOCK = RLock()

# Servers drop messages past 1,000 a second, the last one included.
_BURST = 20
_UPDATES_A_SECOND = 40

_held_back: "set[LiveWidget]" = set()


class LiveWidget(anywidget.AnyWidget):
    """Sends all that one change did as one update, and merges updates that come too fast."""

    def __init__(self, **traits: Any) -> None:
        self._unsent: set[str] = set()
        self._depth = 0
        self._is_stale = True
        self._allowance, self._allowed_at = float(_BURST), time.monotonic()
        super().__init__(**traits)

    def __setattr__(self, name: str, value: object) -> None:
        with LOCK:
            super().__setattr__(name, value)

    def _settle(self) -> None:
        """Called at the end of every change, to bring what depends on it up to date."""

    def _describe(self) -> None:
        """Called before an update goes out, to set the traits that the front end draws."""

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with LOCK:
            self._depth += 1
            try:
                yield
            finally:
                try:
                    self._is_stale = True
                    if self._depth == 1:
                        self._settle()
                finally:
                    self._depth -= 1
                    self._send_soon()

    def send_state(self, key: str | Iterable[str] | None = None) -> None:
        with LOCK:
            if key is None:
                super().send_state()
            else:
                self._unsent.update([key] if isinstance(key, str) else key)
                self._send_soon()

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        with LOCK:
            self._bring_up_to_date()
            return super().get_state(key, drop_defaults)

    def _bring_up_to_date(self) -> None:
        if self._is_stale:
            self._is_stale = False
            self._depth += 1
            try:
                self._describe()
            finally:
                self._depth -= 1

    def _send_soon(self) -> None:
        if self._depth or self.comm is None or self in _held_back:
            return
        now = time.monotonic()
        earned = (now - self._allowed_at) * _UPDATES_A_SECOND
        self._allowance, self._allowed_at = min(self._allowance + earned, _BURST), now
        if self._allowance >= 1:
            self._send_now()
            return
        _held_back.add(self)
        _send_when_the_cell_ends()
        timer = Timer(1 / _UPDATES_A_SECOND, self._send_now)
        timer.daemon = True
        timer.start()

    def _send_now(self) -> None:
        with LOCK:
            _held_back.discard(self)
            self._bring_up_to_date()
            keys, self._unsent = self._unsent, set()
            if keys and self.comm is not None:
                self._allowance -= 1
                super().send_state(keys)


def _send_held_back() -> None:
    with LOCK:
        for widget in list(_held_back):
            widget._send_now()


def _send_when_the_cell_ends() -> None:
    """A notebook that is run for export stops listening when its cell is done."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if shell:
        shell.events.register("post_execute", _send_held_back)
