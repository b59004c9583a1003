"""Looks through a file of games without replaying them."""

import io
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from .decoding import byte_lines
from .errors import RecordError
from .grammar import Token, TokenKind
from .importing import imported_cuts
from .movetext import refusal, spelling
from .parser import read_result
from .tags import usual_spelling


class Header(NamedTuple):
    """What can be read of a game without replaying it: its tags, its result and its actions."""

    tags: dict[str, str]
    #: The result that closes the turns, if one does.
    result: str | None
    #: The main line's actions as typed, unchecked.
    moves: tuple[str, ...]
    first_line: int
    #: The first fault that can be found without playing the turns.
    fault: RecordError | None


def scan(file: BinaryIO) -> Iterator[Header]:
    """Each game from the file's present place on, cut as `load_all` cuts them. It stays open."""
    for cut in imported_cuts(byte_lines(io.BufferedReader(_Borrowed(file)), None)):
        yield header_of(cut.tokens)


def header_of(tokens: list[Token]) -> Header:
    tags: dict[str, str] = {}
    moves: list[str] = []
    result = fault = None
    depth = 0
    for token in tokens:
        kind = token.kind
        if kind is TokenKind.ACTION:
            if not depth:
                moves.append(spelling(token))
        elif kind is TokenKind.TAG:
            name, _, value = token.value.partition(" ")
            tags.setdefault(usual_spelling(name) or name, value)
        elif kind is TokenKind.OPEN or kind is TokenKind.CLOSE:
            depth += 1 if kind is TokenKind.OPEN else -1
        elif kind is TokenKind.RESULT and not depth:
            result = read_result(token)
        elif kind is TokenKind.FAULT or kind is TokenKind.STRAY:
            fault = fault or refusal(token)
    return Header(tags, result, tuple(moves), tokens[0].line, fault)


class _Borrowed(io.RawIOBase):
    """A reader over the caller's file, which it leaves open."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "memoryview") -> int:  # type: ignore[override]
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
