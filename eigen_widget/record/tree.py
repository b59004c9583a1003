"""A game as plain data. It checks no rule, takes no lock and remembers nothing to undo."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from ..rules import Action, Phase, Position, Side, Turn
from .annotations import NO_NOTES

WIN = {Side.DARK: "1-0", Side.LIGHT: "0-1"}
DRAW = "1/2-1/2"
UNFINISHED = "*"
RESULTS = (*WIN.values(), DRAW, UNFINISHED)
TURN_ENDS = (Phase.MOVE, Phase.OVER)

_START = Position()


@dataclass(frozen=True, slots=True)
class Outcome:
    """A result that the players declared for a line, by resigning for example."""

    result: str
    #: The Termination tag, if there was one, and where among the tags it stood.
    termination: str | None = None
    tag_index: int | None = field(default=None, compare=False)


class Entry:
    """One turn of a tree, and the position after it."""

    __slots__ = (
        "_index",
        "_indexed",
        "children",
        "id",
        "is_attached",
        "notes",
        "outcome",
        "parent",
        "ply",
        "position",
        "revision",
        "turn",
    )

    def __init__(self, number: int, parent: "Entry | None", turn: Turn, position: Position) -> None:
        self.id, self.parent, self.turn, self.position = number, parent, turn, position
        self.ply: int = parent.ply + 1 if parent else 0
        self.children: list[Entry] = []
        self.notes = NO_NOTES
        #: Set on a line's last turn while another line is the main one.
        self.outcome: Outcome | None = None
        self.is_attached = parent is None
        #: Counts the changes to its children.
        self.revision = 0
        # A lookup table of the first `_indexed` children, by their turns and by how their turns
        # start.
        self._index: dict[Turn | tuple[Action, ...], Entry] | None = None
        self._indexed = 0

    @property
    def is_complete(self) -> bool:
        return not self.parent or self.position.phase in TURN_ENDS

    def position_at(self, step: int) -> Position:
        """The position after the first `step` actions of this turn."""
        if not self.parent or step >= len(self.turn):
            return self.position
        return self.parent.position.play(self.turn.actions[:step])

    def child(self, turn: Turn) -> "Entry | None":
        if not self.children:
            return None
        last = self.children[-1]
        return self._earlier_child(turn) or (last if last.turn == turn else None)

    def child_starting(self, actions: tuple[Action, ...]) -> "Entry | None":
        """The first child whose turn starts with these actions, in this order."""
        if not self.children:
            return None
        last = self.children[-1]
        return self._earlier_child(actions) or (last if last.starts_with(actions) else None)

    def starts_with(self, actions: tuple[Action, ...]) -> bool:
        return self.turn.actions[: len(actions)] == actions

    def _earlier_child(self, key: Turn | tuple[Action, ...]) -> "Entry | None":
        # The last child is left out, as it changes with each action of a turn being played.
        if len(self.children) == 1:
            return None
        if self._index is None:
            self._index, self._indexed = {}, 0
        for child in self.children[self._indexed : -1]:
            self._index[child.turn] = child
            for length in range(len(child.turn)):
                self._index.setdefault(child.turn.actions[: length + 1], child)
            self._indexed += 1
        return self._index.get(key)

    def index_of(self, child: "Entry") -> int:
        last = len(self.children) - 1
        return last if self.children[last] is child else self.children.index(child)

    def changed_from(self, index: int) -> None:
        """Record that the children from this index on have changed."""
        self.revision += 1
        if index < self._indexed:
            self._index, self._indexed = None, 0

    def continuation(self) -> "Iterator[Entry]":
        entry = self
        while first := entry.children[:1]:
            entry = first[0]
            yield entry

    def walk(self) -> "Iterator[Entry]":
        """This entry and all below it, parents first and main lines first."""
        stack = [self]
        while stack:
            entry = stack.pop()
            yield entry
            stack += entry.children[::-1]


class Tree:
    """The turns, tags and result of one game."""

    def __init__(self, start: Position = _START) -> None:
        self._ids = count()
        self.root = self.new_entry(None, Turn(()), start)
        #: The main line from the root on, so that an entry's ply is its place in the list.
        self.main = [self.root]
        #: The tags, apart from Result and Position. Once a game holds the tree, replace this dict
        #: and never alter it.
        self.tags: dict[str, str] = {}
        #: The main line's result, if the moves have not decided it.
        self.declared = UNFINISHED

    @property
    def end(self) -> Entry:
        return self.main[-1]

    @property
    def result(self) -> str:
        winner = self.end.position.winner
        return WIN[winner] if winner else self.declared

    def all_tags(self) -> dict[str, str]:
        tags = {**self.tags, "Result": self.result}
        if self.root.position != _START:
            tags["Position"] = str(self.root.position)
        return tags

    def is_on_main_line(self, entry: Entry) -> bool:
        return self.main[entry.ply : entry.ply + 1] == [entry]

    def number(self, entry: Entry) -> str:
        """A turn's number as records write it: "3." for dark and "3..." for light."""
        if not entry.parent:
            return ""
        turns = entry.ply + (self.root.position.side is Side.LIGHT)
        return f"{(turns + 1) // 2}{'.' if turns % 2 else '...'}"

    def name(self, entry: Entry) -> str:
        if not entry.parent:
            return "the start"
        return f"{self.number(entry)} {entry.turn}{entry.notes.glyph}"

    def new_entry(self, parent: Entry | None, turn: Turn, position: Position) -> Entry:
        return Entry(next(self._ids), parent, turn, position)

    def grow(self, parent: Entry, turn: Turn, position: Position) -> Entry:
        """The child for a turn that the caller has checked, added last if it is new."""
        if child := parent.child(turn):
            return child
        child = self.new_entry(parent, turn, position)
        child.is_attached = True
        parent.children.append(child)
        parent.revision += 1
        if parent is self.main[-1]:
            self.main.append(child)
        return child

    def reseat(self, entry: Entry, old: int | None, new: int | None) -> None:
        """Move an entry among its parent's children. An index of None is out of the tree."""
        parent = entry.parent
        assert parent
        if old is not None:
            del parent.children[old]
        if new is not None:
            parent.children.insert(new, entry)
        if old is None or new is None:
            for below in entry.walk():
                below.is_attached = new is not None and parent.is_attached
        first = min(index for index in (old, new) if index is not None)
        parent.changed_from(first)
        if first == 0 and self.is_on_main_line(parent):
            self.main[entry.ply :] = parent.continuation()

    def copy(self) -> "Tree":
        tree = Tree(self.root.position)
        tree.tags, tree.declared = dict(self.tags), self.declared
        path = [tree.root]
        for entry in self.root.walk():
            if entry.parent:
                path[entry.ply :] = [tree.grow(path[entry.ply - 1], entry.turn, entry.position)]
            path[-1].notes, path[-1].outcome = entry.notes, entry.outcome
        return tree

    def equals(self, other: "Tree") -> bool:
        if self.root.position != other.root.position or self.all_tags() != other.all_tags():
            return False
        return all(
            (a.turn, a.notes, a.outcome, len(a.children))
            == (b.turn, b.notes, b.outcome, len(b.children))
            for a, b in zip(self.root.walk(), other.root.walk(), strict=True)
        )
