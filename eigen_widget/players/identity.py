"""A digest of what a player is: its code, and every value that the code can reach.

It leaves out what changes while the player does not: addresses, line numbers, the names of cells
and the order of sets. So it is the same in a new kernel, and after a cell is run again.
"""

import copyreg
import dis
import io
import os
import random
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b, file_digest
from importlib import import_module
from importlib.util import find_spec, resolve_name
from pathlib import Path, PurePath
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary, WeakSet, WeakValueDictionary

from ..engine.results import VERSION
from .failures import is_library
from .program import Program
from .workspace import companions

_DIGEST_BYTES, _MAX_LISTED_FILES = 6, 8
_FILE_NAME = re.compile(r".{1,250}\.\w{1,12}")
_PLAIN = (type(None), bool, float, complex, type(...), type(NotImplemented))
#: Objects of these types are left out of the digest, as their state is no part of a player's
#: settings.
_TRANSIENT = (
    *(io.IOBase, threading.Thread, threading.Event, random.Random),
    *(WeakKeyDictionary, WeakSet, WeakValueDictionary),
)
_NUMPY_GENERATORS = ("Generator", "RandomState")


@dataclass(frozen=True)
class Identity:
    """The digest of a player, and one for each file that its code or settings name."""

    digest: str
    #: The digest of each file, with the time of its last change in nanoseconds.
    files: dict[str, int] = field(default_factory=dict)

    def __str__(self) -> str:
        return "+".join((self.digest, *sorted(self.files)))

    def is_still(self, written: str, last_played: int) -> bool:
        """A file that appeared during play, such as the player's own log, is no setting."""
        digest, *files = written.split("+")
        is_unchanged = digest == self.digest and self.files.keys() >= set(files)
        added = self.files.keys() - files
        return is_unchanged and all(self.files[file] <= last_played for file in added)


def identify(player: object) -> Identity:
    """A player that cannot be looked through is never taken for an earlier one."""
    walk = _Digester()
    try:
        digest = walk.digest(player)
    except Exception:
        return Identity(os.urandom(_DIGEST_BYTES).hex())
    files = {}
    for name in walk.names:
        if content := _file_content(name):
            mark = _hashed([os.fsencode(name), content])[:_DIGEST_BYTES].hex()
            files[mark] = Path(name).expanduser().stat().st_mtime_ns
    if len(files) > _MAX_LISTED_FILES:
        digest, files = _hashed([digest, *map(str.encode, sorted(files))]), {}
    return Identity(digest[:_DIGEST_BYTES].hex(), files)


class _Digester:
    """A walk through all that a player can reach, which digests each object once."""

    def __init__(self) -> None:
        #: The digests so far, by id. Each object is kept too, so that its id cannot be reused.
        self._seen: dict[int, tuple[object, bytes]] = {}
        #: The strings met so far that may be the names of files.
        self.names: set[str] = set()

    def digest(self, value: Any) -> bytes:
        kind = type(value)
        if isinstance(value, str) and kind is str:
            if _FILE_NAME.fullmatch(value):
                self.names.add(value)
            return b"s" + value.encode(errors="surrogatepass")
        if kind is int:
            return b"i%x" % value
        if kind in _PLAIN:
            return b"p" + repr(value).encode()
        if kind in (bytes, bytearray):
            return _hashed([value])
        if id(value) not in self._seen:
            self._seen[id(value)] = value, b"cycle"
            if kind in (set, frozenset):
                parts = sorted(map(self.digest, value))
            else:
                parts = list(map(self.digest, _parts(value)))
            self._seen[id(value)] = value, _hashed([kind.__qualname__.encode(), *parts])
        return self._seen[id(value)][1]


def _parts(value: Any) -> Iterable[object]:
    """The values that make this one what it is."""
    kind = type(value)
    if kind in (list, tuple):
        return list(value)
    if kind in (dict, MappingProxyType):
        return [part for item in list(value.items()) for part in item]
    if kind is CodeType:
        arguments = value.co_argcount, value.co_kwonlyargcount, value.co_varnames
        return value.co_code, value.co_exceptiontable, value.co_consts, value.co_names, arguments
    if kind is FunctionType:
        return _function_parts(value)
    if isinstance(value, type):
        return _class_parts(value)
    if isinstance(value, ModuleType):
        return [_own_members(value)] if _is_users(value) else _released(value.__name__)
    if isinstance(value, Program):
        return _program_parts(value)
    return _object_parts(value)


def _function_parts(function: FunctionType) -> Iterator[object]:
    code = function.__code__
    yield from (function.__defaults__, function.__kwdefaults__, vars(function))
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The closure's cell is empty.
            yield cell.cell_contents
    if is_library(code.co_filename):
        yield from (code.co_qualname, *_released(function.__globals__.get("__name__", "")))
    else:
        yield code
        yield from _globals_used(code, function.__globals__)


