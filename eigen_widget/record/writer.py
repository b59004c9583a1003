"""Writes a game as an `.eigen` record."""

from collections.abc import Iterator

from .annotations import NO_NOTES
from .comments import write_after, write_before
from .errors import (
    FORMAT_VERSION,
    MAX_CHARACTERS,
    MAX_NESTING,
    MAX_TAGS,
    TOO_DEEP,
    TOO_LONG,
    TOO_MANY_TAGS,
)
from .escapes import escape
from .tree import Entry, Tree

_DEEPEST_INDENT = 8


def dumps(tree: Tree, more_tags: dict[str, str] | None = None) -> str:
    """A game's record. One past the reader's limits raises `ValueError`."""
    tags = {**(more_tags or {}), **tree.all_tags(), **(more_tags or {})}
    text = f"{_header(tags)}\n{''.join(_movetext(tree)).lstrip()}\n"
    _require(len(tags) < MAX_TAGS, TOO_MANY_TAGS)
    _require(len(text) <= MAX_CHARACTERS, TOO_LONG)
    return text


def _header(tags: dict[str, str]) -> str:
    tags = {**tags, "Format": str(FORMAT_VERSION)}
    return "".join(tag_line(name, value) for name, value in tags.items())


def tag_line(name: str, value: str) -> str:
    written = escape(value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{written}"]\n'


def _note_text(node: Entry) -> tuple[str, str]:
    """What goes before a turn's number, and what goes directly after its actions."""
    notes = node.notes
    if notes is NO_NOTES and not node.outcome:
        return "", ""
    after = write_after(notes, node.outcome)
    if after and node.parent:
        after = f" {after}"
    return write_before(notes), notes.glyph + after


def _movetext(tree: Tree) -> Iterator[str]:
    yield _note_text(tree.root)[1]
    # What is left to write, last first: a turn, its depth and whether it opens a variation.
    stack: list[tuple[Entry, int, bool] | None] = [(tree.root, 0, False)]
    while stack:
        if (entry := stack.pop()) is None:
            yield ")"
            continue
        node, depth, opens = entry
        if node.children:
            stack.append((node.children[0], depth, False))
        if not node.parent:
            continue
        _require(depth <= MAX_NESTING, TOO_DEEP)
        before, after = _note_text(node)
        margin = "\n" + "  " * min(depth, _DEEPEST_INDENT)
        yield f"{margin}{'(' if opens else ' ' if depth else ''}{before}{before and ' '}"
        yield f"{tree.number(node)} {node.turn}{after}"
        if not opens:
            for variation in reversed(node.parent.children[1:]):
                stack += [None, (variation, depth + 1, True)]
    yield f"\n{tree.result}"


def _require(holds: bool, limit: str) -> None:
    if not holds:
        raise ValueError(f"this game could not be read back, so it was not written: {limit}")
