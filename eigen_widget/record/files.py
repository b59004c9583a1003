"""Writes a file so that a failure leaves the old one whole."""

import errno
import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

#: On Windows, a virus scanner or an indexer that has a file open stops it being replaced.
_BUSY_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def write_atomically(
    path: str | os.PathLike[str], data: bytes, *, check: Callable[[], None] | None = None
) -> None:
    """Replace a file's contents in one step, keeping its permissions and any link to it.

    `check` is called at the last moment, and stops the write by raising.
    """
    try:
        _write(Path(path).expanduser(), data, check)
    except OSError as error:
        if error.errno is None:
            raise
        reason = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror
        raise OSError(error.errno, f"Cannot save ({reason})", os.fspath(path)) from None


def _write(path: Path, data: bytes, check: Callable[[], None] | None) -> None:
    try:
        mode: int | None = path.stat().st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):
        # A device or a pipe must not be replaced, and a folder raises here.
        path.write_bytes(data)
        return
    if mode is not None and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "the file is read-only")
    target = path.resolve()
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target, check)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(target.parent)


def _replace(draft: Path, target: Path, check: Callable[[], None] | None) -> None:
    for wait in (*_BUSY_WAITS, None):
        try:
            if check:
                check()
            draft.replace(target)
        except PermissionError:
            if wait is None:
                raise
            time.sleep(wait)
        else:
            return


def _sync_folder(folder: Path) -> None:
    # This makes the rename survive a power cut, on the systems that support it.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
