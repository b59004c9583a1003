"""Stops a person's clock while a cell runs, since their clicks must wait for that cell."""

from functools import cache
from typing import Any
from weakref import WeakSet

from ..session.session import Session
from .output import shell

_timed: WeakSet[Session] = WeakSet()


def hold_clock_while_cells_run(session: Session) -> None:
    if hasattr(shell(), "kernel"):
        _timed.add(session)
        _follow_cells(shell())


@cache
def _follow_cells(kernel_shell: Any) -> None:
    def tell_all(is_running: bool) -> None:
        for session in list(_timed):
            session.set_host_busy(is_running)

    kernel_shell.events.register("pre_run_cell", lambda _cell: tell_all(True))
    kernel_shell.events.register("post_run_cell", lambda _result: tell_all(False))
