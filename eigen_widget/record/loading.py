"""`load`, `loads` and `load_all`. The reader's patterns are compiled on first use."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from ..rules.errors import quoted
from .errors import MAX_CHARACTERS, TOO_LONG, RecordError
from .game import Game
from .saving import digest_of

FilePath: TypeAlias = str | os.PathLike[str]

# No encoding uses more bytes than this for a character.
_WIDEST = 4
_LONGEST_PATH = 4096


def loads(text: str | bytes, *, encoding: str | None = None) -> Game:
    """Read one game from a record's text or bytes, or raise `RecordError`."""
    from .decoding import whole_lines

    if isinstance(text, str):
        _check_size(len(text))
        if is_file_name(text):
            raise RecordError(
                "this is a file's name, not a record: load() reads a file", 1, 1, text
            )
        return _only_game(whole_lines(text, None))
    if not isinstance(text, bytes | bytearray | memoryview):
        raise TypeError(f"expected a record's text, not {quoted(text)}: load() reads a file")
    _check_size(len(text) // _WIDEST)
    game = _only_game(whole_lines(bytes(text), encoding))
    game.file_digests[digest_of(bytes(text))] = encoding
    return game


def load(path: FilePath, *, encoding: str | None = None) -> Game:
    """Read the one game in a file, or raise `RecordError`. Unicode needs no `encoding`."""
    with _open(path) as file:
        data = file.read(MAX_CHARACTERS + 1)
        try:
            # This much is enough to refuse a larger file, unless its characters are wide.
            if len(data) > MAX_CHARACTERS:
                _check_size(len(data) if data.isascii() and 0 not in data else 0)
                data += file.read(MAX_CHARACTERS * _WIDEST)
            return loads(data, encoding=encoding)
        except RecordError as error:
            error.path = os.fspath(path)
            raise


def load_all(
    path: FilePath,
    *,
    on_error: Callable[[RecordError], object] | None = None,
    encoding: str | None = None,
) -> Iterator[Game]:
    """Read a file's games one at a time.

    A bad game raises `RecordError`. With `on_error`, that gets the error, and reading goes on.
    """
    if on_error is not None and not callable(on_error):
        raise TypeError(f"on_error is a function, such as print, not {quoted(on_error)}")
    _open(path).close()
    return _each_game(path, on_error, encoding)


def _each_game(
    path: FilePath, on_error: Callable[[RecordError], object] | None, encoding: str | None
) -> Iterator[Game]:
    from .decoding import byte_lines
    from .importing import imported_cuts
    from .parser import parse

    with _open(path) as file:
        for cut in imported_cuts(byte_lines(file, encoding)):
            try:
                game = Game.from_tree(parse(cut.tokens))
            except RecordError as error:
                error.path = os.fspath(path)
                if on_error is None:
                    raise
                on_error(error)
            else:
                yield game


def is_file_name(text: str) -> bool:
    """Whether text names a file, as no position or record could."""
    return len(text) <= _LONGEST_PATH and bool(re.fullmatch(r"(?i)[^\n\r;]*\.(eigen|txt)", text))


def _open(path: FilePath) -> io.BufferedReader:
    if isinstance(path, str) and "\n" in path:
        raise ValueError(f"{quoted(path)} is not a file's name: loads() reads a record's text")
    return Path(path).expanduser().open("rb")


def _check_size(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise RecordError(f"{TOO_LONG}; load_all() reads a file of many games")


def _only_game(lines: Iterable[str]) -> Game:
    from .grammar import TokenKind
    from .importing import imported_cuts
    from .parser import parse

    found = (cut.tokens for cut in imported_cuts(lines))
    if (tokens := next(found, None)) is None:
        raise RecordError("there is no game here: the record is empty")
    game = Game.from_tree(parse(tokens))
    if more := next(found, None):
        if not any(token.kind in (TokenKind.TAG, TokenKind.NUMBER) for token in more):
            raise more[0].error("only a {comment} can follow the result")
        raise more[0].error(
            "the game has ended, and another starts here: load_all() reads a file of several games"
        )
    return game
