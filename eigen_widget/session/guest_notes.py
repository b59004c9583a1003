"""What guests have written on their own turns, told apart from their host's words beside it."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..record import Game, Node, Notes
from ..record.comments import write_after

MAX_COMMENT = 500
#: One side's in one game, as the record spells them. So a lobby's file cannot outgrow its limit.
MAX_COMMENTS_A_SIDE = 4000


@contextmanager
def unrecorded(game: Game) -> Iterator[None]:
    """Edits that cannot be undone, so that the history does not keep each version."""
    with game.history.held():
        count = len(game.history.done)
        with game.editing():
            yield
        del game.history.done[count:]


class GuestNotes:
    """The guests' own share of the comments and glyphs of a game's main line."""

    def __init__(self) -> None:
        #: By ply, and then by the name of the note.
        self.written: dict[int, dict[str, str]] = {}

    def on(self, node: Node) -> dict[str, str]:
        """Without any that the host has since changed or removed."""
        notes = self.written.get(node.ply, {}).items()
        return {name: text for name, text in notes if _has(node, name, text)}

    def write(self, node: Node, name: str, text: str) -> None:
        """Replace the guest's own words, and leave the host's."""
        if len(text) > MAX_COMMENT:
            raise ValueError(f"a guest's comment has at most {MAX_COMMENT} characters")
        own = self.on(node)
        old, whole = own.pop(name, ""), getattr(node, name)
        notes = {**own, name: text} if text else own
        others = (
            n for ply, n in self.written.items() if ply != node.ply and ply % 2 == node.ply % 2
        )
        spelt = write_after(
            Notes(comment=" ".join(t for n in (notes, *others) for t in n.values()))
        )
        if len(spelt) > MAX_COMMENTS_A_SIDE and len(text) >= len(old):
            raise ValueError(
                f"your comments in one game have at most {MAX_COMMENTS_A_SIDE:,} characters in all"
            )
        if name == "glyph" and whole != old:
            raise ValueError("your host has marked this turn")
        before, _, after = whole.rpartition(old) if old else (whole, "", "")
        with unrecorded(node.game):
            node.annotate(**{name: " ".join(filter(None, (before.rstrip(), text, after.lstrip())))})
        self.written[node.ply] = notes

    def forget_from(self, ply: int) -> None:
        self.written = {at: notes for at, notes in self.written.items() if at < ply}


def _has(node: Node, name: str, text: str) -> bool:
    return text == node.glyph if name == "glyph" else text in getattr(node, name, "")
