"""Pickles players for another process. What was typed in a notebook travels by value."""

import io
import linecache
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, lru_cache, singledispatch, update_wrapper
from multiprocessing.reduction import ForkingPickler
from types import CodeType, FunctionType
from typing import Any

import cloudpickle

from .failures import remember_sources
from .seeding import global_generator

_CACHED_FUNCTION = type(cache(len))


def pack(value: object) -> bytes:
    """For `pickle.loads` in a process that this one has started or was given."""
    pickled = io.BytesIO()
    pickler = _PlayerPickler(pickled)
    pickler.dump(value)
    return pickle.dumps(_PickleWithCells(pickled.getvalue(), pickler.cells))


def send_cells_to_workers() -> None:
    """Let `multiprocessing` use what a cell defines, which a spawned worker cannot import."""

    def reduce(pickler: object, value: Any) -> Any:
        is_definition = isinstance(value, FunctionType | type) and value.__module__ == "__main__"
        if is_definition and value.__qualname__.isidentifier():
            with suppress(Exception):  # Ordinary pickling by name may still work.
                return _from_main, (value.__qualname__, pack(value))
        return NotImplemented

    ForkingPickler.reducer_override = reduce  # type: ignore[method-assign]


def _from_main(name: str, pickled: bytes) -> Any:
    """A forked worker has its own already."""
    main = vars(sys.modules["__main__"])
    if name not in main:
        send_cells_to_workers()  # The worker's answers may hold such values too.
        value = pickle.loads(pickled)
        own = getattr(value, "__globals__", {})
        # A pool's initializer and its tasks arrive apart, and must share their variables.
        for key, member in (own | {name: value}).items():
            is_sibling = isinstance(member, FunctionType) and member.__globals__ is own
            main.setdefault(key, _with_globals(member, main) if is_sibling else member)
    return main[name]


def _with_globals(function: FunctionType, variables: dict[str, Any]) -> FunctionType:
    moved = FunctionType(
        function.__code__, variables, None, function.__defaults__, function.__closure__
    )
    moved.__kwdefaults__ = function.__kwdefaults__
    update_wrapper(moved, function)
    return moved


class _PickleWithCells:
    """A pickle with the source of its functions' cells, so that a forfeit can quote a line."""

    def __init__(self, packed: bytes, cells: dict[str, str]) -> None:
        self._contents = packed, cells

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, self._contents


def _unpack(packed: bytes, cells: dict[str, str]) -> Any:
    remember_sources(cells)
    return pickle.loads(packed)


class _PlayerPickler(cloudpickle.Pickler):  # type: ignore[misc]
    """A cloudpickle pickler that also handles file names, seeding and functools' wrappers."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.cells: dict[str, str] = {}

    def reducer_override(self, value: Any) -> Any:
        # cloudpickle may drop the name of the code's file, so that travels beside it.
        if isinstance(value, CodeType) and (file := value.co_filename):
            if file not in self.cells:
                linecache.checkcache(file)
                self.cells[file] = "".join(linecache.getlines(file))
            return _in_file, (value.replace(co_filename=""), file)
        # After `from random import choice`, a function must still use the generator that is seeded.
        if value is global_generator("random"):
            return global_generator, ("random",)
        if "numpy.random" in sys.modules and value is global_generator("numpy"):
            return global_generator, ("numpy",)
        # functools' wrappers pickle by name or hold a lock, so each is made again, empty.
        if type(value) is _CACHED_FUNCTION and not _is_importable(value):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if type(value) is cached_property:
            return cached_property, (value.func,), {"attrname": value.attrname}
        if _is_dispatcher(value) and not _is_importable(value):
            cases = dict(value.registry)
            return singledispatch, (value.__wrapped__,), cases, None, None, _register
        return super().reducer_override(value)


def _in_file(code: CodeType, file: str) -> CodeType:
    return code.replace(co_filename=file)


def _is_importable(function: Any) -> bool:
    module = getattr(function, "__module__", "__main__")
    if module == "__main__" or module in cloudpickle.list_registry_pickle_by_value():
        return False
    found = sys.modules.get(module)
    for name in getattr(function, "__qualname__", "").split("."):
        found = getattr(found, name, None)
    return found is function


def _is_dispatcher(value: object) -> bool:
    return isinstance(value, FunctionType) and {"registry", "dispatch"} <= vars(value).keys()


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def _register(dispatcher: Any, cases: dict[type, Callable[..., Any]]) -> None:
    for kind, function in cases.items():
        dispatcher.register(kind, function)
