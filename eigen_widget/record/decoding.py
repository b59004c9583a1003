"""Turns a file's bytes into lines of text, whatever their encoding and line ends."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import TextIO

from .errors import MOST_CHARACTERS, RecordError

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = (
    (rb"\{\\rtf", "a rich text (RTF) document"),
    (rb"%PDF-", "a PDF document"),
    (rb"PK\x03\x04", "a Word (docx) or OpenDocument file, or a zip archive"),
    (rb"\xd0\xcf\x11\xe0", "a Word (doc) or Excel file"),
    (rb"\x1f\x8b", "a gzip archive"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "an image"),
    (rb"(?i)\s*<(!doctype html|html)", "a web page"),
    (rb'\s*\{\s*"cells"\s*:', "a Jupyter notebook"),
)
_HEAD = 512
_WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(128, 160)}
# Mac Roman's accented letters, where Windows-1252 would have a capital, a dagger or nothing.
_MAC_ROMAN = re.compile("[a-z][\x81\x87-\x8a\x8c-\x90\x9d\x9f]|\xd2[^\xd2]*\xd3\\]")
#: Stands for bytes that the encoding does not allow. The lexer reports it.
UNDECODABLE = "\udfff\udfff\udfff"
codecs.register_error("eigen-mark", lambda error: (UNDECODABLE, getattr(error, "end", 0)))


def text_lines(text: str) -> Iterator[str]:
    _refuse_other_formats(text[:_HEAD].encode(errors="replace"))
    return _lines(io.StringIO(text, newline=None))


def byte_lines(file: io.BufferedReader, encoding: str | None) -> Iterator[str]:
    head = file.peek(_HEAD)[:_HEAD]
    _refuse_other_formats(head)
    encoding = encoding or _wide_encoding(head)
    with io.TextIOWrapper(file, encoding or "latin-1", "eigen-mark") as text:
        for line in _lines(text):
            yield line if encoding or line.isascii() else _decoded(line)


def _lines(text: TextIO) -> Iterator[str]:
    """Lines with their ends. One past the limit is cut short, so that memory stays bounded."""
    while line := text.readline(MOST_CHARACTERS + 1):
        yield line
        while len(line) > MOST_CHARACTERS and not line.endswith("\n"):
            line = text.readline(MOST_CHARACTERS + 1)


def _refuse_other_formats(head: bytes) -> None:
    for signature, what in _OTHER_FORMATS:
        if re.match(signature, head.removeprefix(codecs.BOM_UTF8)):
            raise RecordError(f"this is {what}, not a record: save the game as plain text")


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # With no mark, the zero bytes of the ASCII characters tell the width and the order.
    zeros = tuple(head[n::4].count(0) * 8 > len(head) for n in range(4))
    return {
        (False, True, False, True): "utf-16-le",
        (True, False, True, False): "utf-16-be",
        (False, True, True, True): "utf-32-le",
        (True, True, True, False): "utf-32-be",
    }.get((zeros[0], zeros[1], zeros[2], zeros[3]))


def _decoded(latin: str) -> str:
    """Each line is judged alone, as files that were joined need not share an encoding."""
    data = latin.encode("latin-1")
    try:
        return data.decode()
    except UnicodeDecodeError:
        if _MAC_ROMAN.search(latin):
            return data.decode("mac-roman")
        return latin.removeprefix("\xef\xbb\xbf").translate(_WINDOWS)
