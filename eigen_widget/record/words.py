"""The words of a record's movetext, in all the ways that people type them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from ..rules import HOLES
from .errors import RecordError
from .escapes import REFERENCE, resolve
from .remarks import ENDING_WORD, could_be_a_turn


class Kind(StrEnum):
    ACTION = "action"
    #: A lone dash: a passed move, a bullet or a separator, as the position decides.
    DASH = "dash"
    NUMBER = "number"
    GLYPH = "glyph"
    #: A mark such as ± or #, which is kept in the comment.
    SIGN = "sign"
    #: Words in brackets, which are kept in the comment.
    ASIDE = "aside"
    #: Words after which no turn may come, such as "Dark resigns" or a mail's last lines.
    REMARK = "remark"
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
# What chess players write for who is better, for a check and for a win.
_SIGN = r"""(?:(?:\+/?--?|--?/?\+|\+/?=|=/?[+∞]|\+\+?|\#|==?|[±∓⩲⩱∞≈~□↑⇆⨀⊙∆Δ⌓†‡])
    (?![\w:/+\#=-]))"""
_GLYPH = r"[!?]++|\$\d++"
_A_PEG = r"[a-f][1-6]:[nsew]"
_END = rf"(?:(?![\w:+\#/-])|(?={_SIGN}))"
# Where spaces or line ends were lost, an action runs into the next one or into a number.
_ACTION_END = rf"(?:{_END}|(?=[+/]?[a-f][1-6](?:[-x:nsew]|[a-f][1-6])|\d{{1,9}}\.))"
_MORE_HOLES = r"(?:\ ?[+&/,]\ ?[nsew]{1,4}(?!\w))*"
_BETWEEN = rf"""[\s,|`\x1a]|(?<!\S)/(?!\S)|\*\*|{HTML_TAG}|\\(?=\s*\Z)
    | (?<=\w)[+/](?=[a-f][1-6]) | (?<![^\s,(])(?:[+&]|and|pegs?:?)(?=\s++{_A_PEG})
    | result\s*+[:=]?(?=\s*+(?:{RESULT}|\*))"""
_WORD = re.compile(
    rf"""(?:{_BETWEEN})*+(?:
      (?P<action>(?:[a-z]\d(?:[-x]?[a-z]\d|:[a-z]+{_MORE_HOLES})|--(?!\+)|pass){_ACTION_END})
    | (?P<result>(?:{RESULT}){_END}\.?|\*|\((?:{RESULT})\))
    | (?P<number>(?:(?:turn|move)\s?|\#)?\d{{1,9}}(?:\s?\.[. ]*+|[):]|(?![^\s,|]))
        |\.{{2,}}+|\(\d{{1,9}}\))
    | (?P<spaced>[a-z]\d(?:\s*+(?:--?>|--?|x)\s*+[a-z]\d
        |(?:\s*+:\s*+[a-z]+|[nsew]{{1,4}}){_MORE_HOLES}){_ACTION_END})
    | (?P<glyph>{_GLYPH}|\((?:{_GLYPH})\))
    | (?P<sign>{_SIGN}|\({_SIGN}\))
    | (?P<aside>\((?=[^()]{{0,9}}[a-z]{{2}})[^()\d]{{2,200}}+\))
    | (?P<open>\()
    | (?P<close>\))
    | (?P<dash>-(?![^\s,|!?)]))
    | (?P<stop>(?<=[\w!?)])\.(?!\S))
    | (?P<remark>(?:[^\s\d()]++\ ++){{0,5}}?{ENDING_WORD}(?:[^\d()*|]|(?<=\ )\d++\ (?=[a-z]))*+)
    | (?P<stray>[^\s,|()]+)
    | \Z)""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
# Most lines are a whole turn as the writer spells it, which this reads much faster.
_WRITTEN_PEG = "([a-f][1-6]:(?:(?:NN?|SS?)(?:EE?|WW?)?|EE?|WW?))"
_AS_WRITTEN = re.compile(
    rf"([0-9]{{1,9}}\.(?:\.\.)? )([a-f][1-6][-x][a-f][1-6]) {_WRITTEN_PEG} {_WRITTEN_PEG}\s*"
)
_KINDS_AS_WRITTEN = (Kind.NUMBER, Kind.ACTION, Kind.ACTION, Kind.ACTION)
_EMPHASIS = re.compile(r"(?<![\w*])[*_]_?(?=[a-z0-9])([^*_]++)(?<!\s)[*_]_?(?![\w*])", re.I)
_PEGS = re.compile(r"([a-z]\d):?([nsew]{1,4}(?:[+&/,][nsew]{1,4})*)", re.IGNORECASE)
_SPACING = re.compile(r"\s|>|(?<=\w-)-")
_HOLE = re.compile(r"[a-z]+", re.IGNORECASE)
#: A mark that a Markdown editor has put a backslash before.
ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_KINDS = {kind.value: kind for kind in Kind} | {"spaced": Kind.ACTION}
_UNIT = re.compile(f"{REFERENCE}|{ESCAPED.pattern}|.", re.DOTALL)
_LOOKALIKES = {"−": "-", "×": "x", "✕": "x", "⁄": "/", "→": "->", "½": "1/2"}


def words(typed: str, line: int, column: int) -> Iterator[Token]:
    """The tokens of a stretch of one line that holds no comment and no tag."""
    if turn := _AS_WRITTEN.fullmatch(typed):
        for place, kind in enumerate(_KINDS_AS_WRITTEN, 1):
            yield Token(kind, turn[place], line, column + turn.start(place), turn[place])
        return
    text, places = (typed, None) if _is_plain(typed) else _plain(typed)
    if "_" in text or "*" in text:
        text = _EMPHASIS.sub(lambda m: m[0].replace("*", " ").replace("_", " "), text)
    for match in _WORD.finditer(text):
        group = match.lastgroup
        if group is None or group == "stop":
            continue
        value = shown = match[group]
        start = match.start(group)
        if places:
            start = places[start]
            shown = typed[start : places[match.end()]]
        kind = _KINDS[group]
        if kind is Kind.ACTION:
            for action in _actions(value):
                yield Token(kind, shown, line, column + start, action)
            continue
        if kind is Kind.ASIDE or kind is Kind.REMARK:
            if could_be_a_turn(value):
                yield from _suspect(Token(kind, shown, line, column + start, value))
                continue
            value = shown.rstrip(" ,")
        if value[0] == "(" and kind is not Kind.NUMBER:
            value = value[1:-1]
        yield Token(kind, shown, line, column + start, value)


def _suspect(token: Token) -> Iterator[Token]:
    """Words that could be a mistyped turn are read as turns."""
    if token.text[0] == "(":
        yield token._replace(kind=Kind.OPEN, text="(")
        yield from words(token.text[1:], token.line, token.column + 1)
    else:
        yield token._replace(kind=Kind.STRAY, value=token.value.split()[0])


@lru_cache(maxsize=4096)
def _actions(word: str) -> tuple[str, ...]:
    """One action, or two for `c2:NE+NN`. East or west may come before north or south."""
    word = _SPACING.sub("", word)
    if not (match := _PEGS.fullmatch(word)):
        return (word,)
    pegs = []
    for typed in _HOLE.findall(match[2]):
        hole = "".join(sorted(typed.upper(), key="NSEW".index))
        # ENE is a point of the compass, but NEN can only be a slip.
        is_slip = hole not in HOLES or (typed[0].upper() in "NS" and hole != typed.upper())
        pegs.append(f"{match[1]}:{typed if is_slip else hole}")
    return tuple(pegs)


def _is_plain(typed: str) -> bool:
    return typed.isascii() and "&" not in typed and "\\" not in typed


def plain(typed: str) -> str:
    """Text with ASCII for typographic dashes, spaces and dots, and with nothing invisible."""
    return typed if _is_plain(typed) else _plain(typed)[0]


def _plain(typed: str) -> tuple[str, Sequence[int]]:
    """Also gives where each character of the result stood."""
    if "&" not in typed and "\\" not in typed:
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
    character = unit[-1] if unit[0] == "\\" else resolve(unit)
    if len(character) > 1 or character in _LOOKALIKES:
        return _LOOKALIKES.get(character, character)
    if character.isspace():
        return " "
    by_category = {"Cf": "", "Pd": "-"}.get(unicodedata.category(character))
    return unicodedata.normalize("NFKC", character) if by_category is None else by_category
