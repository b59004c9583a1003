"""What stands above the moves: tags as people type them, and titles."""

import re

from .escapes import read_value
from .remarks import could_be_a_turn
from .tags import TAG_NAME
from .words import RESULT, plain

BLANK = r"(?:[\s\x1a\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|&nbsp;|&#160;)"
_QUOTE = r"""(?:["“”„‟«»″＂'‘’‚‹›]|&(?:quot|[lr][ds]quo|apos|\#3[49]|\#x2[27]|\#822[01]);)"""
_NAME = rf"\[{BLANK}*+((?>{TAG_NAME.pattern}))"
_START = rf"{_NAME}{BLANK}*+[:=]?{BLANK}*+"
_PGN_TAG = re.compile(rf'{_START}"((?:[^"\\\n]++|\\["\\])*+)"{BLANK}*+\]')
_TYPED_TAG = re.compile(rf"{_START}{_QUOTE}((?:(?!\]\s?\[\w).)*?){_QUOTE}{BLANK}*+\]")
_BARE_TAG = re.compile(rf'{_NAME}[:=]?{BLANK}++(?!{_QUOTE})([^\[\]"“”\n]++)\]')
#: A line that can only be the head of a game.
TAG_LINE = re.compile(rf"{BLANK}*+{_START}{_QUOTE}")

_ACTION = r"(?<![a-z])[a-z]\d+\ ?(?:[-x>]+\ ?[a-z]\d|[a-z]\d|[:;]\ ?[nsew]+\b|[nsew]+\b)"
_VITAL = "dark|light|result|position|format"
_USUAL = f"event|site|date|round|{_VITAL}"
# A time, a link or a label such as "[Club] Thursday" may open a title.
_HARMLESS_BRACKET = rf"""[\d/.:,\ -]+(?:[ap]m)?\] | [^]"]*\]\( | (?!(?:{_USUAL})\])\w+\]\s+\w"""
_NOT_A_TITLE = re.compile(
    rf"""
      ^[\s`*|,]*+(?:[{{;]|\[(?!{_HARMLESS_BRACKET})|$)                    # a comment or a tag
    | ^[\s`*|(-]*+(?:(?:turn|move|\#)?\ ?\d{{1,3}}+(?!\d)[\s.):*|-]*+)?   # a turn
        (?:[a-z]\d++(?:[-:]|\ ?[-x>]*+\ ?[a-z]\d)|(?:pass\b.*:.*|pass)?$)
    | {_ACTION}.*{_ACTION}
    | ^(?:{RESULT})\s*(?:$|[{{;])
    | ["“”'’]\s*\] | ^[^[]*\]$ | \[\w+\s+["“„]                            # a broken tag
    | ^\W*+(?:(?:{_USUAL})[\s:=]*["“„]|(?:{_VITAL})\s*[:=])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_TITLE = 1_000
LONGEST_PROSE = 10_000


def match_tag(text: str, at: int) -> tuple[str, str, int] | None:
    """The name, the value and the end of the tag that starts at a place in a line."""
    if match := _PGN_TAG.match(text, at):
        value = re.sub(r'\\(["\\])', r"\1", match[2])
    elif match := _TYPED_TAG.match(text, at):
        value = re.sub(r'\\(["“”])', r"\1", match[2])
    elif match := _BARE_TAG.match(text, at):
        value = match[2].strip()
    else:
        return None
    return match[1], read_value(value), match.end()


def is_title(line: str) -> bool:
    """Whether a line above a game is prose, and could not be a slip for a tag or a turn."""
    if len(line) > _LONGEST_TITLE and (len(line) > LONGEST_PROSE or could_be_a_turn(plain(line))):
        return False
    return not _NOT_A_TITLE.search(plain(line[:_LONGEST_TITLE]).strip())
