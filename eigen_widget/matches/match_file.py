"""The file that a match appends its games to, and resumes from."""

import io
import json
import os
from array import array
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..migrations.pickles import restore_with
from ..record import Game, RecordError, loads
from ..record.files import write_atomically
from ..record.headers import Header, scan
from ..record.writer import tag_line
from .stores import PLAYERS_TAG, Played, fingerprint


@contextmanager
def locked(path: str | os.PathLike[str]) -> Iterator[None]:
    """Keep out every other match, in any thread or process."""
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(lock_of(path), timeout=0))
        except Timeout:
            raise ValueError(f"another match is writing to {path}") from None
        except (OSError, NotImplementedError):
            pass  # The folder is read-only, or its file system has no locks.
        yield


def lock_of(path: str | os.PathLike[str]) -> Path:
    target = Path(path).expanduser().resolve()
    return target.with_name(f".{target.name[:200]}.lock")


class _Span(NamedTuple):
    """A game's header, and where its bytes are."""

    header: Header
    start: int
    end: int


class FileStore:
    """A store that appends each game to a file as it finishes, and holds none in memory."""

    def __init__(self, path: str | os.PathLike[str], event: str, total: int) -> None:
        self._path, self._event, self._total = Path(path).expanduser().absolute(), event, total
        self._file: io.FileIO | None = None
        #: The offsets of each game's start and end. They are valid while the file's version is
        #: `_indexed`.
        self._spans = array("q")
        self._indexed: tuple[int, int] | None = None
        #: The game whose write failed.
        self._unwritten: dict[int, str] = {}

    __setstate__ = restore_with("_unwritten")

    @property
    def path(self) -> Path:
        return self._path

    def is_at(self, path: str | os.PathLike[str]) -> bool:
        with suppress(OSError):
            return self._path.samefile(Path(path).expanduser())
        return False

    @contextmanager
    def writing(self) -> Iterator[None]:
        # The file is opened first, so that a missing folder is an error and is not created for the
        # lock.
        self._path.open("ab").close()
        with locked(self._path):
            self._convert_wide_text()
            # With no buffer, a write that fails cannot fail again when the file is closed.
            with self._path.open("ab", buffering=0) as self._file:
                try:
                    yield
                finally:
                    self._file = None

    def resume(self, max_turns: int) -> Iterator[Played]:
        """Give the file's games, and make its end ready for more."""
        size = kept = self._path.stat().st_size
        self._spans, closing = array("q"), ""
        for span in self._each_span():
            header, is_last = span.header, span.end == size
            if is_last:
                kept = span.start + len(self._data(span))
            if header.result and not header.fault:
                same_as = fingerprint(header.tags, header.moves, header.result)
                forfeit, players = (header.tags.get(name, "") for name in ("Forfeit", PLAYERS_TAG))
                place = self._place(span)
                played = Played(place, header.result, forfeit, "", same_as, players=players)
            else:
                data = self._data(span)
                if game := _whole_game(data, max_turns):
                    played = Played.of(self._place(span), game)
                    closing = game.result if is_last and not header.result else ""
                elif is_last and self._is_torn(span, data):
                    kept = span.start
                    self._set_aside(data)
                    continue
                elif is_last and span.start and not (header.tags or header.moves or header.fault):
                    continue  # This is only prose below the last game.
                else:
                    raise self._unreadable(span)
            self._remember(played.place, span.start, min(span.end, kept))
            if played.place < self._total:
                yield played
        self._mend_end(kept, closing)

    def add(self, played: Played) -> None:
        self._unwritten[played.place] = played.record
        self._remember(played.place, *self._append(f"{played.record}\n".encode()))
        del self._unwritten[played.place]

    def sync(self) -> None:
        assert self._file
        os.fsync(self._file.fileno())

    def complete(self) -> None:
        """Write the game whose write failed, if there is one."""
        if self._unwritten:
            with self.writing():
                held = {played.place for played in self.resume(max_turns=2**63)}
                for place, record in list(self._unwritten.items()):
                    if place not in held:
                        self.add(Played.of(place, loads(record)))
                self.sync()

    def game(self, place: int) -> Game:
        if place in self._unwritten:
            return loads(self._unwritten[place])
        if self._indexed != (version := self._version()):
            self._spans = array("q")
            for span in self._each_span():
                with suppress(ValueError):
                    self._remember(self._place(span), span.start, span.end)
            self._indexed = version
        start, end = self._spans[2 * place : 2 * place + 2] or (0, 0)
        if start == end:
            raise ValueError(f"{self._path} no longer holds round {place + 1} of the match")
        return loads(self._bytes(start, end))

    def _each_span(self) -> Iterator[_Span]:
        """No game is replayed, so that a long file resumes quickly."""
        with self._path.open("rb") as file, self._path.open(encoding="latin-1", newline="") as text:
            line, offset = 1, 0
            above: tuple[Header, int] | None = None
            for header in scan(file):
                while line < header.first_line:
                    line, offset = line + 1, offset + len(text.readline())
                if above:
                    yield _Span(*above, offset)
                above = header, offset
            if above:
                yield _Span(*above, self._path.stat().st_size)

    def _place(self, span: _Span) -> int:
        header = span.header
        if header.tags.get("Event") != self._event:
            raise self._foreign(span)
        number = header.tags.get("Round", "")
        if not number.isdecimal() or not int(number):
            raise ValueError(f"{self._path}: the game at line {header.first_line} has no Round")
        return int(number) - 1

    def _remember(self, place: int, start: int, end: int) -> None:
        if place < self._total:
            self._spans.extend([0] * (2 * place + 2 - len(self._spans)))
            if not self._spans[2 * place + 1]:
                self._spans[2 * place : 2 * place + 2] = array("q", [start, end])

    def _is_torn(self, span: _Span, data: bytes) -> bool:
        """Whether this is what a crash leaves of one of our games: a start, and no slip in it."""
        heading = tag_line("Event", self._event).encode().rstrip()
        is_ours = span.header.tags.get("Event") == self._event or heading.startswith(data.strip())
        ends_cleanly = data.endswith(b"\n") and span.start + len(data) == span.end
        return is_ours and not (span.header.fault and ends_cleanly)

    def _set_aside(self, torn: bytes) -> None:
        """The game is played again, but someone may have typed in what is left of it."""
        if torn.strip():
            with self._path.with_name(f"{self._path.name}.torn").open("ab") as file:
                file.write(torn + b"\n\n")

    def _mend_end(self, size: int, closing: str) -> None:
        assert self._file
        if size < self._path.stat().st_size:
            self._file.truncate(size)
        if closing:
            self._append(f"\n{closing}\n\n".encode())
        elif size and not self._bytes(size - 1, size).endswith((b"\n", b"\r")):
            self._append(b"\n\n")
        self._indexed = self._version()

    def _append(self, data: bytes) -> tuple[int, int]:
        """Where the data now starts and ends."""
        assert self._file
        if not os.path.samestat(os.fstat(self._file.fileno()), self._path.stat()):
            raise OSError(f"{self._path} was replaced while the match was writing to it")
        before, rest = self._version(), data
        while rest:
            rest = rest[self._file.write(rest) :]
        self._indexed = self._version() if self._indexed == before else None
        return before[1], before[1] + len(data)

    def _convert_wide_text(self) -> None:
        """An editor may have saved the file as UTF-16, to which nothing can be appended."""
        if b"\0" in self._bytes(0, 16).rstrip(b"\0"):
            if (first := next(self._each_span(), None)) is not None:
                self._place(first)
            data = self._path.read_bytes()
            write_atomically(self._path, data.decode(json.detect_encoding(data)).encode())

    def _version(self) -> tuple[int, int]:
        status = self._path.stat()
        return status.st_mtime_ns, status.st_size

    def _data(self, span: _Span) -> bytes:
        """A crash can leave zeros where the last bytes should be."""
        return self._bytes(span.start, span.end).rstrip(b"\0")

    def _bytes(self, start: int, end: int) -> bytes:
        with self._path.open("rb") as file:
            file.seek(start)
            return file.read(end - start)

    def _unreadable(self, span: _Span) -> ValueError:
        header = span.header
        if header.tags.get("Event") != self._event:
            return self._foreign(span)
        why = header.fault or f"the game at line {header.first_line} has no result"
        return ValueError(f"{self._path} was left as it is, since it does not read: {why}")

    def _foreign(self, span: _Span) -> ValueError:
        line = next(iter(self._bytes(span.start, span.start + 300).splitlines()), b"")
        return ValueError(
            f"{self._path} is not the file of this match, so it was left as it is. This match is "
            f"{self._event!r}, but line {span.header.first_line} reads "
            f"{line.decode(errors='replace').strip()!r}. Give another path."
        )


def _whole_game(data: bytes, max_turns: int) -> Game | None:
    """The game, if it reads and lacks at most its last line."""
    try:
        game = loads(data)
    except RecordError:
        return None
    has_forfeit = "Forfeit" in game.tags and game.end.comment
    is_capped = game.end.ply >= max_turns and game.end.is_complete
    return game if game.position.winner or has_forfeit or is_capped else None
