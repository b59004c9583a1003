"""The words of a record's movetext, in all the ways that people type them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from .errors import RecordError
from .escapes import REFERENCE, resolve


class Kind(StrEnum):
    ACTION = "action"
    #: A lone dash: a passed move, a bullet or a separator, as the position decides.
    DASH = "dash"
    NUMBER = "number"
    GLYPH = "glyph"
    OPEN = "open"
    CLOSE = "close"
    RESULT = "result"
    COMMENT = "comment"
    TAG = "tag"
    TITLE = "title"
    STRAY = "stray"
    FAULT = "fault"


class Token(NamedTuple):
    kind: Kind
    #: As typed.
    text: str
    line: int
    column: int
    #: The text in its plain form; a comment's inside; a tag's value; a fault's reason.
    value: str

    def error(self, reason: str) -> RecordError:
        return RecordError(reason, self.line, self.column, self.text)


_HALF = r"(?:1/2|0?[.,]5)"
RESULT = rf"1\s?[-:]\s?0|0\s?[-:]\s?1|{_HALF}\s?[-:]\s?{_HALF}|1/2"
HTML_TAG = r"</?(?:br|p|pre|code|div|span|b|i|em|strong|li|ol|ul|tt|blockquote)\b[^<>]{0,200}>"
_END = r"(?![\w:+#/-])"
# Where spaces or line ends were lost, an action runs into the next one or into a number.
_ACTION_END = rf"(?:{_END}|(?=[a-f][1-6](?:[-x:nsew]|[a-f][1-6])|\d{{1,9}}\\?\.))"
_WORD = re.compile(
    rf"""(?:[\s,|`\x1a]|(?<!\S)/(?!\S)|\*\*|{HTML_TAG})*+(?:
      (?P<action>(?:[a-z]\d(?:[-x]?[a-z]\d|:[a-z]+)|--|pass){_ACTION_END})
    | (?P<result>(?:{RESULT}){_END}\.?|\*)
    | (?P<number>(?:(?:turn|move)\s?|\#)?\d{{1,9}}(?:[\s\\]?\.[. ]*+|[):]|(?![^\s,|]))
        |\.{{2,}}+|\(\d{{1,9}}\))
    | (?P<spaced>[a-z]\d(?:\s*+(?:--?>|--?|x)\s*+[a-z]\d|\s*+:\s*+[a-z]+|[nsew]{{1,4}})
        {_ACTION_END})
    | (?P<glyph>[!?]+|\$\d+)
    | (?P<open>\()
    | (?P<close>\))
    | (?P<dash>-(?![^\s,|!?)]))
    | (?P<stop>(?<=[\w!?)])\.(?!\S))
    | (?P<stray>[^\s,|()]+)
    | \Z)""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_KINDS = {kind.value: kind for kind in Kind} | {"spaced": Kind.ACTION}
_UNIT = re.compile(f"{REFERENCE}|.", re.DOTALL)
_LOOKALIKES = {"−": "-", "×": "x", "✕": "x", "⁄": "/", "→": "->", "½": "1/2"}


def words(typed: str, line: int, column: int) -> Iterator[Token]:
    """The tokens of a stretch of one line that holds no comment and no tag."""
    text, places = (typed, None) if typed.isascii() and "&" not in typed else _plain(typed)
    for match in _WORD.finditer(text):
        group = match.lastgroup
        if group is None or group == "stop":
            continue
        value = shown = match[group]
        start = match.start(group)
        if places:
            start = places[start]
            shown = typed[start : places[match.end()]]
        if group == "spaced":
            value = re.sub(r"\s|>|(?<=-)-", "", value)
        yield Token(_KINDS[group], shown, line, column + start, value)


def plain(typed: str) -> str:
    """Text with ASCII for typographic dashes, spaces and dots, and with nothing invisible."""
    return typed if typed.isascii() and "&" not in typed else _plain(typed)[0]


def _plain(typed: str) -> tuple[str, Sequence[int]]:
    """Also gives where each character of the result stood."""
    if "&" not in typed:
        table = {ord(character): _plain_unit(character) for character in set(typed)}
        if all(len(part) == 1 for part in table.values()):
            return typed.translate(table), range(len(typed) + 1)
    parts: list[str] = []
    places: list[int] = []
    for unit in _UNIT.finditer(typed):
        parts.append(_plain_unit(unit[0]))
        places += [unit.start()] * len(parts[-1])
    return "".join(parts), [*places, len(typed)]


@lru_cache(maxsize=1024)
def _plain_unit(unit: str) -> str:
    character = resolve(unit)
    if len(character) > 1 or character in _LOOKALIKES:
        return _LOOKALIKES.get(character, character)
    if character.isspace():
        return " "
    by_category = {"Cf": "", "Pd": "-"}.get(unicodedata.category(character))
    return unicodedata.normalize("NFKC", character) if by_category is None else by_category
