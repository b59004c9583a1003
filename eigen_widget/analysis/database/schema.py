"""The index's tables, and opening the file that holds them."""

import sqlite3
from pathlib import Path

VERSION = 1
SUFFIX = ".eigen-index"
_APPLICATION = b"Eign"
_WAIT_SECONDS = 3600

#: Visits to a position are added up in advance once there are this many.
BUSY = 16

_TABLES = (
    # `size` bytes with this `digest` were read, and the file then had this `stamp`.
    """sources (id INTEGER PRIMARY KEY, name BLOB UNIQUE, rank INTEGER,
        stamp TEXT, size INTEGER, digest BLOB)""",
    # `fault` is set for a game that does not read. `course` is equal for equal turns and results.
    """games (id INTEGER PRIMARY KEY AUTOINCREMENT, source INTEGER, number INTEGER,
        line INTEGER, margin INTEGER, digest BLOB, fault TEXT,
        course BLOB, is_copy INTEGER, turns INTEGER)""",
    "records (game INTEGER PRIMARY KEY, text BLOB)",
    """tags (name TEXT, folded BLOB, game INTEGER, value BLOB,
        PRIMARY KEY (name, folded, game)) WITHOUT ROWID""",
    """visits (key INTEGER, game INTEGER, step INTEGER, visit INTEGER,
        PRIMARY KEY (key, game, step)) WITHOUT ROWID""",
    "totals (key INTEGER, visit INTEGER, games INTEGER, PRIMARY KEY (key, visit)) WITHOUT ROWID",
)
_INDEXES = (
    "in_order ON games (source, number)",
    "left_over ON games (source, digest) WHERE number IS NULL",
    "by_course ON games (course, is_copy)",
    "faults ON games (source) WHERE fault IS NOT NULL",
)


def connect(path: Path | None, *, afresh: bool = False) -> sqlite3.Connection:
    """Open an index, making it anew if it is damaged or of another version. None is temporary."""
    if path is not None:
        _require_ours(path)
        if afresh:
            path.unlink(missing_ok=True)
    connection = sqlite3.connect(
        path or "", _WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        if _version(connection) == 0:
            _create(connection)
        if _version(connection) == VERSION:
            return connection
    except sqlite3.DatabaseError as error:
        if afresh or not is_damage(error):
            connection.close()
            raise
    connection.close()
    return connect(path, afresh=True)


def is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_replaced(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_DBMOVED


def _require_ours(path: Path) -> None:
    if path.name.endswith(SUFFIX) or not path.exists():
        return
    with path.open("rb") as file:
        head = file.read(72)
    if head and head[68:] != _APPLICATION:
        raise ValueError(f"{path} is not an index of games, so it was left as it is")


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _create(connection: sqlite3.Connection) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for table in _TABLES:
            connection.execute(f"CREATE TABLE IF NOT EXISTS {table}")
        for index in _INDEXES:
            connection.execute(f"CREATE INDEX IF NOT EXISTS {index}")
        connection.execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION)}")
        connection.execute(f"PRAGMA user_version = {VERSION}")


def stored(text: str) -> bytes:
    """A comment or a file's name may hold half a surrogate pair, which SQLite's text cannot."""
    return text.encode(errors="surrogatepass")


def restored(data: bytes) -> str:
    return data.decode(errors="surrogatepass")
