"""Every change that can be made to a game, as a value that holds what was and what is."""

from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from ..rules import Position, Turn
from .annotations import Notes
from .tree import Entry, Outcome, Tree

Value = TypeVar("Value")


@dataclass(frozen=True)
class Edit(Generic[Value]):
    """A reversible change to a game's tree, which holds the old value and the new one."""

    old: Value
    new: Value

    def reversed(self) -> Self:
        return replace(self, old=self.new, new=self.old)

    def apply(self, tree: Tree, /) -> None:
        raise NotImplementedError

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Those whose turn, notes, outcome or children it changes, and one that it adds."""
        return ()


class SetTags(Edit[dict[str, str]]):
    """An edit that replaces all of a game's tags."""

    def apply(self, tree: Tree, /) -> None:
        tree.tags = self.new


class SetResult(Edit[str]):
    """An edit that sets the main line's resignation or draw."""

    def apply(self, tree: Tree, /) -> None:
        tree.declared = self.new


@dataclass(frozen=True)
class _EntryEdit(Edit[Value]):
    """An edit to one turn."""

    entry: Entry

    @property
    def entries(self) -> tuple[Entry, ...]:
        return (self.entry,)


class SetSiblingIndex(_EntryEdit[int | None]):
    """An edit that moves a turn among its siblings. From None it adds, and to None it deletes."""

    def apply(self, tree: Tree, /) -> None:
        tree.reseat(self.entry, self.old, self.new)

    @property
    def entries(self) -> tuple[Entry, ...]:
        assert self.entry.parent
        return self.entry.parent, self.entry


class SetTurn(_EntryEdit[tuple[Turn, Position]]):
    """An edit that changes the actions of an unfinished turn."""

    def apply(self, tree: Tree, /) -> None:
        entry, parent = self.entry, self.entry.parent
        assert parent
        entry.turn, entry.position = self.new
        parent.changed_from(parent.index_of(entry))


class SetNotes(_EntryEdit[Notes]):
    """An edit that replaces a turn's notes."""

    def apply(self, tree: Tree, /) -> None:
        self.entry.notes = self.new


class SetOutcome(_EntryEdit[Outcome | None]):
    """An edit that sets the resignation or draw of a line that is not the main one."""

    def apply(self, tree: Tree, /) -> None:
        self.entry.outcome = self.new
