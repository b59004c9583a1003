"""Games that a database was handed as such, and that no file has."""

import os
import sqlite3
from collections.abc import Callable, Iterator

from ..._progress import Progress
from ...record import Game, Tree, loads
from .schema import restored, stored


class GivenGames:
    """Games from an iterator, copied to a temporary file as they pass, to be indexed again."""

    def __init__(self, games: Iterator[Game]) -> None:
        self._unread, self._count = games, 0
        self._copies = sqlite3.connect("", check_same_thread=False)
        self._copies.execute("CREATE TABLE games (text BLOB)")
        #: Tells these games from all others. It is empty if there are none.
        self.identity = ""

    def pass_all(self, take: Callable[[bytes, Tree], object], show: bool | None) -> None:
        """Call `take` with each game's text and tree."""
        with Progress(self._count, "Indexing games", show=show if self._count else False) as bar:
            for (text,) in self._copies.execute("SELECT text FROM games ORDER BY rowid"):
                take(text, loads(restored(text)).tree)
                bar.advance()
        self.copy_unread(take)

    def copy_unread(self, take: Callable[[bytes, Tree], object] | None = None) -> None:
        for game in self._unread:
            self.identity = self.identity or os.urandom(16).hex()
            with game.history.lock:
                text = stored(game.dumps())
                self._copies.execute("INSERT INTO games VALUES (?)", (text,))
                self._count += 1
                if take:
                    take(text, game.tree)

    def close(self) -> None:
        self._copies.close()
