"""The index's tables."""

import os
import sqlite3
from pathlib import Path

VERSION = 2
SUFFIX = ".eigen-index"
_APPLICATION = b"Eign"

#: Visits to a position are added up in advance once there are this many.
BUSY = 16

_TABLES = (
    # One row, which `index.IndexState` describes.
    "state (birth BLOB, owner BLOB, contents BLOB, games INTEGER)",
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


def is_current(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA user_version").fetchone()[0] == VERSION)


def create(connection: sqlite3.Connection) -> None:
    """Replace any tables with empty ones. The file stays, as Windows cannot delete an open one."""
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    for (name,) in connection.execute(tables).fetchall():
        connection.execute(f"DROP TABLE [{name}]")
    for table in _TABLES:
        connection.execute(f"CREATE TABLE {table}")
    for index in _INDEXES:
        connection.execute(f"CREATE INDEX {index}")
    connection.execute("INSERT INTO state VALUES (?, NULL, NULL, 0)", (os.urandom(16),))
    connection.execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION)}")
    connection.execute(f"PRAGMA user_version = {VERSION}")


def require_index(path: Path | None) -> None:
    """Refuse a file that holds something else, before it can be changed."""
    if path is None or path.name.endswith(SUFFIX) or not path.exists():
        return
    with path.open("rb") as file:
        head = file.read(72)
    if head and head[68:] != _APPLICATION:
        raise ValueError(f"{path} is not an index of games, so it was left as it is")


def stored(text: str) -> bytes:
    """A comment or a file's name may hold half a surrogate pair, which SQLite's text cannot."""
    return text.encode(errors="surrogatepass")


def restored(data: bytes) -> str:
    return data.decode(errors="surrogatepass")
