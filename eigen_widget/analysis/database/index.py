"""Where an index is kept, and transactions on it that other databases and programs cannot upset."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from . import schema

#: SQLite hears no Ctrl-C while it waits for a lock, so it waits only this long at a time.
POLL_SECONDS = 0.05
MAX_WAIT_SECONDS = 3600

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNWRITABLE = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM)


class IndexState(NamedTuple):
    """The row in which an index says whose it is and what it holds."""

    #: A token that is renewed whenever the tables are made, since games' ids then start again.
    birth: bytes
    #: A token for the source of the indexed games. It is None while the index is empty.
    owner: bytes | None
    #: A token that changes whenever those games do.
    contents: bytes | None
    games: int


class LostIndexError(Exception):
    """Raised when the index has been deleted, or another version has made it anew."""


class Index:
    """An index in a file, or a temporary one if `path` is None.

    A file is open only during a transaction. So it can be deleted between questions on Windows too,
    and each question sees the file that has the name now.
    """

    def __init__(self, path: Path | None) -> None:
        schema.require_index(path)
        self.path = path
        self._connection: sqlite3.Connection | None = None

    @property
    def connection(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = sqlite3.connect(
                self.path or "", POLL_SECONDS, isolation_level=None, check_same_thread=False
            )
        return self._connection

    @property
    def is_in_use(self) -> bool:
        return self._connection is not None and self._connection.in_transaction

    @property
    def state(self) -> IndexState:
        return IndexState(*self.connection.execute("SELECT * FROM state").fetchone())

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._transaction("BEGIN"):
            # The first read takes the lock.
            self._patiently("PRAGMA schema_version")
            if not schema.is_current(self.connection):
                raise LostIndexError
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """If anything stops the work, the index is left as it was."""
        with self._transaction("BEGIN IMMEDIATE"):
            if not schema.is_current(self.connection):
                schema.require_index(self.path)
                schema.create(self.connection)
            yield

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        try:
            self._patiently(begin)
            yield
            self._patiently("COMMIT")
        finally:
            if self.is_in_use:
                self.connection.rollback()
            if self.path:
                self.close()

    def _patiently(self, statement: str) -> None:
        deadline = time.monotonic() + MAX_WAIT_SECONDS
        while time.monotonic() < deadline:
            try:
                self.connection.execute(statement).fetchall()
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
        raise TimeoutError(f"another program has kept {self.path} locked for an hour")

    def discard(self) -> None:
        """Throw a damaged index away, or else leave it for a temporary one."""
        self.close()
        schema.require_index(self.path)
        try:
            if self.path:
                self.path.unlink(missing_ok=True)
        except OSError:  # On Windows, any program that has it open prevents this.
            self.leave()

    def leave(self) -> None:
        """Go on in a temporary index."""
        self.close()
        self.path = None

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.close()


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damaged(error: sqlite3.Error) -> bool:
    return _code(error) in _DAMAGED


def is_unwritable(error: sqlite3.Error) -> bool:
    """Only trying tells: on Windows, `os.access` calls every folder writable."""
    return _code(error) in _UNWRITABLE
