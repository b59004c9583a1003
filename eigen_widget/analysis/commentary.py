"""Writes a review's findings on a turn, in words that a later review knows for its own.

Nothing else in a record says who wrote what, so the comment names the glyph if the review set it,
and a variation is signed at its end. Whatever a person has changed no longer matches, and stays.
"""

import re

from ..record import Node, Notes
from .findings import GLYPH_FOR, TurnReview

SIGNATURE = "Review: the better line."
_OWN_COMMENT = re.compile(
    (
        rf"Review: (?:{'|'.join(GLYPH_FOR)})(?: \((?P<glyph>\?[?!]?)\))?\."
        r" The move gave away \d+% and the pegs \d+%\."
        r"(?: It misses a forced win\.)?(?: It allows a forced win\.)?"
        r"(?: Better was(?: (?:--|[a-f][1-6](?:[-x][a-f][1-6]|:[NSEW]+)))+\.)?"
    ).replace(" ", r"\s+")
)


def write_findings(
    node: Node, found: TurnReview, glyphs: bool, comments: bool, variations: bool
) -> None:
    """Bring a main-line turn's notes from any earlier review up to date."""
    earlier = _OWN_COMMENT.search(node.comment)
    persons_glyph = "" if earlier and earlier["glyph"] == node.glyph else node.glyph
    glyph = found.glyph if glyphs and not persons_glyph else ""
    comment = _comment(found, glyph) if comments and found.judgement else ""
    node.annotate(glyph=persons_glyph or glyph, comment=_merged(node.comment, earlier, comment))
    _write_variation(node, found, wanted=variations and bool(found.judgement))


def _comment(found: TurnReview, glyph: str) -> str:
    sentences = [
        f"Review: {found.judgement}{f' ({glyph})' if glyph else ''}.",
        f"The move gave away {found.move_loss:.0%} and the pegs {found.peg_loss:.0%}.",
        "It misses a forced win." * found.missed_win,
        "It allows a forced win." * found.allowed_win,
        f"Better was {found.best}." if found.best else "",
    ]
    return " ".join(filter(None, sentences))


def _merged(whole: str, earlier: re.Match[str] | None, comment: str) -> str:
    if not earlier:
        return " ".join(filter(None, (whole, comment)))
    head, tail = whole[: earlier.start()], whole[earlier.end() :]
    if comment:
        return head + comment + tail
    return head.removesuffix(" ") + tail if head else tail.lstrip()


def _write_variation(node: Node, found: TurnReview, wanted: bool) -> None:
    parent = node.parent
    assert parent
    line = found.line if wanted else ()
    for sibling in parent.children[1:]:
        turns = tuple(step.turn for step in sibling.walk())
        if turns != line and _is_own_variation(sibling):
            sibling.delete()
    if line and all(child.turn != line[0] for child in parent.children):
        parent.play(line).comment = SIGNATURE


def _is_own_variation(first: Node) -> bool:
    *steps, last = first.walk()
    is_bare = all(len(step.children) == 1 and step._notes == Notes() for step in steps)
    return is_bare and last._notes == Notes(comment=SIGNATURE)
