"""A study: an ordered set of chapters, kept as an ordinary file of several games."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from operator import index
from pathlib import Path
from typing import Any, Self, TypeAlias

from ..rules import Drawable
from ..rules.errors import quoted
from .chapters import (
    TOO_LARGE,
    Chapter,
    Heading,
    SetChapterIndex,
    SetTitle,
    StudyContents,
    StudyStep,
    Unread,
    checked_text,
    read_chapters,
    records_of,
    stands_for_no_chapter,
)
from .errors import MAX_CHARACTERS, RecordError
from .game import Game, Place
from .history import History, Listeners
from .loading import FilePath
from .saving import MAX_BYTES, Record, digest_of, save, save_export
from .sources import GameLike, as_game, is_position_text, names_a_file

#: A chapter, its index from 0, or its title.
Which: TypeAlias = Chapter | int | str


class Study(Drawable):
    """A list of chapters, each a game or a position. Every change to them can be undone.

    `games` is a list of games, positions or their text, a dict of those by title, a match, or a
    file of several games.
    """

    def __init__(self, games: Iterable[GameLike] | GameLike = (), title: str = "") -> None:
        self._contents = StudyContents()
        self.history: History[StudyStep] = History(self._contents, StudyStep)
        #: Digests of the files that this study was read from or saved as, each with its encoding.
        #: `save` may replace those files.
        self.file_digests: dict[bytes, str | None] = {}
        self._ids = count()
        self._games: set[int] = set()
        self._listeners: Listeners[Study] = Listeners()
        self.history.listen(self._heard)
        if isinstance(games, Mapping):
            for name, source in games.items():
                self._contents.append(
                    self._new_chapter(source, Heading(checked_text("title", name)))
                )
        else:
            for source in _each(games):
                self._take(source)
        self._contents.title = checked_text("title", title) or self._contents.title

    @classmethod
    def load(cls, path: FilePath, *, encoding: str | None = None) -> Self:
        """Read a file of games. A bad one goes in `errors`, unless none reads."""
        return cls(_file_text(path, encoding))

    @classmethod
    def loads(cls, text: str | bytes, *, encoding: str | None = None) -> Self:
        return cls(_given_text(text, encoding))

    def _take(self, source: Any) -> None:
        if isinstance(source, str | os.PathLike) and names_a_file(source):
            source = _file_text(source, None)
        elif isinstance(source, str) and not is_position_text(source):
            source = _given_text(source, None)
        if isinstance(source, _Text):
            self._read(source)
        else:
            self._contents.append(self._new_chapter(source))

    def _read(self, text: "_Text") -> None:
        errors, any_read = [], False
        try:
            for found in read_chapters(text.lines()):
                if isinstance(found, Unread):
                    errors.append(found.error)
                    found.error.path = text.path
                    self._contents.append(found)
                    continue
                title, game, heading = found
                self._contents.title, any_read = self._contents.title or title, True
                if not stands_for_no_chapter(game):
                    self._contents.append(self._new_chapter(game, heading))
        except RecordError as error:
            error.path = text.path
            raise
        if errors and not any_read:
            raise errors[0]
        if isinstance(text.data, bytes):
            self.file_digests[digest_of(text.data)] = text.encoding

    def _new_chapter(self, source: GameLike, heading: Heading | None = None) -> Chapter:
        if isinstance(source, Chapter):
            heading = source.heading
        game = as_game(source)
        # Two chapters never share a game, or an edit to one would change both.
        if id(game) in self._games and any(chapter.game is game for chapter in self.chapters):
            game = game.copy()
        self._games.add(id(game))
        game.history.forget(self._heard)
        game.history.listen(self._heard)
        return Chapter(next(self._ids), game, heading or Heading(), self.history)

    @property
    def title(self) -> str:
        return self._contents.title

    @title.setter
    def title(self, title: str) -> None:
        with self.history.step():
            if checked_text("title", title) != self.title:
                self.history.do(SetTitle(self.title, title))

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        with self.history.lock:
            return tuple(self._contents.chapters)

    @property
    def games(self) -> list[Game]:
        return [chapter.game for chapter in self.chapters]

    @property
    def errors(self) -> tuple[RecordError, ...]:
        """Why each bad game of its file does not read. Saving keeps their text."""
        with self.history.lock:
            return tuple(item.error for item in self._contents.items if isinstance(item, Unread))

    @property
    def is_one_game(self) -> bool:
        """Whether it holds nothing that its one game does not."""
        is_alone = len(self._contents.items) == len(self) == 1
        return is_alone and not self.title and self[0].heading == Heading()

    def add(
        self,
        game: GameLike | None = None,
        title: str = "",
        *,
        introduction: str = "",
        question: str | bool | None = None,
        at: int | None = None,
    ) -> Chapter:
        """Add a game or a position (by default the start), last unless `at` gives its index."""
        checked_text("introduction", introduction)
        with self.history.step():
            index = len(self._contents.items) if at is None else self._item_index(at, self.chapters)
            chapter = self._new_chapter(Game() if game is None else game)
            self.history.do(SetChapterIndex(None, index, chapter))
            chapter.title = checked_text("title", title) or chapter.heading.name
            chapter.question = chapter.question if question is None else question
        if introduction:
            chapter.introduction = introduction
        return chapter

    def rename(self, chapter: Which, title: str) -> None:
        self[chapter].title = title

    def move(self, chapter: Which, to: int) -> None:
        """Give a chapter another index."""
        with self.history.step():
            moved = self[chapter]
            others = tuple(other for other in self.chapters if other is not moved)
            old, new = self._contents.items.index(moved), self._item_index(to, others)
            if (new := new - (new > old)) != old:
                self.history.do(SetChapterIndex(old, new, moved))

    def remove(self, chapter: Which) -> None:
        with self.history.step():
            removed = self[chapter]
            self.history.do(SetChapterIndex(self._contents.items.index(removed), None, removed))

    def _item_index(self, place: int, others: tuple[Chapter, ...]) -> int:
        if not -len(others) - 1 <= index(place) <= len(others):
            raise IndexError(f"a chapter's index is from 0 to {len(others)} here, not {place}")
        place %= len(others) + 1
        items = self._contents.items
        return items.index(others[place]) if place < len(others) else len(items)

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Make the changes in a `with` block one step of undo."""
        with self.history.step():
            yield

    def undo(self) -> bool:
        """Take back the last change to the chapters. Each game has an undo of its own."""
        return self.history.undo() is not None

    def redo(self) -> bool:
        return self.history.redo() is not None

    def listen(self, method: "Callable[[Study], None]") -> None:
        """Call a method after each change to the study or its games, while its object lives."""
        self._listeners.add(method)

    def forget(self, method: "Callable[[Study], None]") -> None:
        self._listeners.remove(method)

    def _heard(self, steps: object) -> None:
        self._listeners.tell(self)

    def records(self) -> list[Record]:
        """Each game of its file."""
        with self.history.lock:
            title, items = self.title, list(self._contents.items)
        return records_of(title, items)

    def dumps(self) -> str:
        return "\n".join(record.text for record in self.records())

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write a file of several games. A failed save leaves the old file whole.

        A file that holds other games raises `FileExistsError`, unless `overwrite` is true.
        """
        save(path, self, overwrite=overwrite, is_study=True)

    def save_html(self, path: FilePath, *, engine: bool = True, overwrite: bool = False) -> None:
        """Write one article, with a table of contents, that plays and prints."""
        save_export(path, self._html_file(engine=engine), ".html", overwrite=overwrite)

    def copy(self) -> "Study":
        """An equal study that shares nothing and has nothing to undo."""
        return Study.loads(self.dumps())

    def __reduce__(self) -> tuple[Any, ...]:
        return Study.loads, (self.dumps(),)

    def __len__(self) -> int:
        return len(self._contents.chapters)

    def __iter__(self) -> Iterator[Chapter]:
        return iter(self.chapters)

    def __getitem__(self, which: Which) -> Chapter:
        chapters = self.chapters
        if isinstance(which, Chapter | str):
            found = [chapter for chapter in chapters if which in (chapter, chapter.title)]
            if len(found) != 1:
                raise KeyError(f"{len(found) or 'no'} chapters of this study are {quoted(which)}")
            return found[0]
        if not hasattr(which, "__index__"):
            raise TypeError(f"expected a chapter, its index or its title, not {quoted(which)}")
        if not -len(chapters) <= which < len(chapters):
            raise IndexError(f"no chapter has the index {which}: the study has {len(chapters)}")
        return chapters[which]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Study):
            return NotImplemented
        ours, theirs = ([(c.heading, c.game) for c in study] for study in (self, other))
        return self.title == other.title and ours == theirs

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        bad = f", {len(self.errors)} unread" if self.errors else ""
        return f"<Study{title}, {len(self)} chapter{'' if len(self) == 1 else 's'}{bad}>"


class _Text:
    """A file of several games, still to be read."""

    def __init__(self, data: str | bytes, encoding: str | None, path: str | None = None) -> None:
        self.data, self.encoding, self.path = data, encoding, path

    def lines(self) -> list[str]:
        from .decoding import whole_lines

        data = self.data
        if len(data) <= MAX_BYTES:
            lines = whole_lines(data, self.encoding)
            if sum(map(len, lines)) <= MAX_CHARACTERS:
                return lines
        raise RecordError(TOO_LARGE)


def _file_text(path: FilePath, encoding: str | None) -> Any:
    with Path(path).expanduser().open("rb") as file:
        return _Text(file.read(MAX_BYTES + 1), encoding, os.fspath(path))


def _given_text(text: str | bytes, encoding: str | None) -> Any:
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"expected a study's text, not {quoted(text)}: Study.load() reads a file")
    return _Text(text, encoding)


def _each(games: Any) -> Iterable[Any]:
    if games is None:
        return ()
    if isinstance(games, str | os.PathLike | Place):
        return [games]
    games = games if isinstance(games, Iterable) else getattr(games, "games", [games])
    return games if isinstance(games, Iterable) else [games]
