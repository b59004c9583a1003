"""Sees the calls of somebody's functions without changing them, through Python's profiling hook."""

import inspect
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..rules import Position
from ..rules.errors import quoted


class Call(NamedTuple):
    """One call of a watched function: its position, and its window if it has one."""

    position: Position
    alpha: float | None
    beta: float | None


def calls_of(
    functions: Sequence[object],
    enter: Callable[[Call], None],
    leave: Callable[[float | None], None],
) -> AbstractContextManager[None]:
    """While it lasts, this thread's calls go to `enter`, and their numeric results to `leave`."""
    if not functions:
        raise TypeError("name the function to watch, as in tree.watching(minimax)")
    codes = {id(code): code for code in map(_code_of, functions)}
    frames: list[FrameType] = []

    def hook(frame: FrameType, event: str, result: object) -> None:
        if event == "call":
            if id(frame.f_code) in codes:
                enter(_call(frame))
                frames.append(frame)
        elif event == "return" and frames and frames[-1] is frame:
            frames.pop()
            leave(_value(result))

    return _profiling(hook)


@contextmanager
def _profiling(hook: Callable[[FrameType, str, object], None]) -> Iterator[None]:
    if sys.getprofile() is not None:
        raise RuntimeError("a search cannot be watched under a profiler, or by two trees at once")
    sys.setprofile(hook)
    try:
        yield
    finally:
        sys.setprofile(None)


def _code_of(function: Any) -> CodeType:
    while isinstance(function, partial):
        function = function.func
    # A cache or another decorator wraps it, and an object is called through its class.
    plain = inspect.unwrap(function)
    if callable(plain) and not hasattr(plain, "__code__"):
        plain = type(plain).__call__
    code = getattr(plain, "__code__", None)
    if not isinstance(code, CodeType):
        raise TypeError(f"expected a Python function to watch, not {quoted(function)}")
    if code.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
        raise TypeError(
            f"{code.co_name} yields: watch the function that returns a position's value"
        )
    return code


def _call(frame: FrameType) -> Call:
    code, given = frame.f_code, frame.f_locals
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    arguments = [given[name] for name in names]
    held = (getattr(argument, "position", None) for argument in reversed(arguments))
    for candidates in (arguments, held):
        for position in candidates:
            if isinstance(position, Position):
                alpha, beta = (
                    given.get(a, given.get(b)) for a, b in (("alpha", "α"), ("beta", "β"))
                )
                return Call(position, _number(alpha), _number(beta))
    raise TypeError(
        f"{code.co_name} was called with no Position, so it cannot be a node of the tree"
    )


def _value(result: object) -> float | None:
    """The result, or the first number in one such as (value, turn)."""
    parts = result if isinstance(result, tuple | list) else (result,)
    return next((number for number in map(_number, parts) if number is not None), None)


def _number(value: Any) -> float | None:
    try:
        number = float(value) if hasattr(value, "__float__") else math.nan
    except (TypeError, ValueError, OverflowError):
        return None
    return None if math.isnan(number) else number
