"""The file that a board keeps its game in. Nothing that was in it is ever lost by that."""

import errno
import os
from collections.abc import Callable
from contextlib import suppress
from glob import escape
from itertools import count
from pathlib import Path
from typing import TypeAlias, TypeVar

from ..record import Game, RecordError, Study
from ..record.files import write_atomically
from ..record.saving import FileContents, Prose, Record, digest_of, file_data, read_file
from ..rules.errors import quoted

Document: TypeAlias = Game | Study
Read = TypeVar("Read", bound=Document)
Given = TypeVar("Given", bound=Document | None)

#: Each is called with a file's path before a board reads it.
before_opening: list[Callable[[Path], None]] = []


class _ChangedMeanwhileError(Exception):
    pass


def text_of(records: list[Record]) -> str:
    return "\n".join(record.text for record in records)


class AutosaveFile:
    """A board's file, and what the board last saw in it.

    If the file cannot be rewritten without a loss, the game goes on in a copy beside it. Of a file
    and its copies, a new board opens the one that was written last.
    """

    def __init__(self, path: str | os.PathLike[str], encoding: str | None = None) -> None:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path):
            raise TypeError(f"path is a file's name, such as 'club.eigen', not {quoted(path)}")
        self._given, self._encoding = os.fspath(path), encoding
        self.path = Path(path).expanduser().absolute()
        #: The file itself, or the copy that the game is in now.
        self.current = self.path
        #: What the board should say when it opens, and for as long as the game is in a copy.
        self.news: str | None = None
        self.warning: str | None = None
        #: What the file holds as `dumps` writes it, which a file typed by hand may not be.
        self._text: str | None = None
        self._seen: bytes | None = None
        self._form: str | None = None
        self._prose: list[Prose] = []

    @property
    def name(self) -> str:
        return self.name_of(self.current)

    @property
    def earlier(self) -> Path:
        """Such as club.earlier.eigen, for club.eigen."""
        return self._beside("earlier")

    def name_of(self, path: Path) -> str:
        """To show, with the folder as it was given."""
        return self._given if path == self.path else str(Path(self._given).with_name(path.name))

    def open(self, read: Callable[..., Read], given: Given) -> Read | Given:
        """What to go on with: what the file holds, or else `given`."""
        for make_way in before_opening:
            make_way(self.path)
        if self.path.exists() and not self.path.is_file():
            raise OSError(errno.EINVAL, "Cannot keep a game there (it is not a file)", self._given)
        found = self._read_latest(read)
        if self._seen is not None and not self._form and not os.access(self.current, os.W_OK):
            reason = "Cannot keep a game there (the file is read-only)"
            raise PermissionError(errno.EACCES, reason, self.name)
        if found is None:
            return given
        blank, offered = Game().dumps(), None if given is None else given.dumps()
        is_same = offered is not None and self._text in (offered, blank)
        if not is_same and offered not in (blank, "", None):
            self.news = f"This is the game in {self.name}, and not the one given."
        return given if is_same else found

    def _read_latest(self, read: Callable[..., Read]) -> Read | None:
        pattern = self._beside("copy-0").name.replace("copy-0", "\0")
        copies = self.path.parent.glob(escape(pattern).replace("\0", "copy-[0-9]*"))
        latest = sorted(copies, key=_when_written, reverse=True) if self.path.exists() else []
        for copy in latest:
            if _when_written(copy) > _when_written(self.path):
                with suppress(RecordError, OSError):
                    if (found := self._read(copy, read)) is not None:
                        self.warning = (
                            f"This game is kept in {self.name}, as {self._given} is older."
                        )
                        return found
        if latest:
            self.news = f"{self.name_of(latest[0])} holds an older state of this game."
        return self._read(self.path, read)

    def _read(self, path: Path, read: Callable[..., Read]) -> Read | None:
        self.current, self._seen = path, read_file(path)
        if not self._seen or self._seen.isspace():
            return None
        try:
            found = read(self._seen, encoding=self._encoding)
        except RecordError as error:
            error.path = self.name
            raise
        contents, records = FileContents(self._seen, self._encoding), found.records()
        self._text, self._form, self._prose = (
            text_of(records),
            contents.form,
            contents.prose(records),
        )
        return found

    def write(self, document: Document, records: list[Record]) -> None:
        text = text_of(records)
        while text != self._text or not self.current.exists():
            held = read_file(self.current)
            if cause := self._why_not_ours(held, records):
                self._move_to_a_copy(cause)
                continue
            data = file_data(records, self._prose, self._encoding)
            with suppress(_ChangedMeanwhileError):
                write_atomically(self.current, data, check=lambda: self._require(held))  # noqa: B023
                document.file_digests.pop(digest_of(self._seen or b""), None)
                document.file_digests[digest_of(data)] = self._encoding
                self._seen, self._text = data, text

    def holds_what_was_written(self) -> bool:
        return not self._form and read_file(self.current) == self._seen

    def set_aside(self, texts: list[str]) -> None:
        """Add to the file of earlier games the records that it lacks."""
        from ..record.decoding import encoding_of

        held = read_file(self.earlier) or b""
        if not (encoding := encoding_of(held, None)).startswith("utf-8"):
            held = held.decode(encoding).encode()
        data = held
        for record in (text.encode() for text in texts):
            if b"\n\n" + record not in b"\n\n" + data:
                data += b"\n" + record if data else record
        if data != held:
            write_atomically(self.earlier, data)

    def _require(self, held: bytes | None) -> None:
        if read_file(self.current) != held:
            raise _ChangedMeanwhileError

    def _why_not_ours(self, held: bytes | None, records: list[Record]) -> str | None:
        """A change to nothing but the prose, the spacing or the encoding is taken in."""
        if held is None:
            return None
        if held == self._seen:
            return self._form and f"{self.name} is {self._form}"
        with suppress(RecordError):
            contents = FileContents(held, self._encoding)
            text = Study.loads(held, encoding=self._encoding).dumps()
            if not contents.form and text in (self._text, text_of(records)):
                self._prose = contents.prose(records)
                return None
        return f"Something else changed {self.name}"

    def _move_to_a_copy(self, cause: str) -> None:
        copies = (self._beside(f"copy-{number}") for number in count(1))
        self.current = next(copy for copy in copies if not os.path.lexists(copy))
        self.warning = f"{cause}, so it was left as it is. This game is now kept in {self.name}."
        self._seen, self._text, self._form, self._prose = None, None, None, []

    def _beside(self, word: str) -> Path:
        is_sheet = self.path.suffix.lower() in (".csv", ".tsv")
        suffix = ".eigen" if is_sheet else self.path.suffix
        return self.path.with_name(f"{self.path.stem}.{word}{suffix}")


def _when_written(path: Path) -> tuple[int, int, str]:
    """Later files sort last. Within one tick of the clock, a copy is later than its original."""
    return path.stat().st_mtime_ns, len(path.name), path.name
