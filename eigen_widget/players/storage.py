"""Where a match keeps its games: in memory, or in a file that it can resume from."""

import os
import sys
from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, Protocol, overload

from ..record import Game, loads
from ..record.game import RESULTS
from ..record.writer import tag_line
from .plan import Played

_LAST_LINES = {result.encode() for result in RESULTS}


class Store(Protocol):
    def add(self, played: Played) -> None: ...

    def game(self, place: int) -> Game: ...


class MemoryStore:
    """Records take far less room than games, so each becomes one only when it is asked for."""

    def __init__(self) -> None:
        self._games: dict[int, str | Game] = {}

    def add(self, played: Played) -> None:
        self._games[played.place] = played.record

    def game(self, place: int) -> Game:
        game = self._games[place]
        if isinstance(game, str):
            game = self._games[place] = loads(game)
        return game


class FileStore:
    """Appends each game as it finishes, and holds none of them."""

    def __init__(self, path: str | os.PathLike[str], event: str, total: int) -> None:
        self._path, self._event, self._total = Path(path).expanduser().absolute(), event, total
        self._file: BinaryIO | None = None
        #: Each game's start and end in the file, found when a game is first asked for.
        self._spans = array("q")
        self._indexed: tuple[int, int] | None = None

    def resume(self) -> Iterator[Played]:
        """Open the file, and give the games that it has. A torn last record is cut off."""
        self._file = file = self._path.open("a+b")
        self._lock(file)
        end = 0
        for played, _, end in self._scan(file):  # noqa: B007
            if played.place < self._total:
                yield played
        file.truncate(end)

    def add(self, played: Played) -> None:
        assert self._file
        self._file.write(f"{played.record}\n".encode())
        self._file.flush()

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with file:
                os.fsync(file.fileno())

    def game(self, place: int) -> Game:
        with self._path.open("rb") as file:
            status = os.fstat(file.fileno())
            if self._indexed != (version := (status.st_mtime_ns, status.st_size)):
                self._spans = array("q", [0, 0]) * self._total
                for played, start, end in self._scan(file):
                    if played.place < self._total:
                        self._spans[2 * played.place : 2 * played.place + 2] = array(
                            "q", [start, end]
                        )
                self._indexed = version
            start, end = self._spans[2 * place : 2 * place + 2]
            if start == end:
                raise ValueError(f"{self._path} no longer holds round {place + 1} of the match")
            file.seek(start)
            return loads(file.read(end - start))

    def _lock(self, file: BinaryIO) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise ValueError(f"another match is writing to {self._path}") from None
            except OSError:
                pass  # Some network file systems have no locks.

    def _scan(self, file: BinaryIO) -> Iterator[tuple[Played, int, int]]:
        """Each whole game with its span. Only tags are read, so a long file resumes quickly."""
        from ..record.headings import match_tag

        heading = tag_line("Event", self._event).encode().rstrip()
        file.seek(0)
        tags: dict[str, str] | None = None
        last: tuple[Played, int] | None = None
        start = end = 0
        for number, raw in enumerate(file, 1):
            line, begin, end = raw.strip(), end, end + len(raw)
            if tags is None:
                if not line:
                    continue
                if last:
                    yield *last, begin
                torn = not raw.endswith(b"\n") and heading.startswith(line.rstrip(b"\0"))
                if line != heading and not torn:
                    raise self._foreign(number, line)
                tags, start, last = {}, begin, None
            elif line.startswith(b"[Event "):
                raise ValueError(f"{self._path}: the game above line {number} has no result")
            elif line.startswith(b"[") and (tag := match_tag(line.decode(errors="replace"), 0)):
                tags[tag[0]] = tag[1]
            elif line in _LAST_LINES and raw.endswith(b"\n"):
                if not tags.get("Round", "").isdecimal() or not int(tags["Round"]):
                    raise ValueError(f"{self._path}: the game above line {number} has no Round")
                place = int(tags["Round"]) - 1
                last = Played(place, line.decode(), tags.get("Forfeit", ""), ""), start
                tags = None
        if last:
            yield *last, end

    def _foreign(self, number: int, line: bytes) -> ValueError:
        found = line[:300].decode(errors="replace")
        return ValueError(
            f"{self._path} is not the file of this match, so it was left as it is. "
            f"This match is {self._event!r}, but line {number} reads {found!r}. Give another path."
        )


class Games(Sequence[Game]):
    """Games in the order of their rounds, each read when it is asked for."""

    def __init__(self, store: Store, places: Sequence[int]) -> None:
        self._store, self._places = store, places

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> "Games": ...
    def __getitem__(self, index: int | slice) -> "Game | Games":
        if isinstance(index, slice):
            return Games(self._store, self._places[index])
        if not -len(self) <= index < len(self):
            raise IndexError(f"there are {len(self)} games, so none has the index {index}")
        return self._store.game(self._places[index])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        return f"<{len(self):,} game{'' if len(self) == 1 else 's'}>"
