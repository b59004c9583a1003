"""`Database`: keeps an index in step with its files, and answers questions from it."""

import json
import os
import sqlite3
import threading
import warnings
import weakref
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Sized
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from ..._progress import Progress
from ..._wording import counted
from ...record import Game, GameLike, RecordError, Study, as_game, loads
from ...record.sources import names_a_file
from ...rules import Position, PositionLike, as_position
from ...rules.errors import quoted
from ..result import Result
from . import schema
from .exploration import Exploration, explored
from .files import FileSnapshot, stamps_under
from .found import Found, FoundGame, StoredGame, positions_of
from .given import GivenGames
from .index import POLL_SECONDS, Index, IndexState, LostIndexError, is_damaged, is_unwritable
from .indexing import Indexer
from .keys import keys_of
from .schema import restored, stored
from .visits import FLIPPED

Answer = TypeVar("Answer")

_GIVEN = ""
#: If the index is lost this often during one query, a temporary index is used instead.
_MAX_LOSSES = 3


class _Hits(NamedTuple):
    """The games that a search found in the index, as it was then."""

    state: IndexState
    #: For each game: its id, the step at which it matched, its source's rank, and its number there.
    ids: "array[int]"
    steps: "array[int]"
    ranks: "array[int]"
    numbers: "array[int]"


