"""The inside of a program's process: it loads one player, and answers for it.

Requests come as lines of JSON. Answers go out among what the player prints, each after a marker.
The clock is faulthandler's, which needs no GIL, says where the code was, and ends the process.
"""

import faulthandler
import json
import os
import pickle
import random
import signal
import sys
import time
import traceback
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn, TextIO

from ..engine.loading import while_loading
from ..rules import Position
from .failures import Failure, raised, remember_sources
from .resolve import Player, checked_answer
from .terms import Terms, under

_exit = os._exit


def main(marker: str) -> NoReturn:
    child = _Child(marker)
    try:
        child.serve()
    except Exception:
        traceback.print_exc()
    finally:
        # The asker has gone, so nobody else will end what the player started.
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        _exit(0)


class _Child:
    def __init__(self, marker: str) -> None:
        self._marker, self._pid = marker, os.getpid()
        # The player gets no input, and cannot close or redirect these copies.
        self._requests = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "wb")
        self._stacks = os.dup(2)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(1, 2)
        # One stream for both, so that the log has them in order.
        self._printing = sys.stdout = sys.stderr = open(  # noqa: SIM115
            1, "w", 1, "utf-8", "backslashreplace", "\n", closefd=False
        )
        self._deadline = 0.0
        self._player: Player | None = None
        self._report_every_death()

    def _report_every_death(self) -> None:
        faulthandler.enable(self._stacks)
        if sys.platform != "win32":
            import resource

            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            faulthandler.register(signal.SIGTERM, self._stacks, chain=True)

        def exit_with_stack(status: int) -> NoReturn:
            if os.getpid() == self._pid:
                faulthandler.dump_traceback(self._stacks, all_threads=False)
            _exit(status)

        os._exit = exit_with_stack

    def serve(self) -> None:
        self._send(pid=self._pid)
        for line in self._requests:
            request = json.loads(line)
            work = self._turn if "position" in request else self._load
            self._send(**self._attempt(partial(work, request), request["seconds"]))

    def _attempt(self, work: Callable[[], str], seconds: float) -> dict[str, str]:
        try:
            self._start_clock(seconds)
            try:
                with while_loading(self._clock_paused):
                    return {"answer": work()}
            except Failure as error:
                failure, cause = error, error.__cause__
            except BaseException as error:
                # Nobody presses Ctrl-C here, so even that is the player's doing.
                failure, cause = raised(error), error
            if cause is not None:
                _print_traceback(cause, self._printing)
            return {"what": failure.what, "line": failure.line}
        finally:
            self._stop_clock()

    def _load(self, request: dict[str, Any]) -> str:
        code = request["code"]
        if code["uses_numpy"]:
            import numpy  # noqa: F401 (so that it is seeded from the start)
        _seed(0)
        if "parcel" in code:
            self._player = pickle.loads(b64decode(code["parcel"]))
        else:
            self._player = _from_source(Path(code["path"]), code["sources"])
        _seed(0)  # If the player has imported NumPy, its generator loads now and not in a turn.
        return ""

    def _turn(self, request: dict[str, Any]) -> str:
        assert self._player is not None
        _seed(request["seed"])
        with under(Terms(random.Random(random.getrandbits(64)))):
            return str(checked_answer(self._player, Position.parse(request["position"])))

    def _start_clock(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        faulthandler.dump_traceback_later(max(seconds, 1e-3), file=self._stacks, exit=True)

    def _stop_clock(self) -> None:
        if os.getpid() != self._pid:
            _exit(0)  # The player has forked, and only one of the two may answer.
        faulthandler.cancel_dump_traceback_later()

    @contextmanager
    def _clock_paused(self) -> Iterator[None]:
        """Loading the engine is our time, not the player's."""
        self._stop_clock()
        left = self._deadline - time.monotonic()
        self._send(paused=True)
        try:
            yield
        finally:
            self._send(paused=False)
            self._start_clock(left)

    def _send(self, **message: object) -> None:
        with suppress(OSError, ValueError):
            self._printing.flush()
        self._answers.write(f"{self._marker}{json.dumps(message)}\n".encode())
        self._answers.flush()


def _seed(seed: int) -> None:
    random.seed(seed)
    numeric_seed = random.getrandbits(32)
    if numeric := sys.modules.get("numpy"):
        numeric.random.seed(numeric_seed)


def _from_source(path: Path, sources: dict[str, str]) -> Player:
    remember_sources(sources)
    with suppress(OSError):
        os.chdir(path.parent)
        # Last, so that a classmate's random.py is not taken for Python's.
        sys.path.append(str(path.parent))
    sys.argv = [str(path)]
    module = sys.modules["__player__"] = ModuleType("__player__")
    module.__file__ = str(path)
    if path.suffix.lower() == ".ipynb":
        from .notebook_code import run_cells

        run_cells(sources, vars(module))
    else:
        exec(compile(sources[path.name], path.name, "exec"), vars(module))
    player: Player | None = vars(module).get("player")
    if not callable(player):
        raise Failure("has no function named player: write def player(position)")
    return player


def _print_traceback(error: BaseException, log: TextIO) -> None:
    """For the log, from the player's own first frame on."""
    trace, ours = error.__traceback__, str(Path(__file__).parent)
    while trace and trace.tb_frame.f_code.co_filename.startswith(ours):
        trace = trace.tb_next
    with suppress(BaseException):
        traceback.print_exception(type(error), error, trace, limit=-20, file=log)
