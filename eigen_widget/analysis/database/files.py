"""A file of games as the index sees it: whether it has changed, and its games from a place on."""

import io
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO

from ...record.decoding import byte_lines
from ...record.importing import imported_cuts
from ...record.lexer import Cut

# A file system's clock ticks at least this often, so a change after this long gets a later time.
_TICK_SECONDS = 0.02
_BLOCK = 1 << 16


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def stamps_under(path: Path) -> Iterator[tuple[str, str]]:
    """The name and stamp of a file, or of each record in a folder that is not hidden, in order."""
    # A missing path raises here, so that it is not taken for a database of no games.
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        yield from _stamps_in(str(path))
    elif stat.S_ISREG(status.st_mode):
        yield str(path), stamp_of(status)


def _stamps_in(folder: str) -> Iterator[tuple[str, str]]:
    """This runs for every question, so it does without `pathlib`, which is much slower."""
    entries = []
    with suppress(FileNotFoundError, PermissionError), os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: os.path.normcase(entry.name))
    for entry in entries:
        name = os.path.normcase(entry.name)
        if name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _stamps_in(entry.path)
        elif name.endswith(".eigen") and entry.is_file():
            # On Windows, the entry's own `stat` may be out of date.
            with suppress(FileNotFoundError):
                yield entry.path, stamp_of(os.stat(entry.path))  # noqa: PTH116


class FileSnapshot(io.RawIOBase):
    """A view of a file up to the length that it had when opened, as a match may be adding to it."""

    def __init__(self, path: Path, on_read: Callable[[int], None]) -> None:
        self._file: BinaryIO = path.open("rb", buffering=0)
        status = os.fstat(self._file.fileno())
        self.stamp, self.size = stamp_of(status), status.st_size
        if 0 <= (age := time.time() - status.st_ctime) < _TICK_SECONDS:
            time.sleep(_TICK_SECONDS - age)
        self._on_read, self._hash = on_read, sha256()

    def digest_of_first(self, size: int) -> bytes:
        start = sha256()
        self._file.seek(0)
        while block := self._file.read(min(_BLOCK, size - self._file.tell())):
            start.update(block)
        return start.digest()

    def games(self, start: tuple[int, int], encoding: str | None) -> Iterator[Cut]:
        self._file.seek(0)
        return imported_cuts(byte_lines(io.BufferedReader(self, _BLOCK), encoding), start)

    @property
    def digest(self) -> bytes:
        """Of what `games` has read."""
        return self._hash.digest()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._file.read(min(len(buffer), self.size - self._file.tell()))
        buffer[: len(data)] = data
        self._hash.update(data)
        self._on_read(len(data))
        return len(data)

    def close(self) -> None:
        if hasattr(self, "_file"):
            self._file.close()
        super().close()