def _globals_used(code: CodeType, namespace: dict[str, Any]) -> Iterator[object]:
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for number, step in enumerate(steps):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            if step.argval in namespace:
                yield namespace[step.argval]
            elif step.argval in ("globals", "eval", "exec"):
                raise LookupError("this code may use any name")
        elif step.opname == "IMPORT_NAME":
            level, members = (earlier.argval for earlier in steps[number - 2 : number])
            name = resolve_name("." * level + step.argval, namespace.get("__package__"))
            yield from _imported(name, members or ())
        elif isinstance(step.argval, CodeType):
            yield from _globals_used(step.argval, namespace)


def _imported(name: str, members: Iterable[str]) -> Iterator[object]:
    """The user's own module, which the function would import on its first call."""
    with suppress(ImportError, ValueError):
        spec = find_spec(name.partition(".")[0])
        if spec and not is_library(spec.origin or "") and spec.origin not in ("built-in", "frozen"):
            yield import_module(name)
            for member in members:
                with suppress(ImportError):
                    yield import_module(f"{name}.{member}")


def _class_parts(kind: type) -> Iterable[object]:
    if _is_users_class(kind):
        return kind.__bases__, _own_members(kind)
    return kind.__qualname__, *_released(kind.__module__)


def _own_members(owner: type | ModuleType) -> dict[str, object]:
    """Without Python's own notes, some of which appear only once a class has been used."""
    return {
        name: member
        for name, member in sorted(vars(owner).items())
        if (callable(member) or not name.startswith("__")) and name != "_abc_impl"
    }


def _is_users(module: ModuleType) -> bool:
    file = vars(module).get("__file__")
    if module.__name__ == "__main__" or not file:
        return module.__name__.partition(".")[0] not in sys.stdlib_module_names
    return not is_library(file)


def _is_users_class(kind: type) -> bool:
    """A class that `exec` made may claim any module, so its methods are asked too."""
    module = sys.modules.get(kind.__module__)
    if module is None or _is_users(module):
        return True
    methods = [member for member in vars(kind).values() if isinstance(member, FunctionType)]
    is_importable = vars(module).get(kind.__name__) is kind
    return not is_importable and any(not is_library(m.__code__.co_filename) for m in methods)


def _released(module: str) -> tuple[str, str]:
    """A library is known by its version, and this package by its engine's."""
    package = module.partition(".")[0]
    if package == "eigen_widget":
        return package, VERSION
    return module, str(getattr(sys.modules.get(package), "__dict__", {}).get("__version__", ""))


def _program_parts(program: Program) -> Iterator[object]:
    sources = list(program.code.get("sources", {}).values())
    limits = program.limits
    yield from (sources, bool(program.error), limits.seconds_per_turn, limits.megabytes)
    if "path" in program.code:
        yield [_file_content(file) for file in companions(Path(program.code["path"]), sources)]


def _object_parts(value: Any) -> Iterable[object]:
    kind, attributes = type(value), getattr(value, "__dict__", {})
    is_numpys = kind.__module__.startswith("numpy.random")
    if isinstance(value, _TRANSIENT) or (is_numpys and kind.__name__ in _NUMPY_GENERATORS):
        return ()
    if isinstance(value, PurePath):
        return [str(value)]
    if isinstance(value, property):
        return value.fget, value.fset
    if isinstance(value, cached_property):
        return [value.func]
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if "__wrapped__" in attributes and not _is_users_class(kind):
        return [attributes["__wrapped__"]]  # A cache's contents are not settings.
    if hasattr(kind, "detach") and hasattr(kind, "numpy"):
        return [value.detach().cpu().numpy()]  # A tensor's pickle has its address in it.
    try:
        reduce = copyreg.dispatch_table.get(kind)
        recipe = reduce(value) if reduce else value.__reduce_ex__(4)
    except Exception:
        return kind, attributes  # It cannot be pickled: it may be a lock or a connection.
    if isinstance(recipe, str):
        return kind, recipe
    if isinstance(value, set | frozenset):
        return kind, frozenset(value), attributes
    return [kind, *recipe[:3], *(list(items or ()) for items in recipe[3:5])]


def _file_content(name: str | Path) -> bytes:
    """Nothing for a name that is no file's, or an empty one's."""
    with suppress(OSError, ValueError, RuntimeError):
        path = Path(name).expanduser()
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as file:
                return file_digest(file, "sha256").digest()
    return b""


def _hashed(parts: Iterable[bytes]) -> bytes:
    digest = blake2b(digest_size=16, person=b"eigen player 1")
    for part in parts:
        digest.update(b"%d:" % len(part))
        digest.update(part)
    return digest.digest()
