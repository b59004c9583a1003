"""Words among the turns: which are surely no mistyped turn, and which state the result."""

import re
from collections.abc import Mapping

from ...rules import Side
from ..grammar import LONGEST_TITLE, RESULT
from ..tree import DRAW, UNFINISHED, WIN, Outcome, Tree
from .spelling import HTML_TAG, folded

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
_ADDRESS = re.compile(r"(?<!\S)(?:https?://|www\.|[^\s@]++@)\S++")
_NOT_PROSE = re.compile(rf"[{{}}]|\[\w+ ?:? ?\W|(?<![\w/:.-])(?:{RESULT})(?![\w/:-])|(?<!\S)\*\Z")
_LETTERS = re.compile(r"[^\W\d_]{2}")

_RESIGNS = r"resign(?:s|ed|ation)|(?<=\bi\ )resign|res\.|gives\ up|gave\ up|concede[sd]"
_DRAWN = r"drawn?|remis"
#: A word that may be about the end of the game.
ENDING_WORD = (
    rf"(?:{_RESIGNS}|loses|lost|forfeit(?:s|ed)|wins|won|{_DRAWN}|adjourned|unfinished)(?![a-z])"
)
_COURTESY = re.compile(
    r"""(?:\W*+(?:thanks|thank\ you|good\ game|gg|well\ played|congratulations)
    (?:\ for\ (?:the\ game|playing))?+(?:,\ \w++(?![\w ]))?+[.! ]*+)++""",
    re.IGNORECASE | re.VERBOSE,
)
_STATEMENT = re.compile(
    rf"""(?:and\ |here\ |result:\ )?+
    (?: (?:(?:the\ )?(?:game|players)\ (?:is\ |was\ )?|we\ )?(?:agreed\ (?:to\ |on\ )?)?(?:a\ )?
        (?P<drawn>{_DRAWN})(?:\ (?:was\ |is\ )?agreed|\ by\ agreement)?
      | (?:(?P<who>[^.!?,]{{1,60}}?)\ (?:has\ )?)??
        (?:(?P<resigns>{_RESIGNS})|(?P<loses>loses|lost|forfeit(?:s|ed))|(?P<wins>wins|won))
        (?:\ the\ game|\ here)?(?:\ (?:by|on)\ (?P<how>resignation|time|forfeit))?
    )
    (?:(?<!wins)(?<!loses)(?<!draw)\ (?:after\ \d+\ (?:turns|moves)|(?:on|at)\ (?:turn|move)\ \d+))?
    (?:\.|!*)(?:{_COURTESY.pattern})?""",
    re.IGNORECASE | re.VERBOSE,
)
_ACT = re.compile(r"([^.!?]*\b(?:resign(?:s|ed)|agreed)\b[^.!?]*)[.!] (?=[^?]*$)")
_COLOURS = {"dark": Side.DARK, "black": Side.DARK, "light": Side.LIGHT, "white": Side.LIGHT}


def could_be_a_turn(text: str) -> bool:
    """Whether plain text has anything in it that a slip of the hand could make of a turn."""
    return bool(_LIKE_A_TURN.search(_ADDRESS.sub("", text).strip()))


def without_markup(typed: str) -> str:
    return re.sub(HTML_TAG, " ", typed).strip()


def is_prose(typed: str, *, is_below_prose: bool = False) -> bool:
    """Below other prose it needs no letters, as a signature has telephone numbers."""
    if len(typed) > LONGEST_TITLE:
        return False
    text = without_markup(folded(typed))
    has_words = is_below_prose or _LETTERS.search(text)
    return bool(has_words) and not could_be_a_turn(text) and not _NOT_PROSE.search(text)


def is_courtesy(typed: str) -> bool:
    return bool(_COURTESY.fullmatch(folded(typed)))


def statement(typed: str) -> re.Match[str] | None:
    """The parts of words that are nothing but a result, such as "Dark resigns", and any thanks."""
    text = " ".join(folded(typed).split())
    text = text.strip("*_").removeprefix("(").removesuffix(")")
    # "Dark wins" may be a forecast, which the next sentence explains. A resignation is an act.
    act = _ACT.match(text)
    return _STATEMENT.fullmatch(text) or (act and _STATEMENT.fullmatch(act[1]))


def stated_outcome(said: re.Match[str], tree: Tree) -> Outcome | None:
    """What a statement means in a game. The result is `*` if it does not say who resigned."""
    if said["drawn"]:
        return Outcome(DRAW, "agreement")
    termination = "resignation" if said["resigns"] else said["how"] and said["how"].lower()
    if (said["loses"] or "").lower().startswith("forfeit"):
        termination = "forfeit"
    who = said["who"] or ""
    if side := _side_named(who, tree.tags):
        return Outcome(WIN[side if said["wins"] else side.opponent], termination)
    if not said["resigns"] or " " in who:
        return None
    if who or tree.result != UNFINISHED:
        return Outcome(tree.result, termination)
    # As on a score sheet, where it stands in place of the turn.
    return Outcome(WIN[tree.end.position.side.opponent], termination)


def _side_named(who: str, tags: Mapping[str, str]) -> Side | None:
    words = set(who.casefold().split())
    named = [side for side in Side if words <= set(_name_of(side, tags).split())]
    return _COLOURS.get(who.lower()) or (named[0] if words and len(named) == 1 else None)


def _name_of(side: Side, tags: Mapping[str, str]) -> str:
    return tags.get(side.title(), "").casefold().replace(",", " ")
