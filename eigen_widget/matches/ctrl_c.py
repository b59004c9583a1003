"""Notices a Ctrl-C that a player catches, as one does with a bare `except:`."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def heard_ctrl_c() -> Iterator[list[KeyboardInterrupt]]:
    """A list that gets each interrupt, which is raised as usual."""
    heard: list[KeyboardInterrupt] = []
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield heard
        return

    def listen(number: int, frame: FrameType | None) -> None:
        try:
            usual(number, frame)
        except KeyboardInterrupt as interrupt:
            heard.append(interrupt)
            raise

    signal.signal(signal.SIGINT, listen)
    try:
        yield heard
    finally:
        signal.signal(signal.SIGINT, usual)
