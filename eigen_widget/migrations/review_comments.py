"""Finds what a review of 6f175d2 wrote in a record, which has no `[%review]` mark to say so."""

from ..record import Notes
from ..rules import IllegalActionError, parse_action

#: The notes on the last turn of a variation that such a review added.
UNMARKED_VARIATION = Notes(comment="Review: the better line.")

_OPENINGS = {
    f"Review: {name}{f' ({set_glyph})' if set_glyph else ''}.": set_glyph
    for name, glyph in (("blunder", "??"), ("mistake", "?"), ("inaccuracy", "?!"))
    for set_glyph in (glyph, "")
}
_LOSSES = "The move gave away % and the pegs %."
_REMARKS = "It misses a forced win.", "It allows a forced win."
_MAX_ACTIONS = 3


def unmarked_comment(comment: str) -> tuple[str, str]:
    """The words of a comment that such a review wrote, and the glyph that it set."""
    words = comment.split()
    for first in (place for place, word in enumerate(words) if word == "Review:"):
        for opening, glyph in _OPENINGS.items():
            start = _after(words, first, opening)
            if start > first and (end := _after(words, start, _LOSSES)) > start:
                for remark in _REMARKS:
                    end = _after(words, end, remark)
                return " ".join(words[first : _after_advice(words, end)]), glyph
    return "", ""


def _after(words: list[str], start: int, sentence: str) -> int:
    """The place after a sentence if it stands at `start`, whatever its numbers. Or else `start`."""
    wanted = sentence.split()
    found = [word.lstrip("0123456789") for word in words[start : start + len(wanted)]]
    return start + len(wanted) if found == wanted else start


def _after_advice(words: list[str], start: int) -> int:
    first = _after(words, start, "Better was")
    for place, word in enumerate(words[first : first + _MAX_ACTIONS] if first > start else ()):
        try:
            parse_action(word.removesuffix("."))
        except IllegalActionError:
            break
        if word.endswith("."):
            return first + place + 1
    return start
