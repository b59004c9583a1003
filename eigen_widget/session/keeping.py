"""Keeps a session's game in a file. Nothing that was in the file is ever lost by that."""

import atexit
import errno
import os
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import RLock
from typing import TypeAlias, TypeVar
from weakref import WeakSet

from ..record import Game, RecordError, Study
from ..record.errors import MOST_CHARACTERS
from ..record.files import write_atomically
from ..rules.errors import quoted
from . import commands as c
from .events import Event, GameChanged
from .session import Session
from .timing import Delayed

_DELAY_SECONDS = 0.15
_RETRY_SECONDS = 0.75
#: No encoding spends more than four bytes on a character.
_MOST_BYTES = 4 * MOST_CHARACTERS


Document: TypeAlias = Game | Study
Read = TypeVar("Read", bound=Document)
Given = TypeVar("Given", bound=Document | None)

_keepers: "WeakSet[Keeper]" = WeakSet()


class _NotOursError(Exception):
    pass


class KeptFile:
    """A file, and what this board last saw in it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path):
            raise TypeError(f"path is a file's name, such as 'club.eigen', not {quoted(path)}")
        #: As it was given, to show.
        self.name = os.fspath(path)
        self.path = Path(path).expanduser().absolute()
        #: What the file holds as `dumps` writes it, which a file typed by hand may not be.
        self.text: str | None = None
        #: Whether `open` chose the file's game over a different one.
        self.has_prevailed = False
        #: Whether some of its games do not read.
        self.is_damaged = False
        self._seen: bytes | None = None

    def open(self, read: Callable[[bytes], Read], given: Given) -> Read | Given:
        """What to go on with: what the file holds, or else `given`.

        Any earlier board on this file first stops its computers and writes what it has.
        """
        for keeper in list(_keepers):
            keeper.make_way(self.path)
        self._seen = self._contents()
        if self._seen is not None and not os.access(self.path, os.W_OK):
            reason = "Cannot keep a game there (the file is read-only)"
            raise PermissionError(errno.EACCES, reason, self.name)
        if not self._seen or self._seen.isspace():
            return given
        try:
            found = read(self._seen)
        except RecordError as error:
            error.path = self.name
            raise
        self.text = found.dumps()
        self.is_damaged = isinstance(found, Study) and bool(found.errors)
        if given is not None:
            blank, offered = Game().dumps(), given.dumps()
            if self.text in (offered, blank):
                return given
            self.has_prevailed = offered not in (blank, "")
        return found

    def write(self, text: str) -> bool:
        """False if the file is damaged or someone else has changed it: it is left as it is."""
        data = text.encode()

        def check() -> None:
            if self.is_damaged or self._contents() not in (self._seen, data, None):
                raise _NotOursError

        if text != self.text:
            try:
                write_atomically(self.path, data, check=check)
            except _NotOursError:
                return False
            self._seen, self.text = data, text
        return True

    def beside(self, word: str) -> "KeptFile":
        """Such as club.earlier.eigen, for club.eigen."""
        name = f"{self.path.stem}.{word}{self.path.suffix}"
        other = KeptFile(self.path.with_name(name))
        other.name = str(Path(self.name).with_name(name))
        return other

    def append(self, texts: list[str]) -> None:
        """Add the records that it lacks. What it has is not touched."""
        with self.path.open("ab+") as file:
            file.seek(0)
            present = b"\n\n" + file.read()
            for data in (text.encode() for text in dict.fromkeys(texts)):
                if b"\n\n" + data not in present:
                    file.write(b"\n" * bool(file.tell()) + data)
            file.flush()
            os.fsync(file.fileno())

    def _contents(self) -> bytes | None:
        if self.path.exists() and not self.path.is_file():
            raise OSError(errno.EINVAL, "Cannot keep a game there (it is not a file)", self.name)
        try:
            with self.path.open("rb") as file:
                return file.read(_MOST_BYTES + 1)
        except FileNotFoundError:
            return None


class Keeper:
    """Writes a session's game to an opened file: at once, shortly after each change, and at exit.

    `document` gives what to write, by default the session's. When it gives another object, the one
    before is first added to the file of earlier games. The first write raises if it fails; after
    that, trouble is shown on the board.
    """

    def __init__(
        self, session: Session, file: KeptFile, document: Callable[[], Document] | None = None
    ) -> None:
        self._session, self._first, self._file = session, file, file
        self._document = document or (lambda: session.document)
        self._current = self._document()
        #: The games that have left the board, and are not in the file of earlier ones yet.
        self._left: list[Document] = []
        self._delayed = Delayed(self._write)
        #: Never held while waiting for a game's lock. So texts are numbered, to keep their order.
        self._disk = RLock()
        self._numbers, self._written = count(1), 0
        self._trouble: str | None = None
        self._is_open = True
        self._store(self._current.dumps())
        with session.changing():
            session.table.playing |= session.table.study is None
            session.context.file = self._file.name
            if file.has_prevailed:
                session.context.say(f"This is the game in {file.name}, and not the one given.")
            session.listen(self._hear)
            # A computer may have played since the first write.
            if session.context.settings.computers:
                self.touch()
        for keeper in list(_keepers):
            keeper.hand_over(file.path, self._current)
        _keepers.add(self)

    def touch(self) -> None:
        """Note a change to the document that the session gives no event for."""
        with self._session.held():
            if self._is_open:
                self._follow()
                self._delayed.ask(_DELAY_SECONDS)

    def flush(self) -> None:
        """Return once every change so far is on the disk, or has failed to get there."""
        if self._is_open:
            self._write()

    def close(self) -> None:
        if not self._is_open:
            return
        self.flush()
        self._is_open = False
        self._delayed.close()
        _keepers.discard(self)
        if self._trouble:
            warnings.warn(self._trouble, RuntimeWarning, stacklevel=2)

    def make_way(self, path: Path) -> None:
        """For a new board on a file. If it is this one's, only a person will change it now."""
        if not self._is_at(path):
            return
        session = self._session
        with suppress(ValueError), session.changing():
            session.do(c.SwitchReview(False))
            if session.context.settings.computers:
                session.do(c.Pause(True))
        self.flush()

    def hand_over(self, path: Path, document: Document) -> None:
        """Two boards that show one game need only the later one to write it."""
        if document is self._current and self._is_at(path):
            self.close()

    def _is_at(self, path: Path) -> bool:
        return os.path.realpath(path) == os.path.realpath(self._file.path)

    def _hear(self, event: Event) -> None:
        if isinstance(event, GameChanged):
            self.touch()

    def _follow(self) -> None:
        if (document := self._document()) is not self._current:
            self._left = [left for left in (*self._left, self._current) if left is not document]
            self._current = document

    def _write(self) -> None:
        session, before, trouble = self._session, self._file, None
        with session.held():
            self._follow()
            number, document, left = next(self._numbers), self._current, self._left
            self._left = []
        try:
            # Outside the session's lock, as a study takes the lock of each of its games.
            text, blank = document.dumps(), Game().dumps()
            earlier = [record for old in left if (record := old.dumps()) not in (blank, text)]
            with self._disk:
                if earlier:
                    self._first.beside("earlier").append(earlier)
                if number > self._written:
                    self._store(text)
                    self._written = number
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or str(error)
            reason = reason.removeprefix("Cannot save ").strip("()")
            trouble, earlier = f"The game could not be written to {self._file.name}: {reason}.", []
        with session.held():
            is_news = trouble != self._trouble or self._file is not before
            self._trouble = trouble
            if trouble:
                self._left = left + self._left
            if trouble and self._is_open:
                self._delayed.ask(_RETRY_SECONDS)
        if is_news or earlier:
            # An observer's error has been shown already, for the change that led to this write.
            with suppress(Exception), session.changing():
                self._announce(has_set_aside=bool(earlier))

    def _store(self, text: str) -> None:
        while not self._file.write(text):
            copies = (self._first.beside(f"copy-{number}") for number in count(1))
            self._file = next(copy for copy in copies if not os.path.lexists(copy.path))

    def _announce(self, *, has_set_aside: bool) -> None:
        context, first = self._session.context, self._first
        context.file = self._file.name
        if self._trouble:
            context.warn(f"{self._trouble} The board keeps trying; meanwhile, save the record.")
        elif self._file is not first:
            cause = "Not every game reads in" if first.is_damaged else "Something else changed"
            context.warn(
                f"{cause} {first.name}, so it was left as it is. "
                f"This game is now kept in {self._file.name}."
            )
        else:
            context.warn(None)
            if has_set_aside and not context.notice:
                context.say(f"The game before this one is in {first.beside('earlier').name}.")


@atexit.register
def _close_all() -> None:
    for keeper in list(_keepers):
        keeper.close()


# A forked child has copies of the boards, which must not write.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_keepers.clear)
