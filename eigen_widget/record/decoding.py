"""Turns a file's bytes into lines of text. Unicode always reads, and nothing else is guessed."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from typing import TextIO

from .errors import MAX_CHARACTERS, RecordError
from .grammar import GRAMMAR

NOT_DECODED = (
    "these bytes are not text in the file's encoding. If the file is not Unicode, name its "
    'encoding, as in encoding="cp1252" (Western European) or encoding="cp1251" (Cyrillic)'
)
#: Stands for bytes that the encoding does not allow, so that the other games of a file still read.
UNDECODABLE = "\udfff\udfff\udfff"
codecs.register_error("eigen-mark", lambda error: (UNDECODABLE, getattr(error, "end", 0)))
_HEAD = 512


def encoding_of(data: bytes, given: str | None) -> str:
    """As in a browser, a byte order mark counts for more than the encoding that is named."""
    found = json.detect_encoding(data)
    return given if given and found == "utf-8" else found


def other_format(data: bytes) -> str | None:
    """Such as "a PDF document", for a file that is surely no record."""
    head, formats = data[:_HEAD].decode("latin-1"), GRAMMAR["otherFormats"].items()
    return next((what for what, start in formats if re.match(start, head, re.IGNORECASE)), None)


def whole_lines(record: str | bytes, encoding: str | None) -> list[str]:
    """All the lines, unless some bytes are not text."""
    if isinstance(record, str):
        _refuse_other_formats(record[:_HEAD].encode(errors="replace"))
        return list(_lines(io.StringIO(record, newline=None)))
    lines = list(byte_lines(io.BufferedReader(io.BytesIO(record)), encoding))
    for number, line in enumerate(lines, 1):
        if UNDECODABLE in line:
            raise RecordError(NOT_DECODED, number, line.index(UNDECODABLE) + 1)
    return lines


def byte_lines(file: io.BufferedReader, encoding: str | None) -> Iterator[str]:
    head = file.peek(_HEAD)
    _refuse_other_formats(head)
    with io.TextIOWrapper(file, encoding_of(head, encoding), "eigen-mark") as text:
        yield from _lines(text)


def _lines(text: TextIO) -> Iterator[str]:
    """Lines with their ends. One past the limit is cut short, so that memory stays bounded."""
    while line := text.readline(MAX_CHARACTERS + 1):
        yield line
        while len(line) > MAX_CHARACTERS and not line.endswith("\n"):
            line = text.readline(MAX_CHARACTERS + 1)


def _refuse_other_formats(head: bytes) -> None:
    if what := other_format(head):
        raise RecordError(f"this is {what}, not a record: save the game as plain text")
