"""A process together with those that it has started: their memory, and their end."""

import os
import signal
import sys
import time
from contextlib import suppress

import psutil

_SECONDS_BETWEEN_LOOKS = 0.25
_SECONDS_TO_DIE = 2.0


class ProcessTree:
    """The leader of a process group, and its descendants as far as they have been seen.

    They are remembered, since one whose parent has died can no longer be traced.
    """

    def __init__(self, pid: int) -> None:
        self._root = psutil.Process(pid)
        self._descendants: frozenset[psutil.Process] = frozenset()

    def look_for_descendants(self) -> None:
        """This reads the system's whole list of processes, so it takes milliseconds."""
        with suppress(OSError, psutil.Error):
            alive = frozenset(known for known in self._descendants if known.is_running())
            self._descendants = alive.union(self._root.children(recursive=True))

    def uses_more_than(self, limit: float) -> bool:
        """In bytes. Memory that forked processes share counts once."""
        processes = [self._root, *self._descendants]
        if sum(map(_resident, processes)) <= limit:
            return False
        return _resident(self._root) > limit or sum(map(_own_share, processes)) > limit

    def kill(self) -> None:
        """The root goes last, since it may be the caller."""
        self.look_for_descendants()
        for descendant in self._descendants:
            with suppress(OSError, psutil.Error):
                descendant.kill()
        with suppress(OSError, psutil.Error):
            if sys.platform == "win32":
                # Until they have gone, their working directory cannot be removed.
                psutil.wait_procs(self._descendants, _SECONDS_TO_DIE)
                self._root.kill()
            else:
                os.killpg(self._root.pid, signal.SIGKILL)


def _resident(process: psutil.Process) -> int:
    with suppress(OSError, psutil.Error):
        return int(process.memory_info().rss)
    return 0


def _own_share(process: psutil.Process) -> int:
    with suppress(OSError, psutil.Error):
        memory = process.memory_full_info()
        return int(getattr(memory, "pss", memory.uss))
    return _resident(process)


def wait_for_exit(pid: int) -> None:
    """Of any process, and not only of a child."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        while True:
            with suppress(OSError):  # No file can be opened at this moment.
                if not process.is_running() or process.status() == psutil.STATUS_ZOMBIE:
                    return
            time.sleep(_SECONDS_BETWEEN_LOOKS)
