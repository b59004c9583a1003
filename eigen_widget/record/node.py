"""One turn in a game's tree."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from ..rules import Drawable, Phase, Playable, Position, Side, Turn
from . import editing
from .annotations import NO_NOTES, Arrow, ArrowLike, Evaluation, Mark, MarkLike, Notes

if TYPE_CHECKING:
    from .game import Game

Read = TypeVar("Read")
Written = TypeVar("Written")


class _Note(Generic[Read, Written]):
    """One field of a node's notes, as an attribute whose changes can be undone."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, node: "Node | None", owner: type) -> Read:
        return self if node is None else getattr(node._notes, self._name)  # type: ignore[return-value]

    def __set__(self, node: "Node", value: Written) -> None:
        node.annotate(**{self._name: value})


class Node(Drawable):
    """A turn, the position after it, and what follows. The root stands for the start.

    A turn that is still being played is a node too, and has no children.
    """

    __slots__ = ("_children", "_game", "_id", "_notes", "_parent", "_ply", "_position", "_turn")

    comment_before: _Note[str, str | None] = _Note()
    comment: _Note[str, str | None] = _Note()
    glyph: _Note[str, str | None] = _Note()
    arrows: _Note[tuple[Arrow, ...], ArrowLike | Iterable[ArrowLike]] = _Note()
    marks: _Note[tuple[Mark, ...], MarkLike | Iterable[MarkLike]] = _Note()
    evaluation: _Note[Evaluation | None, Evaluation | None] = _Note()

    def __init__(self, game: "Game", parent: "Node | None", turn: Turn, position: Position) -> None:
        self._game, self._parent, self._turn, self._position = game, parent, turn, position
        self._id = next(game._ids)
        self._ply: int = parent._ply + 1 if parent else 0
        self._children: tuple[Node, ...] = ()
        self._notes = NO_NOTES

    @property
    def game(self) -> "Game":
        return self._game

    @property
    def parent(self) -> "Node | None":
        return self._parent

    @property
    def children(self) -> "tuple[Node, ...]":
        """The continuation first, then its variations."""
        return self._children

    @property
    def turn(self) -> Turn:
        """The actions played; none at the root."""
        return self._turn

    @property
    def position(self) -> Position:
        return self._position

    @property
    def ply(self) -> int:
        """The number of turns, by either side, from the start to here."""
        return self._ply

    @property
    def side(self) -> Side | None:
        """Who played the turn."""
        return self._parent._position.side if self._parent else None

    @property
    def number(self) -> str:
        """The turn's number as records write it: "3." for dark and "3..." for light."""
        if not self._parent:
            return ""
        count = self._ply + (self._game.start.side is Side.LIGHT)
        return f"{(count + 1) // 2}{'.' if count % 2 else '...'}"

    @property
    def is_complete(self) -> bool:
        """False while the turn still has a peg to place."""
        return not self._parent or self._position.phase in (Phase.MOVE, Phase.OVER)

    @property
    def is_main_line(self) -> bool:
        return all(
            node._parent and node._parent._children[:1] == (node,) for node in self.path()[1:]
        )

    def path(self) -> "list[Node]":
        """The nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1]._parent:
            nodes.append(parent)
        return nodes[::-1]

    def continuation(self) -> "Iterator[Node]":
        """The nodes after this one, always taking the first child."""
        node = self
        while node._children:
            node = node._children[0]
            yield node

    def walk(self) -> "Iterator[Node]":
        """This node and all below it, parents first and main lines first."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node._children))

    def annotate(self, **notes: Any) -> "Node":
        """Set any of comment, comment_before, glyph, arrows, marks and evaluation, as one edit."""
        if unknown := notes.keys() - Notes.__dataclass_fields__:
            known = ", ".join(Notes.__dataclass_fields__)
            raise TypeError(f"a turn has no {min(unknown)!r}: it has {known}")
        with editing.edit_at(self):
            written = replace(self._notes, **notes)
            if not self._parent and (written.glyph or written.comment_before):
                raise ValueError("the start is not a turn: it takes a comment, arrows and marks")
            if written != self._notes:
                self._game._journal.set(self, "_notes", written)
        return self

    def play(self, actions: Playable) -> "Node":
        """Play on from here, as a variation if something else follows. Returns the last node."""
        return editing.add_line(self, actions)

    def promote(self) -> None:
        """Move the variation that holds this turn one level towards the main line."""
        editing.promote(self, all_the_way=False)

    def make_main_line(self) -> None:
        editing.promote(self, all_the_way=True)

    def delete(self) -> None:
        """Remove this turn and all that follows it."""
        editing.delete(self)

    def correct(self, turn: Playable) -> "Correction":
        """Replace this turn, and keep as much of what follows as is still legal."""
        return Correction(*editing.correct(self, turn))

    def _attach(self, turn: Turn, position: Position) -> "Node":
        """The child for a checked turn, made if it is new. For building: it cannot be undone."""
        child = self._child(turn)
        if child is None:
            child = Node(self._game, self, turn, position)
            self._children += (child,)
        return child

    def _child(self, turn: Turn) -> "Node | None":
        return next((child for child in self._children if child._turn == turn), None)

    def _is_attached(self) -> bool:
        node = self
        while parent := node._parent:
            if node not in parent._children:
                return False
            node = parent
        return True

    def _position_at(self, step: int) -> Position:
        """The position after the first `step` actions of this turn."""
        if not self._parent or step >= len(self._turn):
            return self._position
        return self._parent._position.play(self._turn.actions[:step])

    def _place(self) -> "Place":
        return Place(self, len(self._turn))

    def __reduce__(self) -> tuple[Any, ...]:
        return _nth_node, (self._game, list(self._game.nodes()).index(self))

    def __str__(self) -> str:
        return f"{self.number} {self._turn}{self._notes.glyph}" if self._parent else "the start"

    def __repr__(self) -> str:
        return f"<Node {self}>"


def _nth_node(game: "Game", index: int) -> Node:
    return list(game.nodes())[index]


class Place(NamedTuple):
    """A point in a game: after the first `step` actions of a node's turn."""

    node: Node
    step: int


@dataclass(frozen=True)
class Correction:
    """What correcting a turn did to the turns after it."""

    node: Node
    #: Later turns that are still there, and that are gone, counting those in variations.
    kept: int
    dropped: int
    #: For each line that was cut short: the first turn that is no longer legal, and why.
    stops: tuple[str, ...]

    def __str__(self) -> str:
        summary = f"Corrected to {self.node}. Later turns kept: {self.kept}."
        if self.stops:
            summary += f" Dropped: {self.dropped}. Stopped at {'; and at '.join(self.stops)}."
        return summary

    def __repr__(self) -> str:
        return str(self)
