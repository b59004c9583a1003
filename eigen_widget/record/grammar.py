"""The words of a record. They are in `grammar.json`, which the browser's reader has too."""

import json
import re
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from .errors import RecordError
from .escapes import read_value

GRAMMAR = json.loads(Path(__file__).with_name("grammar.json").read_bytes())
RESULT: str = GRAMMAR["result"]
LONGEST_TITLE = 10_000


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


#: The next word, in a group that is named after its kind.
WORD = _compiled("|".join(f"(?P<{kind}>{word})" for kind, word in GRAMMAR["words"].items()))
#: A line that can only be the head of a game.
TAG_LINE = _compiled(GRAMMAR["tagLine"])
_TAGS = {form: _compiled(pattern) for form, pattern in GRAMMAR["tags"].items()}
_NOT_A_TITLE = _compiled("|".join(GRAMMAR["notTitles"].values()))
_PLAIN = {ord(typed): meant for meant, each in GRAMMAR["substitutions"].items() for typed in each}


class TokenKind(StrEnum):
    """The kinds of token that a record is made of."""

    ACTION = "action"
    #: A lone dash: a passed move, a bullet or a separator, as the position decides.
    DASH = "dash"
    NUMBER = "number"
    GLYPH = "glyph"
    #: A mark such as ± or #, which is kept in the comment.
    SIGN = "sign"
    OPEN = "open"
    CLOSE = "close"
    RESULT = "result"
    COMMENT = "comment"
    TAG = "tag"
    #: A line of prose above a game.
    TITLE = "title"
    STRAY = "stray"
    FAULT = "fault"


class Token(NamedTuple):
    """One word, tag or comment of a record, with its line and column."""

    kind: TokenKind
    #: The token as it was typed.
    text: str
    line: int
    column: int
    #: The text in its plain form. For a comment it is the inside, for a tag the name and the value,
    #: and for a fault the reason.
    value: str

    def error(self, reason: str) -> RecordError:
        return RecordError(reason, self.line, self.column, self.text)


def plain(typed: str) -> str:
    """Text of the same length, with ASCII for typographic dashes, quotes and spaces."""
    return typed.translate(_PLAIN)


def match_tag(typed: str, line: str, at: int) -> tuple[str, str, int] | None:
    """The name, the value and the end of the tag at a place. `line` is `plain(typed)`."""
    if match := _TAGS["written"].match(typed, at):
        value = re.sub(r'\\(["\\])', r"\1", match[2])
    elif match := _TAGS["typed"].match(line, at):
        value = re.sub(r'\\(["“”])', r"\1", typed[slice(*match.span(2))])
    elif match := _TAGS["bare"].match(line, at):
        value = typed[slice(*match.span(2))].strip()
    else:
        return None
    return typed[slice(*match.span(1))], read_value(value), match.end()


def is_title(line: str) -> bool:
    """Whether a plain line above a game is prose, and could not be a slip for a tag or a turn."""
    return len(line) <= LONGEST_TITLE and not _NOT_A_TITLE.search(line.strip(" \n"))
