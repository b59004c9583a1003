"""Respells turns that were typed loosely, or that passed through HTML or Markdown."""

import re
import unicodedata

from ...rules import HOLES
from ..escapes import resolve
from ..grammar import GRAMMAR, RESULT, plain

HTML_TAG = r"</?(?:br|p|pre|code|div|span|b|i|em|strong|li|ol|ul|tt|blockquote)\b[^<>]{0,200}>"
#: A mark that a Markdown editor has put a backslash before.
ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")

_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII
_A_PEG = r"[a-f][1-6]:[nsew]"
_MARK = f"{GRAMMAR['words']['glyph']}|{GRAMMAR['words']['sign']}".replace("#", r"\#")
_RESULT = RESULT.replace(" ", r"\ ")
_PADDING = re.compile(
    rf"""[|`]|(?<!\S)/(?!\S)|\*\*|{HTML_TAG}|\\(?=\s*+\Z)
    | (?<=\w)[+/](?=[a-f][1-6]) | (?<![^\s,(])(?:[+&]|and|pegs?:?)(?=\s++{_A_PEG})
    | \bresult\s*+[:=]?(?=\s*+(?:{_RESULT}|\*))
    | (?<![^\s*|(])(?:(?:turn|move)\ ?|\#)(?=\d)""",
    _FLAGS,
)
_EMPHASIS = re.compile(r"(?<![\w*])[*_]_?(?=[a-z0-9])([^*_]++)(?<!\s)[*_]_?(?![\w*])", _FLAGS)
_ARROW = re.compile(r"(?<=[\d ])(?:--?>|→)(?=\ *+[a-z]\d)", _FLAGS)
# Where spaces or line ends were lost, an action runs into the next one or into a number.
_RUN_ON = re.compile(
    r"""[a-z]\d(?:[-x]?[a-z]\d|:?[nsew]{1,4}?)
    (?=[a-f][1-6](?:[-x:nsew]|[a-f][1-6])|\d{1,9}\.)""",
    _FLAGS,
)
_PEGS = re.compile(
    r"\b([a-z]\d)(?:\ *+:\ *+)?+([nsew]{1,4}+(?:\ ?[+&/,]\ ?[nsew]{1,4}+(?!\w))*+)(?!\w)", _FLAGS
)
_BRACKETED_PEGS = re.compile(rf"[(\[](\ *+(?:{_A_PEG}[nsew]*+[ ,;!?]*+)++)[)\]]", _FLAGS)
_BRACKETED_MARK = re.compile(rf"\(({_MARK}|{_RESULT})\)|\((\d{{1,9}}\))", _FLAGS)
_BARE_NUMBER = re.compile(r"(?<![^ ])(\d{1,9}),(?!5)")


def folded(typed: str) -> str:
    """Plain text, with no references, escapes, full-width letters or invisible characters."""
    text = resolve(ESCAPED.sub(r"\1", typed) if "\\" in typed else typed)
    if text.isascii():
        return plain(text)
    seen = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return plain(unicodedata.normalize("NFKC", seen))


def respelled(typed: str, *, may_open_with_peg: bool) -> str:
    """Turns as the reader takes them. Most keep their columns.

    Brackets round pegs are dropped, unless they may be a variation that opens with a peg.
    """
    text = _EMPHASIS.sub(lambda found: re.sub("[*_]", " ", found[0]), folded(typed))
    text = _PADDING.sub(lambda found: " " * len(found[0]), text)
    text = _RUN_ON.sub(r"\g<0> ", _ARROW.sub("-", text))
    text = _BARE_NUMBER.sub(r"\1 ", _PEGS.sub(_each_peg, text))
    text = _BRACKETED_MARK.sub(lambda found: f" {found[1]} " if found[1] else f" {found[2]}", text)
    if not may_open_with_peg:
        text = _BRACKETED_PEGS.sub(r" \1 ", text)
    # If no word has changed, the typed text is kept, so that an error quotes what was typed.
    return typed if text.split() == plain(typed).split() else text


def _each_peg(found: re.Match[str]) -> str:
    """`c2:NE+NN` is two pegs, and east or west may come before north or south."""
    typed = re.findall("[A-Za-z]+", found[2])
    holes = [_hole(each) for each in typed]
    if len(holes) == 1 and holes == typed:
        return found[0]
    return " ".join(f"{found[1]}:{hole}" for hole in holes)


def _hole(typed: str) -> str:
    hole = "".join(sorted(typed.upper(), key="NSEW".index))
    # ENE is a point of the compass, but NEN can only be a slip.
    return hole if hole in HOLES and typed[0] in "EWew" and hole != typed.upper() else typed
