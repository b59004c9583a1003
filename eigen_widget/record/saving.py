"""Writes games over a file without losing what else it holds: other games, prose or its form."""

import errno
import os
from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple, Protocol

from .annotations import Notes
from .errors import MAX_CHARACTERS, RecordError
from .files import write_atomically
from .tree import UNFINISHED, Tree

#: No encoding spends more than four bytes on a character.
MAX_BYTES = 4 * MAX_CHARACTERS
_HEADING_TAGS = ("study", "chapter", "question")


class Record(NamedTuple):
    """One game of a file. One that does not read has no tree."""

    text: str
    tree: Tree | None


class Savable(Protocol):
    """A game or a study."""

    #: The digest of each file that it was read from or written as, with that file's encoding.
    file_digests: dict[bytes, str | None]

    def records(self) -> list[Record]: ...


#: Each is asked before a save. It answers True if it has written the document there itself.
autosavers: list[Callable[[Path, Savable], bool]] = []


def digest_of(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()


def read_file(path: Path) -> bytes | None:
    """What a file holds, as far as any record could reach. None if it is no ordinary file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


class Prose(NamedTuple):
    """Lines of a file that belong to no game."""

    text: str
    #: The game that they stand above, and its index for when that game has gone.
    tree: Tree | None
    index_in_file: int


class FileContents:
    """What a file of games holds. It raises `RecordError` for bytes that are not text."""

    def __init__(self, data: bytes, encoding: str | None) -> None:
        from .decoding import whole_lines
        from .importing import Importer
        from .lexer import cut_games

        self._typed, importer = whole_lines(data, encoding), Importer()
        self._imported = list(importer.lines(self._typed))
        self._cuts = list(cut_games(self._imported))
        #: Such as "a score sheet", if the file is no record and so must not be written to.
        self.form = importer.form

    @cached_property
    def _trees(self) -> list[Tree | None]:
        from .parser import parse

        trees: list[Tree | None] = []
        for cut in self._cuts:
            try:
                trees.append(parse(cut.tokens))
            except RecordError:
                trees.append(None)
        return trees

    def count_lost(self, records: list[Record], *, keeps_headings: bool) -> int:
        """How many of its games have no later state among the records."""
        heirs, texts = self._heirs(records, keeps_headings), {r.text.strip() for r in records}
        return sum(
            not any(cut.text in text for text in texts) if tree is None else not _is_blank(tree)
            for index, (cut, tree) in enumerate(zip(self._cuts, self._trees, strict=True))
            if index not in heirs
        )

    def prose(self, records: list[Record]) -> list[Prose]:
        """Each stretch, tied to the one of the records that it stands above."""
        stretches = list(self._stretches())
        heirs = self._heirs(records, keeps_headings=True) if stretches else {}
        # The text of a game that does not read has its prose in it.
        unread = [record.text for record in records if record.tree is None]
        return [
            Prose(text, heirs.get(index), index)
            for index, text in stretches
            if index < 0 or not any(self._cuts[index].text in kept for kept in unread)
        ]

    def _stretches(self) -> Iterator[tuple[int, str]]:
        """Above a game with no tags, prose is the game's own title. Below them all is index -1."""
        from .grammar import Kind

        for index, (start, tokens, _) in enumerate(self._cuts):
            if tag := next((token for token in tokens if token.kind is Kind.TAG), None):
                titles = {token.line for token in tokens if token.kind is Kind.TITLE}
                above = range(start[0], tag.line)
                numbers = (n for n in above if n in titles or self._imported[n - 1].isspace())
                if (text := "".join(self._typed[n - 1] for n in numbers)).strip():
                    yield index, text.lstrip("\n")
        filled = (n for n, line in enumerate(self._imported, 1) if line.strip())
        if (text := "".join(self._typed[max(filled, default=0) :])).strip():
            yield -1, text

    def _heirs(self, records: list[Record], keeps_headings: bool) -> dict[int, Tree]:
        """For each of its games by index, the one of the records that goes on from it."""
        free = {index: record.tree for index, record in enumerate(records) if record.tree}
        earlier = [(index, tree) for index, tree in enumerate(self._trees) if tree]
        heirs = {}
        # A short game would fit the record of a longer one too.
        for index, tree in sorted(earlier, key=lambda pair: -pair[1].end.ply):
            for place in _likeliest_first(index, free):
                if _goes_on_from(free[place], tree, keeps_headings):
                    heirs[index] = free.pop(place)
                    break
        return heirs


def _likeliest_first(index: int, free: dict[int, Tree]) -> Iterator[int]:
    if index in free:
        yield index
    yield from free


def _goes_on_from(later: Tree, earlier: Tree, keeps_headings: bool) -> bool:
    """Whether it has the earlier game's start, tags, turns and result, and notes where that has."""
    tags = {name.lower(): value for name, value in later.tags.items()}
    for name, value in earlier.tags.items():
        if tags.get(name.lower()) != value and not (
            keeps_headings and name.lower() in _HEADING_TAGS
        ):
            return False
    if later.root.position != earlier.root.position:
        return False
    pairs = [(earlier.root, later.root)]
    for old, new in pairs:
        if _kinds_of(old.notes) - _kinds_of(new.notes):
            return False
        for child in old.children:
            if not (twin := new.child(child.turn) or new.child_starting(child.turn.actions)):
                return False
            pairs.append((child, twin))
    return earlier.declared in (UNFINISHED, later.result)


def _kinds_of(notes: Notes) -> set[str]:
    """A comment may be reworded, as when a cell is edited and run again, but not dropped."""
    return {field.name for field in fields(notes) if getattr(notes, field.name)}


def _is_blank(tree: Tree) -> bool:
    return tree.equals(Tree()) or tree.tags.keys() - {"Study"} == {"Chapters"}


def file_data(records: list[Record], prose: list[Prose], encoding: str | None) -> bytes:
    """Records with the prose among them, in UTF-8.

    A file that had an older encoding gets a byte order mark, so that it reads right even if that
    encoding is still named.
    """
    indexes = {id(record.tree): index for index, record in enumerate(records) if record.tree}
    above, below = [""] * len(records), ""
    # Prose whose game has gone must not come between another game and its own.
    for text, tree, index in sorted(prose, key=lambda stretch: id(stretch.tree) in indexes):
        if index < 0 or not records:
            below += text
        else:
            above[indexes.get(id(tree), min(index, len(records) - 1))] += text
    text = "\n".join(words + record.text for words, record in zip(above, records, strict=True))
    return (text + below).encode("utf-8-sig" if encoding else "utf-8")


def save(
    path: str | os.PathLike[str], document: Savable, *, overwrite: bool, is_study: bool
) -> None:
    """Write a game or a study over nothing but an earlier state of itself."""
    target = Path(path).expanduser()
    if any(has_written(target, document) for has_written in autosavers):
        return
    records, prose, encoding = document.records(), [], None
    if not overwrite and (held := read_file(target)) and not held.isspace():
        digest = digest_of(held)
        encoding = document.file_digests.get(digest)
        try:
            contents = FileContents(held, encoding)
        except RecordError:
            raise _refusal(path, "something else") from None
        if contents.form:
            raise _refusal(path, contents.form)
        is_own = digest in document.file_digests
        if lost := 0 if is_own else contents.count_lost(records, keeps_headings=is_study):
            raise _refusal(
                path,
                "another game, or notes that this one lacks"
                if lost == 1
                else f"{lost} other games",
            )
        prose = contents.prose(records)
    data = file_data(records, prose, encoding)
    write_atomically(path, data)
    document.file_digests[digest_of(data)] = encoding


def save_export(path: str | os.PathLike[str], data: bytes, kind: str, *, overwrite: bool) -> None:
    """Write a page or a picture, whose `kind` is its usual ending, over nothing but another."""
    from .decoding import other_format

    target = Path(path).expanduser()
    held = None if overwrite or target.suffix.lower() == kind else read_file(target)
    if held and (what := other_format(held)) != other_format(data):
        raise _refusal(path, what or "a record or other text")
    write_atomically(path, data)


def _refusal(path: str | os.PathLike[str], what: str) -> FileExistsError:
    advice = "Give another name, or replace it with overwrite=True"
    reason = f"Not saved: the file holds {what}. {advice}"
    return FileExistsError(errno.EEXIST, reason, os.fspath(path))
