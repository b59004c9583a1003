"""Words among the turns: which are surely no mistyped turn, and which say how the game ended."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..rules import Side
from .tree import DRAW, UNFINISHED, WIN

_LIKE_A_TURN = re.compile(
    r"""
      \b[a-z][0-9](?![0-9]) | [a-f][1-6][a-f][1-6] | \b[0-9][a-f]\b      # a square, or one reversed
    | \b\w{0,3}[a-z][0-9](?![0-9])\w{0,3}\b                                # one that ran together
    | \b[a-z]\ [1-6]\ ?[-x:] | \b(?!to)\w\w\ ?(?:-|->)\ ?\w\w\b(?<![0-9]{2}) | \b[a-f]\wx[a-f]\w\b
    | \b\w{1,3}\ ?[:;]\ ?[nsew]{1,4}\b(?!\ [a-z]{2})                      # a peg
    | ^\W*+(?:(?:[ns]{1,2}[ew]{0,2}|[ew]{1,2}|pass(?:es|ed)?)\b\W*+)++$   # holes, or a pass
    | ^\W*+(?:(?:turn|move)\ ?[0-9]|[0-9]{1,3}\ ?[.)](?![0-9]))           # a turn's number
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NUMBERED = re.compile(r"\W*+[0-9]{1,3} ?[.)](?![0-9])")
_ADDRESS = re.compile(r"(?<!\S)(?:https?://|www\.|[^\s@]++@)\S++")

_RESIGNS = r"resign(?:s|ed|ation)?|res\.|gives\ up|gave\ up|concede[sd]"
_LOSES = r"loses|lost|forfeit(?:s|ed)?"
_WINS = r"wins|won"
_DRAWN = r"drawn?|remis"
#: The words by which a stretch of prose is known to be about the end.
ENDING_WORD = rf"(?:{_RESIGNS}|{_LOSES}|{_WINS}|{_DRAWN}|adjourned|unfinished)(?![a-z])"
_ENDING = re.compile(
    rf"""\W*+(?:(?:and|so|then|here|now|result)\W++)*+
    (?: (?:(?:the\ )?(?:game|players)\ (?:is\ |was\ )?|we\ )?(?:agreed\ (?:to\ |on\ )?)?(?:a\ )?
        (?P<drawn>{_DRAWN})(?:\ (?:was\ |is\ )?agreed)?
      | (?:(?P<who>[^.!?,]{{1,60}}?)\ (?:has\ |then\ )?)??
        (?:(?P<resigns>{_RESIGNS})|(?P<loses>{_LOSES})|(?P<wins>{_WINS}))(?:\ the\ game|\ here)?
    ) (?:\ (?:by|on|in|after|at)\ (?P<how>[\w ]{{1,40}}))? \s*+(?:[-.!,;:(]|$|(?<=\.))
    """,
    re.IGNORECASE | re.VERBOSE,
)
_COLOURS = {"dark": Side.DARK, "black": Side.DARK, "light": Side.LIGHT, "white": Side.LIGHT}


def could_be_a_turn(text: str) -> bool:
    """Whether plain text has anything in it that a slip of the hand could make of a turn."""
    return bool(_LIKE_A_TURN.search(_ADDRESS.sub("", text).strip()))


def is_numbered(text: str) -> bool:
    return bool(_NUMBERED.match(text))


class Ending(NamedTuple):
    #: `*` if the words do not say who resigned.
    result: str
    termination: str | None
    #: False if it rests only on whose turn it is.
    is_stated: bool


def read_ending(text: str, tags: Mapping[str, str], to_move: Side) -> Ending | None:
    """What words such as "Dark resigns." or "Draw agreed" say, if they open the text."""
    if not (match := _ENDING.match(" ".join(text.split()))):
        return None
    if match["drawn"]:
        return Ending(DRAW, "agreement", True)
    how = (match["how"] or "").lower().strip()
    termination = {"resignation": "resignation", "time": "time", "forfeit": "forfeit"}.get(how)
    if match["resigns"]:
        termination = "resignation"
    elif (match["loses"] or "").lower().startswith("forfeit"):
        termination = "forfeit"
    if side := _side_named(match["who"] or "", tags):
        return Ending(WIN[side if match["wins"] else side.opponent], termination, True)
    if not match["resigns"]:
        return None
    return Ending(UNFINISHED if match["who"] else WIN[to_move.opponent], termination, False)


def _side_named(who: str, tags: Mapping[str, str]) -> Side | None:
    words = set(who.casefold().split())
    named = [side for side in Side if words <= set(_name_of(side, tags).split())]
    return _COLOURS.get(who.lower()) or (named[0] if words and len(named) == 1 else None)


def _name_of(side: Side, tags: Mapping[str, str]) -> str:
    return tags.get(side.title(), "").casefold().replace(",", " ")
