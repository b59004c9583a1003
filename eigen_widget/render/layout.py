"""Puts pictures and words together: stacks, rows, legends, tables and a titled card."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from .look import COLORS
from .picture import Picture
from .svg import element, placed, text, text_width, wrap

#: The width of a card's contents, which fits a notebook's cell and a printed page.
WIDTH = 760
TEXT_SIZE = 15
RULE = "#d9dce2"
_LEADING = 1.4
_MARGIN = 18

Row: TypeAlias = Sequence[str | Picture]


def words(
    content: str,
    size: float = TEXT_SIZE,
    *,
    width: float = WIDTH,
    bold: bool = False,
    color: str = COLORS["ink"],
) -> Picture:
    """Text that wraps at a width."""
    # Bold letters are wider.
    measured = size * (1.04 if bold else 1)
    lines, weight = wrap(content, width, measured), "bold" if bold else None
    body = "".join(
        text(line, 0, size * (_LEADING * row + 1.05), size, fill=color, font_weight=weight)
        for row, line in enumerate(lines)
    )
    used = max((text_width(line, measured) for line in lines), default=0)
    return Picture(body, used, size * _LEADING * len(lines), content)


def small_print(content: str, width: float = WIDTH) -> Picture:
    return words(content, 13.5, width=width, color=COLORS["faint"])


def heading(content: str, width: float = WIDTH) -> Picture:
    return words(content, bold=True, width=width)


def stack(*pictures: Picture | None, gap: float = 8, centred: bool = False) -> Picture:
    """Pictures from the top down."""
    shown = [picture for picture in pictures if picture]
    parts, top, width = [], 0.0, max((picture.width for picture in shown), default=0)
    for picture in shown:
        parts.append(placed(picture.body, (width - picture.width) / 2 * centred, top))
        top += picture.height + gap
    return Picture("".join(parts), width, max(top - gap, 0), _described(shown, "\n"))


def beside(*pictures: Picture | None, gap: float = 20, centred: bool = False) -> Picture:
    """Pictures from left to right."""
    shown = [picture for picture in pictures if picture]
    parts, left, height = [], 0.0, max((picture.height for picture in shown), default=0)
    for picture in shown:
        parts.append(placed(picture.body, left, (height - picture.height) / 2 * centred))
        left += picture.width + gap
    joint = "\n" if any("\n" in picture.description for picture in shown) else " "
    return Picture("".join(parts), max(left - gap, 0), height, _described(shown, joint))


def _described(pictures: Sequence[Picture], joint: str) -> str:
    return joint.join(picture.description for picture in pictures if picture.description)


def unspoken(picture: Picture) -> Picture:
    """A picture that adds nothing to the text form."""
    return replace(picture, description="")


def icon(markup: str, width: float = 22, height: float = 22, description: str = "") -> Picture:
    """Markup that is drawn about (0, 0)."""
    return Picture(placed(markup, width / 2, height / 2), width, height, description)


def labelled(symbol: Picture, label: str, size: float = TEXT_SIZE, bold: bool = False) -> Picture:
    return beside(symbol, words(label, size, bold=bold), gap=7, centred=True)


def legend(*entries: tuple[Picture, str], width: float = WIDTH) -> Picture:
    """Symbols and their meanings, flowing over as many lines as they need."""
    lines: list[Picture] = []
    for symbol, meaning in entries:
        entry = labelled(symbol, meaning, 13.5)
        if lines and (longer := beside(lines[-1], entry, gap=12, centred=True)).width <= width:
            lines[-1] = longer
        else:
            lines.append(entry)
    return unspoken(stack(*lines, gap=4))


def table(headers: Sequence[str], rows: Sequence[Row], width: float = 0) -> Picture:
    """A table at least `width` wide. A header that starts with ">" aligns its column right."""
    cells = [
        [small_print(header.lstrip(">")) for header in headers],
        *([words(cell) if isinstance(cell, str) else cell for cell in row] for row in rows),
    ]
    columns = list(zip(*cells, strict=True))
    widths = [max(cell.width for cell in column) for column in columns]
    gap = max(14, (width - sum(widths)) / max(len(widths) - 1, 1))
    full = max(width, sum(widths) + gap * (len(widths) - 1))
    parts, top = [], 0.0
    for row in cells:
        left, height = 0.0, max(cell.height for cell in row) + 10
        for header, cell, room in zip(headers, row, widths, strict=True):
            markup, x = cell.body, left
            if header.startswith(">"):
                # Widths are estimates, so text is anchored at its end and not measured.
                markup, x = element("g", markup, text_anchor="end"), left + room
            parts.append(placed(markup, x, top + (height - cell.height) / 2))
            left += room + gap
        top += height
        parts.append(element("line", x2=full, y1=top, y2=top, stroke=RULE))

    plain = [[" ".join(cell.description.split()) for cell in column] for column in columns]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in plain]
    lines = ("  ".join(line).rstrip() for line in zip(*padded, strict=True))
    return Picture("".join(parts), full, top + 1, "\n".join(lines))


def card(title: str, subtitle: str, *blocks: Picture | None) -> Picture:
    """The frame that every result has: a title, a line under it, and its contents."""
    body = stack(*blocks, gap=16)
    width = max(body.width, WIDTH)
    top = stack(
        words(title, 21, bold=True, width=width),
        words(subtitle, width=width, color=COLORS["faint"]) if subtitle else None,
        gap=0,
    )
    whole = stack(top, body if body.height else None, gap=14)
    return Picture(
        placed(whole.body, _MARGIN, _MARGIN - 4),
        whole.width + 2 * _MARGIN,
        whole.height + 2 * _MARGIN - 4,
        whole.description,
    )
