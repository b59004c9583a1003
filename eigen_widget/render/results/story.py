"""The picture of `piece_story`."""

from collections import defaultdict
from dataclasses import replace

from ..._wording import counted
from ...analysis import Jump, PegStory, PieceStory
from ...record import Color
from .. import shapes
from ..charts import badge, hole_cell
from ..layout import WIDTH, beside, card, heading, icon, legend, small_print, stack, table, words
from ..look import COLORS, LOOK, PENS
from ..picture import Picture
from ..svg import element, placed, text
from .boards import (
    GOLD,
    arrow_symbol,
    bare_board,
    large_piece,
    piece_on_square,
    thin_arrow,
    towards,
)

_PIECE_SIZE = 300
_MAX_ROWS = 14


def draw_story(story: PieceStory) -> Picture:
    pegs = "".join(_peg(story, peg) for peg in story.pegs)
    piece = large_piece(replace(story.piece, pegs=()), _PIECE_SIZE, pegs)
    used = icon(_disc(0, 0, 8, story, used=True))
    unused = icon(shapes.box(0, 0, 22, rx=5, fill=_tile(story)) + _disc(0, 0, 7, story, used=False))
    return card(
        f"The story of {story.side}’s piece from {story.origin}",
        _in_short(story),
        beside(
            stack(
                heading("Its path, by turn"),
                bare_board(_path(story), 400),
                legend(
                    (arrow_symbol(Color.BLUE), "move"),
                    (arrow_symbol(Color.RED, dashed=True), "capture"),
                    (icon(_start(0, 0, 14)), "start"),
                    *([(icon(_cross(0, 0, 9)), "taken")] if story.taken_by else []),
                ),
                gap=4,
            ),
            stack(
                heading("Its pegs, by the turn that each came"),
                piece,
                legend((used, "used"), (unused, "never used")),
                small_print("Pegs with no number were there at first.", 320),
                gap=10,
            ),
            gap=36,
        ),
        _table(story),
    )


def _in_short(story: PieceStory) -> str:
    taken = story.taken_by
    fate = f"Taken by {taken.number} {taken.move}" if taken else f"It is on {story.piece.square}"
    return (
        f"{counted(len(story.jumps), 'move')} and {counted(len(story.captures), 'capture')}. "
        f"It used {len(story.used)} of its {counted(len(story.pegs), 'peg')}. {fate}."
    )


def _tile(story: PieceStory) -> str:
    return str(LOOK["piece"][story.side]["tile"])


def _disc(x: float, y: float, radius: float, story: PieceStory, used: bool) -> str:
    colors = LOOK["piece"][story.side]
    fill, edge = (GOLD, COLORS["ink"]) if used else (colors["tile"], colors["peg"])
    return element("circle", cx=x, cy=y, r=radius, fill=fill, stroke=edge, stroke_width=1.5)


def _peg(story: PieceStory, peg: PegStory) -> str:
    x, y, pitch = hole_cell(peg.hole, _PIECE_SIZE)
    ink = COLORS["ink"] if peg.uses else LOOK["piece"][story.side]["peg"]
    weight = "bold" if peg.uses else None
    label = text(peg.number.rstrip("."), x, y + 6, 17, fill=ink, font_weight=weight)
    disc = _disc(x, y, pitch * 0.41, story, bool(peg.uses))
    return element("g", disc, label, text_anchor="middle")


def _start(x: float, y: float, side: float) -> str:
    style = {"fill": COLORS["paper"], "stroke": COLORS["ink"], "stroke_width": 1 + side / 30}
    return shapes.box(x, y, side, rx=side / 6, fill_opacity=0.6, **style)


def _cross(x: float, y: float, radius: float) -> str:
    return badge("×", x, y, radius, PENS["red"])


def _path(story: PieceStory) -> str:
    parts = [_start(*shapes.square_centre(story.origin, False), 80), piece_on_square(story.piece)]
    alike: dict[tuple[str, str], list[Jump]] = defaultdict(list)
    for jump in story.jumps:
        alike[jump.move.origin, jump.move.target].append(jump)
    labels = []
    for (origin, target), jumps in alike.items():
        start, end = (shapes.square_centre(square, False) for square in (origin, target))
        # If the piece also jumped back, each arrow is shifted to its right so that both show.
        aside = 15 if (target, origin) in alike else 0
        across, down = towards((0, 0), (start[1] - end[1], end[0] - start[0]), aside)
        captures = any(jump.captured for jump in jumps)
        color = PENS["red" if captures else "blue"]
        arrow = thin_arrow(towards(start, end, 4), towards(end, start, 6), color, 7, captures)
        middle = [0.58 * a + 0.42 * b for a, b in zip(start, end, strict=True)]
        label = jumps[0].number.rstrip(".") + ("+" if len(jumps) > 1 else "")
        parts.append(placed(arrow, across, down))
        labels.append(badge(label, middle[0] + across, middle[1] + down, 17, color))
    if story.taken_by:
        x, y = shapes.square_centre(story.piece.square, False)
        labels.append(_cross(x + 40, y - 40, 18))
    return "".join(parts + labels)


def _table(story: PieceStory) -> Picture | None:
    if not story.jumps:
        return None
    came = {peg.hole: f"turn {peg.number[:-1].rstrip('.')}" for peg in story.pegs if peg.ply}
    rows = [
        (jump.number, str(jump.move), jump.hole, came.get(jump.hole, "the start"), _took(jump))
        for jump in story.jumps[:_MAX_ROWS]
    ]
    more = len(story.jumps) - len(rows)
    return stack(
        table(("Turn", "Move", "By the peg", "Placed at", "Captured"), rows, WIDTH),
        small_print(f"And {counted(more, 'more move')}: rows() has them all.") if more else None,
    )


def _took(jump: Jump) -> Picture:
    victim = jump.captured
    return words(
        f"a {victim.side} piece with {counted(len(victim.pegs), 'peg')}" if victim else "–"
    )
