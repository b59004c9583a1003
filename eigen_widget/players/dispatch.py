"""Plays a plan's games here, or in batches on an executor."""

import io
import pickle
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from typing import Any

import cloudpickle

from .plan import Plan, Played
from .seeding import global_generator

# Long enough to hide the cost of a task, and short enough that an interrupt loses little.
_BATCH_SECONDS = 0.2
_MOST_GAMES_IN_A_BATCH = 32
_MOST_TRIES = 3
_WORKERS_IF_UNKNOWN = 64


@dataclass(frozen=True)
class Batch:
    games: list[Played]
    seconds: float


def play_games(
    plan: Plan, places: Iterator[int], count: int, executor: Executor | None, processes: int
) -> Generator[Played, None, None]:
    """`count` games, in the order that they finish."""
    if executor is not None:
        yield from _in_batches(_task(plan, executor), places, count, executor)
    elif processes > 1 and count:
        pool = _OwnPool(min(processes, count))
        try:
            yield from _in_batches(_task(plan, pool), places, count, pool)
        finally:
            pool.shutdown()
    else:
        yield from map(plan.play, places)


def _in_batches(
    task: Callable[[list[int]], Batch], places: Iterator[int], count: int, executor: Executor
) -> Iterator[Played]:
    """Only a few batches are out at once, so memory does not grow with the match."""
    running: dict[Future[Batch], tuple[list[int], int]] = {}
    again: deque[tuple[list[int], int]] = deque()
    size, window = 1, 2 * _workers(executor)
    try:
        while count or running or again:
            while len(running) < window and (again or count):
                if again:
                    batch, tries = again.popleft()
                else:
                    # Batches shrink towards the end, so that the workers finish together.
                    batch, tries = list(islice(places, max(1, min(size, count // window)))), 0
                    count -= len(batch)
                running[executor.submit(task, batch)] = batch, tries + 1
            # Without a timeout, Windows would not deliver Ctrl-C.
            done = wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done
            done |= {future for future in running if future.cancelled()}
            for future in sorted(done, key=_failed):
                batch, tries = running.pop(future)
                try:
                    finished = future.result()
                except Exception:
                    if tries == _MOST_TRIES:
                        raise
                    again.append((batch, tries))
                else:
                    fitting = _BATCH_SECONDS * len(batch) / max(finished.seconds, 1e-6)
                    size = min(int(fitting), 2 * size + 1, _MOST_GAMES_IN_A_BATCH)
                    yield from finished.games
    finally:
        for future in running:
            future.cancel()


def _failed(future: "Future[Batch]") -> bool:
    return future.cancelled() or future.exception() is not None


def _workers(executor: Executor) -> int:
    """The interface has no way to ask, so this looks where the usual executors keep it."""
    if cluster := getattr(getattr(executor, "_client", None), "nthreads", None):
        # A Dask cluster may still be growing.
        return max(_WORKERS_IF_UNKNOWN, int(sum(cluster().values())))
    return getattr(executor, "_max_workers", None) or _WORKERS_IF_UNKNOWN


def _task(plan: Plan, executor: Executor) -> Callable[[list[int]], Batch]:
    if isinstance(executor, ThreadPoolExecutor):
        return partial(_play_batch, plan)
    # A function typed in a notebook has no module to be imported from, so it travels by value.
    parcel = io.BytesIO()
    try:
        _PlanPickler(parcel).dump(plan)
    except Exception as error:
        raise TypeError(
            f"a player cannot be sent to another process ({error}): "
            "have it open such things on its first call, or use a ThreadPoolExecutor"
        ) from error
    return partial(_play_parcel, parcel.getvalue())


def _play_batch(plan: Plan, places: list[int]) -> Batch:
    started = time.perf_counter()
    return Batch([plan.play(place) for place in places], time.perf_counter() - started)


def _play_parcel(parcel: bytes, places: list[int]) -> Batch:
    return _play_batch(_unpacked(parcel), places)


@lru_cache(maxsize=1)
def _unpacked(parcel: bytes) -> Plan:
    plan: Plan = pickle.loads(parcel)
    return plan


class _PlanPickler(cloudpickle.Pickler):  # type: ignore[misc]
    """After `from random import choice`, a function must still use the generator that is seeded."""

    def reducer_override(self, value: object) -> Any:
        if value is global_generator("random"):
            return global_generator, ("random",)
        if "numpy.random" in sys.modules and value is global_generator("numpy"):
            return global_generator, ("numpy",)
        return super().reducer_override(value)


class _OwnPool(Executor):
    """Processes for one match, which are started again if one of them dies."""

    def __init__(self, processes: int) -> None:
        self._max_workers = processes
        self._pool = self._start()

    def _start(self) -> Any:
        from loky import ProcessPoolExecutor

        return ProcessPoolExecutor(self._max_workers, initializer=_leave_ctrl_c_to_the_parent)

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> "Future[Any]":
        try:
            submitted: Future[Any] = self._pool.submit(task, *args, **kwargs)
        except BrokenExecutor:
            self._pool = self._start()
            submitted = self._pool.submit(task, *args, **kwargs)
        return submitted

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait=wait, kill_workers=True)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