class Database(Result):
    """An index of games, from a file, a folder of `.eigen` files, a match or any list of them.

    One file or folder is indexed beside itself, and anything else in a temporary file, unless
    `index` names a place. The records are only ever read.
    """

    COLUMNS = ("path", "games", "errors")

    def __init__(
        self,
        path_or_games: Iterable[GameLike] | GameLike,
        *,
        index: str | os.PathLike[str] | None = None,
        encoding: str | None = None,
        progress: bool = True,
    ) -> None:
        self._lock, self._encoding, self._progress = threading.RLock(), encoding, progress
        self._paths: list[Path] = []
        #: What each file was like when it was indexed, by its name.
        self._stamps: dict[str, str] | None = None
        self._count = 0
        self._name: str | None = None
        #: What marks the index as this database's, once it has been filled.
        self._owner: bytes | None = None
        self._is_rebuilding = False
        sources = _each(path_or_games)
        if _is_path(path_or_games):
            self._paths, sources = [_existing(path_or_games)], []
        named = None if index is None else Path(index).expanduser().absolute()
        self._is_index_named = named is not None
        self._index = Index(named or self._beside())
        self._given = GivenGames(_games_among(sources, self._paths, None if progress else False))
        parts = ExitStack()
        parts.callback(self._index.close)
        parts.callback(self._given.close)
        self._close = weakref.finalize(self, parts.close)
        if self.index:
            # The given games may come slowly, or from this very index, so they are copied before
            # its lock is taken.
            self._given.copy_unread()
        if self.index in self._paths:
            raise ValueError(f"the index cannot be kept in {self.index}, which holds the games")
        if errors := self.errors:
            if not self._count:
                raise errors[0]
            left_out = f"{counted(len(errors), 'game')} did not read (see .errors). The first"
            warnings.warn(f"{left_out}: {errors[0]}", stacklevel=2)

    @property
    def index(self) -> Path | None:
        """Where the index is kept, or None if it is temporary."""
        return self._index.path

    def _beside(self) -> Path | None:
        if not self._paths:
            return None
        path = self._paths[0]
        name = path.name.removesuffix(".eigen") + schema.SUFFIX
        return path / schema.SUFFIX if path.is_dir() else path.with_name(name)

    def _rows(self, query: str, *values: object) -> sqlite3.Cursor:
        return self._index.connection.execute(query, values)

    @contextmanager
    def _held(self) -> Iterator[None]:
        """In short waits, since on Windows Ctrl-C does not end a long one."""
        while not self._lock.acquire(timeout=POLL_SECONDS):
            pass
        try:
            yield
        finally:
            self._lock.release()

    def _answer(
        self, question: Callable[[], Answer], *, looks: bool = True, progress: bool = True
    ) -> Answer:
        """Ask an index of this database's games, whatever has become of the last one."""
        with self._held():
            if not self._close.alive:
                raise ValueError("this database has been closed")
            if self._index.is_in_use:  # A tag's filter may itself query the database.
                return question()
            for _ in range(_MAX_LOSSES):
                try:
                    return self._ask(question, looks, progress)
                except LostIndexError:
                    pass
                except sqlite3.DatabaseError as error:
                    self._recover_from(error)
                self._stamps = None
            self._index.leave()
            return self._ask(question, looks, progress)

    def _ask(self, question: Callable[[], Answer], looks: bool, progress: bool) -> Answer:
        if self._stamps is None or (looks and self._files() != self._stamps):
            self._update(progress)
        with self._index.reading():
            state = self._index.state
            if state.owner != self._owner:
                raise LostIndexError
            self._count = state.games
            return question()

    def _recover_from(self, error: sqlite3.DatabaseError) -> None:
        if not self.index or not (is_damaged(error) or is_unwritable(error)):
            raise error
        if is_damaged(error):
            self._index.discard()
        elif self._is_index_named and self._owner is None:
            raise OSError(f"cannot keep an index in {self.index}: {error}") from None
        else:
            self._index.leave()

    def _files(self) -> dict[str, str]:
        return {name: stamp for path in self._paths for name, stamp in stamps_under(path)}

    def _name_of(self, path: Path) -> bytes:
        """Relative where it can be, so that a folder can be moved with its index."""
        home = self.index.parent if self.index else None
        return stored(str(path.relative_to(home) if home and path.is_relative_to(home) else path))

    def _path_of(self, name: bytes) -> str | None:
        home = self.index.parent if self.index else Path()
        return str(home / restored(name)) if name else None

    def _update(self, progress: bool) -> None:
        """Index what has changed. A new database takes an index over, and the old one gives way."""
        with self._index.writing():
            is_ours = not self._owner or self._index.state.owner in (None, self._owner)
            if is_ours:
                owner, stamps = self._fill(None if progress and self._progress else False)
        if not is_ours:
            self._index.leave()
            self._update(progress)
            return
        self._owner, self._stamps = owner, stamps

    def _fill(self, show: bool | None) -> tuple[bytes, dict[str, str]]:
        if self._is_rebuilding:
            schema.create(self._index.connection)
        before, indexer = self._index.state, Indexer(self._index.connection)
        if not self._owner or before.owner != self._owner:
            indexer.add_given(self._source(stored(_GIVEN), -1)[0], self._given, show)
        files = {Path(name): stamp for name, stamp in self._files().items()}
        stamps = {str(path): s for path, s in self._read_files(indexer, files, show).items()}
        indexer.finish()
        owner = _digest(self._given.identity, self._encoding, *self._paths)
        if (contents := _digest(owner, stamps)) != before.contents:
            self._rows("UPDATE state SET owner = ?, contents = ?", owner, contents)
            self._rows("UPDATE state SET games = (SELECT count(course) FROM games)")
        return owner, stamps

    def _source(self, name: bytes, rank: int) -> tuple[int, str | None]:
        self._rows("INSERT OR IGNORE INTO sources (name) VALUES (?)", name)
        self._rows("UPDATE sources SET rank = ?2 WHERE name = ?1 AND rank IS NOT ?2", name, rank)
        source, stamp = self._rows("SELECT id, stamp FROM sources WHERE name = ?", name).fetchone()
        return source, stamp

    def _read_files(
        self, indexer: Indexer, files: dict[Path, str], show: bool | None
    ) -> dict[Path, str]:
        # The same bytes can be another game in another encoding, so the encoding is part of the
        # stamp.
        suffix = f" {self._encoding}" if self._encoding else ""
        known = {path: self._source(self._name_of(path), rank) for rank, path in enumerate(files)}
        kept = {source for source, _ in known.values()}
        for (source,) in self._rows("SELECT id FROM sources WHERE rank >= 0").fetchall():
            if source not in kept:
                indexer.drop(source)
                self._rows("DELETE FROM sources WHERE id = ?", source)
        changed = [path for path in files if known[path][1] != files[path] + suffix]
        kilobytes = sum(int(files[path].split()[0]) for path in changed) // 1000
        with Progress(kilobytes, "Indexing (kB)", show=show if kilobytes > 200 else False) as bar:
            for path in changed:
                with FileSnapshot(path, lambda size: bar.advance(size // 1000)) as file:
                    files[path], file.stamp = file.stamp, file.stamp + suffix
                    source, stamp = known[path]
                    if stamp and stamp.split()[4:] != suffix.split():
                        self._rows("UPDATE sources SET size = NULL WHERE id = ?", source)
                    indexer.read_file(source, file, self._encoding)
        return files

    def refresh(self) -> None:
        """Look at the files now. Every question does so too."""
        with self._held():
            self._stamps = None
            self._answer(lambda: None)

    def rebuild(self) -> None:
        """Throw away what is known of the files, and read them again."""
        with self._held():
            try:
                self._is_rebuilding = True
                self.refresh()
            finally:
                self._is_rebuilding = False

    def close(self) -> None:
        with self._held():
            self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def name(self) -> str:
        """What results call it: by default, its file's name."""
        return self._name or (self._paths[0].name if len(self._paths) == 1 else "the database")

    @name.setter
    def name(self, name: str) -> None:
        self._name = str(name)

    def __len__(self) -> int:
        return self._answer(lambda: self._count)

    def __iter__(self) -> Iterator[FoundGame]:
        return iter(self.find())

    @property
    def errors(self) -> list[RecordError]:
        """Why each game that was left out does not read."""
        query = """SELECT name, fault FROM games JOIN sources ON source = sources.id
            WHERE fault IS NOT NULL ORDER BY rank, number"""
        errors = []
        for path, fault in self._by_file(query):
            errors.append(RecordError(*json.loads(fault)))
            errors[-1].path = path
        return errors

    def explore(
        self, position: PositionLike | None = None, mirrors: bool = True, *, progress: bool = True
    ) -> Exploration:
        """What was played next from a position (by default the start), and how it scored."""
        position = Position() if position is None else as_position(position)
        key = min(keys_of(position))

        def counts() -> list[tuple[int, int]]:
            totals = self._rows("SELECT visit, games FROM totals WHERE key = ?", key).fetchall()
            return totals or self._rows("SELECT visit, 1 FROM visits WHERE key = ?", key).fetchall()

        visits = self._answer(counts, progress=progress)
        return explored(position, visits, bool(mirrors), self.name)

    def find(
        self,
        position: PositionLike | None = None,
        where: Callable[[Position], object] | None = None,
        *,
        mirrors: bool = True,
        **tags: Any,
    ) -> Found:
        """The games that reach a position, have one for which `where` is true, and have some tags.

        As in `explore`, a position's mirror image counts too, unless `mirrors` is false.
        A tag's value is text in any letter case, a list of choices, or a function of the text.
        `player` stands for either `dark` or `light`. Ctrl-C returns what `where` has found so far.
        """
        if where is not None and not callable(where):
            raise TypeError(f"where is a function of a position, not {quoted(where)}")
        keys = None if position is None else keys_of(as_position(position))
        matches = self._answer(lambda: self._matches(keys, bool(mirrors), tags))
        fetch, games, steps = partial(self._fetch, matches), range(len(matches.ids)), matches.steps
        if where is None:
            return Found(fetch, games, steps, self.name)
        kept, places, interrupted = array("q"), array("q"), True
        bar = Progress(len(games), "Searching games", show=None if self._progress else False)
        with suppress(KeyboardInterrupt), bar:
            for game, step in zip(games, steps, strict=True):
                each = enumerate(positions_of(fetch(game).tree))
                if (first := next((count for count, p in each if where(p)), None)) is not None:
                    places.append(step if keys else first)
                    kept.append(game)
                bar.advance()
            interrupted = False
        return Found(fetch, kept, places, self.name, interrupted)

    def _matches(self, keys: tuple[int, int] | None, mirrors: bool, tags: dict[str, Any]) -> _Hits:
        values: list[object] = []
        matches = "SELECT id AS game, 0 AS step FROM games WHERE fault IS NULL"
        if keys:
            way_round = "" if mirrors else f"AND visit & {FLIPPED} = {int(keys[1] < keys[0])}"
            matches = f"""SELECT game, min(step) AS step FROM visits
                WHERE key = {min(keys)} {way_round} GROUP BY game"""
        tests = ["1"]
        for name, wanted in tags.items():
            names = ["dark", "light"] if name.lower() == "player" else [name.lower()]
            choices = self._values_wanted(name, names, wanted)
            tests.append(
                f"""game IN (SELECT game FROM tags WHERE name IN ({", ".join("?" * len(names))})
                AND hex(folded) IN (SELECT value FROM json_each(?)))"""
            )
            values += [*names, json.dumps([choice.hex().upper() for choice in choices])]
        query = f"""SELECT game, step, rank, number FROM ({matches}) JOIN games ON game = games.id
            JOIN sources ON source = sources.id WHERE {" AND ".join(tests)} ORDER BY rank, number"""
        flat = array("q", chain.from_iterable(self._rows(query, *values)))
        return _Hits(self._index.state, *(flat[column::4] for column in range(4)))

    def _values_wanted(self, name: str, names: list[str], wanted: Any) -> list[bytes]:
        if callable(wanted):
            query = "SELECT DISTINCT folded, value FROM tags WHERE name = ?"
            rows = chain.from_iterable(self._rows(query, each).fetchall() for each in names)
            return [folded for folded, value in rows if wanted(restored(value))]
        is_many = isinstance(wanted, Collection) and not isinstance(wanted, str | bytes)
        choices = list(wanted) if is_many else [wanted]
        if not all(isinstance(choice, str | int) for choice in choices):
            raise TypeError(
                f"{name} is text, a list of choices or a function, not {quoted(wanted)}"
            )
        return [stored(str(choice).strip().casefold()) for choice in choices]

    def _fetch(self, matches: _Hits, index: int) -> StoredGame:
        query = """SELECT text, name, line FROM records JOIN games ON game = games.id
            JOIN sources ON source = sources.id WHERE """

        def read() -> tuple[bytes, str | None, int]:
            now, then, row = self._index.state, matches.state, None
            if now.birth == then.birth:
                row = self._rows(f"{query} game = ?", matches.ids[index]).fetchone()
            # The same games have other ids in an index that has been made again.
            if not row and now.contents == then.contents:
                place = matches.ranks[index], matches.numbers[index]
                row = self._rows(f"{query} rank = ? AND number = ?", *place).fetchone()
            if not row:
                raise LookupError("the files have changed since this game was found: search again")
            return row[0], self._path_of(row[1]), row[2]

        text, path, line = self._answer(read, looks=False)
        return StoredGame(loads(restored(text)).tree, path, line or None)

    def _by_file(self, query: str) -> list[tuple[Any, ...]]:
        """Rows whose first column is a source's name, with its path in place of that."""
        return self._answer(lambda: [(self._path_of(name), *r) for name, *r in self._rows(query)])

    def _records(self) -> list[tuple[Any, ...]]:
        return self._by_file(
            """SELECT name, count(course), count(fault) FROM games
            JOIN sources ON source = sources.id GROUP BY source ORDER BY rank"""
        )

    def __repr__(self) -> str:
        return f"<Database of {counted(self._count, 'game')}>"


def _digest(*parts: object) -> bytes:
    return blake2b(ascii(parts).encode(), digest_size=16).digest()


def _games_among(given: Iterable[Any], paths: list[Path], show: bool | None) -> Iterator[Game]:
    """The games that are given as such. Files among them are added to `paths`, to be read next."""
    total = len(given) if isinstance(given, Sized) else None
    with Progress(total, "Reading games", show=False if total == 0 else show) as bar:
        for source in given:
            if not _is_path(source):
                yield from _games_of(source)
            elif (path := _existing(source)) not in paths:
                paths.append(path)
            bar.advance()


def _is_path(source: object) -> bool:
    if not isinstance(source, str | os.PathLike):
        return False
    # A single word is taken for a file's name, even if there is no such file.
    if names_a_file(source) or len(str(source).split()) == 1:
        return True
    return os.path.isdir(os.path.expanduser(source))  # noqa: PTH111, PTH112


def _games_of(source: Any) -> list[Game]:
    if not isinstance(source, str):
        if source is None:
            raise TypeError("expected a file, a folder or some games, not None")
        return [as_game(source)]
    study = Study(source)
    if study.errors:
        raise study.errors[0]
    return study.games


def _existing(source: Any) -> Path:
    path = Path(source).expanduser().absolute()
    path.stat()
    return path


def _each(source: Any) -> Iterable[Any]:
    games = getattr(source, "games", source)
    return games if isinstance(games, Iterable) and not isinstance(games, str | bytes) else [games]


@cache
def opening_book() -> Database:
    """The first turns of games that the engine played against itself."""
    book = Database([Path(__file__).with_name("book.eigen")], progress=False)
    book.name = "the engine's opening book"
    return book
