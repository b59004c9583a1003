"""Brings an index up to date, inside one transaction.

New visits wait in a temporary table and are filed in order at the end, which is several times
faster than filing each as it comes.
"""

import json
import sqlite3
from array import array
from hashlib import blake2b
from itertools import count, repeat

from ...record import RecordError, Tree, loads
from ...record.lexer import Cut
from ...record.parser import parse
from .files import FileSnapshot
from .given import GivenGames
from .schema import BUSY, restored, stored
from .visits import COPY, visits_of

#: Up to this many games are removed by looking up their visits. More are removed in one pass over
#: all visits.
_FEW = 200
#: A file shorter than this is read again whole, because added text may show it to be a score sheet.
_SHORT_FILE = 20_000


class Indexer:
    """One update of an index, which adds and removes games inside a transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._run = connection, connection.execute
        self._run("CREATE TEMP TABLE waiting (key, game, step, visit)")
        self._run("CREATE TEMP TABLE touched (key INTEGER PRIMARY KEY)")
        self._was_empty = not self._run("SELECT 1 FROM visits LIMIT 1").fetchone()

    def add_given(self, source: int, games: GivenGames, show: bool | None) -> None:
        numbers = count(1)
        self.drop(source)
        games.pass_all(lambda *game: self._add((source, next(numbers), 0, 0, b""), *game), show)

    def read_file(self, source: int, file: FileSnapshot, encoding: str | None) -> None:
        """Read what is new in a file. A game whose text is as it was keeps its place."""
        size, digest = self._run(
            "SELECT size, digest FROM sources WHERE id = ?", (source,)
        ).fetchone()
        is_whole = size is not None and size <= file.size and file.digest_of_first(size) == digest
        if not (is_whole and size == file.size):
            # Added text may belong to the last game, or to prose below the game before it.
            last = "SELECT number, line, margin FROM games WHERE source = ? ORDER BY number DESC"
            known = self._run(f"{last} LIMIT 1 OFFSET 1", (source,)).fetchone()
            first, line, margin = known if known and is_whole and size > _SHORT_FILE else (1, 1, 0)
            self.drop(source, first)
            try:
                for number, cut in enumerate(file.games((line, margin), encoding), first):
                    self._add_cut(source, number, cut)
                digest = file.digest
            except RecordError as error:
                self._add_fault((source, first, 1, 0, b""), error)
                digest = b""
        update = "UPDATE sources SET stamp = ?, size = ?, digest = ? WHERE id = ?"
        self._run(update, (file.stamp, file.size, digest, source))

    def drop(self, source: int, first: int = 1) -> None:
        """Take games' numbers away. Those that have none at the end are removed."""
        where = "WHERE source = ? AND number >= ?"
        self._run(f"DELETE FROM games {where} AND fault IS NOT NULL", (source, first))
        self._run(f"UPDATE games SET number = NULL {where}", (source, first))

    def _add_cut(self, source: int, number: int, cut: Cut) -> None:
        text = stored(cut.text)
        digest = blake2b(text, digest_size=16).digest()
        place = source, number, *cut.start, digest
        known = """SELECT id FROM games INDEXED BY left_over
            WHERE source = ?1 AND digest = ?5 AND number IS NULL LIMIT 1"""
        claim = f"UPDATE games SET number = ?2, line = ?3, margin = ?4 WHERE id = ({known})"
        if self._was_empty or not self._run(claim, place).rowcount:
            try:
                self._add(place, text, parse(cut.tokens))
            except RecordError as error:
                self._add_fault(place, error)

    def _add_fault(self, place: tuple[object, ...], error: RecordError) -> None:
        fault = json.dumps([error.reason, error.line, error.column, error.text])
        self._run("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL, 0, 0)", (*place, fault))

    def _add(self, place: tuple[object, ...], text: bytes, tree: Tree) -> None:
        keys, visits = visits_of(tree)
        course = blake2b(array("q", keys + visits), digest_size=16).digest()
        is_copy = bool(self._run("SELECT 1 FROM games WHERE course = ?", (course,)).fetchone())
        game = self._run(
            "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, NULL, ?, ?, ?)",
            (*place, course, is_copy, tree.end.ply),
        ).lastrowid
        self._run("INSERT INTO records VALUES (?, ?)", (game, text))
        tags = [
            (name.lower(), stored(value.strip().casefold()), game, stored(value))
            for name, value in tree.all_tags().items()
        ]
        self._connection.executemany("INSERT INTO tags VALUES (?, ?, ?, ?)", tags)
        self._hold(game, keys, [visit | COPY for visit in visits] if is_copy else visits)

    def _hold(self, game: int | None, keys: list[int], visits: list[int]) -> None:
        rows = zip(keys, repeat(game), count(), visits)
        self._connection.executemany("INSERT INTO waiting VALUES (?, ?, ?, ?)", rows)

    def finish(self) -> None:
        run = self._run
        recount_all = self._remove_dropped() or self._was_empty
        # A game that was a copy of a removed one waits twice, and the later row counts.
        run("INSERT OR REPLACE INTO visits SELECT * FROM waiting ORDER BY key, game, step, rowid")
        if recount_all:
            run("DELETE FROM totals")
            among = ""
        else:
            run("INSERT OR IGNORE INTO touched SELECT key FROM waiting ORDER BY key")
            among = "WHERE key IN (SELECT key FROM touched)"
            run(f"DELETE FROM totals {among}")
        busy = f"SELECT key FROM visits {among} GROUP BY key HAVING count(*) >= {BUSY}"
        run(
            f"""INSERT INTO totals SELECT key, visit, count(*) FROM visits
            WHERE key IN ({busy}) GROUP BY key, visit"""
        )
        run("DROP TABLE waiting")
        run("DROP TABLE touched")

    def _remove_dropped(self) -> bool:
        """Whether so many went that every total must be counted again."""
        run = self._run
        run("CREATE TEMP TABLE gone (id INTEGER PRIMARY KEY, course)")
        dropped = "SELECT id, course FROM games INDEXED BY left_over WHERE number IS NULL"
        many = run(f"INSERT INTO gone {dropped}").rowcount > _FEW
        few = [] if many else run("SELECT id FROM gone").fetchall()
        for (game,) in few:
            keys = [(key,) for key in visits_of(self._tree(game))[0]]
            self._connection.executemany(
                f"DELETE FROM visits WHERE key = ? AND game = {game}", keys
            )
            self._connection.executemany("INSERT OR IGNORE INTO touched VALUES (?)", keys)
        if many or few:
            for table in ("visits", "tags", "records") if many else ("tags", "records"):
                run(f"DELETE FROM {table} WHERE game IN (SELECT id FROM gone)")
            run("DELETE FROM games WHERE id IN (SELECT id FROM gone)")
            heirs = """SELECT min(id) FROM games WHERE course IN (SELECT course FROM gone)
                GROUP BY course HAVING min(is_copy)"""
            for (game,) in run(heirs).fetchall():
                run("UPDATE games SET is_copy = 0 WHERE id = ?", (game,))
                self._hold(game, *visits_of(self._tree(game)))
        run("DROP TABLE gone")
        return many

    def _tree(self, game: int) -> Tree:
        (text,) = self._run("SELECT text FROM records WHERE game = ?", (game,)).fetchone()
        return loads(restored(text)).tree
