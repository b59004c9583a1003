"""`Game`, `Node` and `Place`: what people hold of a tree. Each leads to the others."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any, Generic, NamedTuple, Self, TypeVar

from ..rules import (
    Action,
    Drawable,
    IllegalActionError,
    Playable,
    Position,
    PositionLike,
    Side,
    Turn,
    as_actions,
    as_position,
)
from .annotations import NO_NOTES, Arrow, ArrowLike, Evaluation, Mark, MarkLike, Notes, ReviewMark
from .editing import Editor, follow
from .edits import Edit, SetResult, SetSiblingIndex, SetTags, SetTurn
from .history import History
from .saving import Record, save, save_export
from .tags import Tags
from .tree import DRAW, UNFINISHED, WIN, Entry, Outcome, Tree

Read = TypeVar("Read")
Written = TypeVar("Written")


class Game(Drawable):
    """A tree of turns with tags and annotations. Every edit can be undone."""

    def __init__(self, start: PositionLike | None = None) -> None:
        self._hold(Tree() if start is None else Tree(as_position(start)))

    @classmethod
    def from_tree(cls, tree: Tree) -> Self:
        """The game of a tree that was built unchecked, with nothing to undo."""
        game = super().__new__(cls)
        game._hold(tree)
        return game

    def _hold(self, tree: Tree) -> None:
        #: The plain data, for reading quickly.
        self.tree = tree
        self.history: History[GameStep] = History(tree, GameStep)
        self._editor = Editor(tree, self.history)
        self._nodes: dict[Entry, Node] = {}
        #: Digests of the files that this game was read from or saved as, each with its encoding.
        #: `save` may replace those files.
        self.file_digests: dict[bytes, str | None] = {}

    def node_of(self, entry: Entry) -> "Node":
        """The one node that stands for an entry of `tree`."""
        return self._nodes.get(entry) or self._nodes.setdefault(entry, Node.over(self, entry))

    @property
    def root(self) -> "Node":
        return self.node_of(self.tree.root)

    @property
    def start(self) -> Position:
        return self.tree.root.position

    @property
    def end(self) -> "Node":
        """The last node of the main line."""
        with self.history.lock:
            return self.node_of(self.tree.end)

    @property
    def position(self) -> Position:
        """The position at the end of the main line."""
        return self.end.position

    @property
    def tags(self) -> Tags:
        return Tags(self.tree, self.history)

    @property
    def turns(self) -> list[Turn]:
        """The turns of the main line."""
        return [entry.turn for entry in self.tree.main[1:]]

    def main_line(self) -> "list[Node]":
        """The main line's nodes, without the root."""
        return list(map(self.node_of, self.tree.main[1:]))

    def nodes(self) -> "Iterator[Node]":
        """Every node, from the root on, parents first and main lines first."""
        return self.root.walk()

    def play(self, actions: Playable) -> "Node":
        """Extend the main line and return its end. If any action is illegal, none is played."""
        with self.history.held():
            listed = as_actions(actions)
            self.position.play(listed)
            place = self.end.place
            for action in listed:
                place = place.play(action)
            return place.node

    @property
    def result(self) -> str:
        """One of "1-0" (dark won), "0-1", "1/2-1/2" and "*" (unfinished)."""
        with self.history.lock:
            return self.tree.result

    @result.setter
    def result(self, result: str) -> None:
        with self.history.step():
            self._editor.set_result(result)

    @property
    def winner(self) -> Side | None:
        """Who won, on the board or by resignation."""
        result = self.result
        return next((side for side in Side if WIN[side] == result), None)

    def resign(self, side: Side | str | None = None) -> None:
        """End the game with a loss for a side; by default, the one whose turn it is."""
        with self.history.held(), _step_at(self.end):
            loser = self.position.side if side is None else Side(side)
            self._editor.declare(WIN[loser.opponent], "resignation")

    def agree_draw(self) -> None:
        with self.history.held(), _step_at(self.end):
            self._editor.declare(DRAW, "agreement")

    def resume(self) -> None:
        """Take back a resignation or a draw, so that play can go on."""
        with self.history.step():
            self._editor.resume()

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Make the edits in a `with` block one step of undo; an exception takes them all back."""
        with self.history.step():
            yield

    def undo(self) -> bool:
        """Take back the last action or edit. False if there is none."""
        return self.history.undo() is not None

    def redo(self) -> bool:
        return self.history.redo() is not None

    def dumps(self) -> str:
        """The game as the text of an `.eigen` record."""
        from .writer import dumps

        with self.history.lock:
            return dumps(self.tree)

    def records(self) -> list[Record]:
        """What its file holds, as for a study."""
        return [Record(self.dumps(), self.tree)]

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write an `.eigen` record. A failed save leaves the old file whole.

        A file that holds another game raises `FileExistsError`, unless `overwrite` is true.
        """
        save(path, self, overwrite=overwrite, is_study=False)

    def save_html(
        self, path: str | PathLike[str], *, engine: bool = True, overwrite: bool = False
    ) -> None:
        """Write one page that needs no kernel and no network. It is smaller without the engine."""
        save_export(path, self._html_file(engine=engine), ".html", overwrite=overwrite)

    def copy(self) -> "Game":
        """An equal game that shares nothing and has nothing to undo."""
        with self.history.lock:
            twin = Game.from_tree(self.tree.copy())
            twin.file_digests = dict(self.file_digests)
            return twin

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        with self.history.lock:
            entries = list(self.tree.root.walk())
            rows = [(e.ply, str(e.turn), None if e.notes is NO_NOTES else e.notes) for e in entries]
            outcomes = {
                row: (entry.outcome.result, entry.outcome.termination)
                for row, entry in enumerate(entries)
                if entry.outcome
            }
            state = {"outcomes": outcomes} if outcomes else None
            return _from_rows, (self.start, self.tree.tags, self.tree.declared, rows), state

    def __setstate__(self, state: dict[str, dict[int, tuple[str, str | None]]]) -> None:
        entries = list(self.tree.root.walk())
        for row, outcome in state["outcomes"].items():
            entries[row].outcome = Outcome(*outcome)

    def __eq__(self, other: object) -> bool:
        return self.tree.equals(other.tree) if isinstance(other, Game) else NotImplemented

    def __repr__(self) -> str:
        names = " – ".join(self.tree.tags.get(side.title(), side.title()) for side in Side)
        turns = self.end.ply
        return f"<Game {names}, {turns} turn{'' if turns == 1 else 's'}, {self.result}>"


class _Note(Generic[Read, Written]):
    """One field of a node's notes, as an attribute whose changes can be undone."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, node: "Node | None", owner: type) -> Read:
        return self if node is None else getattr(node.notes, self._name)  # type: ignore[return-value]

    def __set__(self, node: "Node", value: Written) -> None:
        node.annotate(**{self._name: value})


class Node(Drawable):
    """A turn, the position after it, and what follows. The root stands for the start.

    A turn that is still being played is a node too, and has no children.
    """

    __slots__ = ("_children", "_entry", "_game")

    comment_before: _Note[str, str | None] = _Note()
    comment: _Note[str, str | None] = _Note()
    glyph: _Note[str, str | None] = _Note()
    arrows: _Note[tuple[Arrow, ...], ArrowLike | Iterable[ArrowLike]] = _Note()
    marks: _Note[tuple[Mark, ...], MarkLike | Iterable[MarkLike]] = _Note()
    evaluation: _Note[Evaluation | None, Evaluation | None] = _Note()
    review_mark: _Note[ReviewMark | None, ReviewMark | None] = _Note()
    clock: _Note[float | None, float | None] = _Note()

    def __init__(self, game: Game, parent: "Node | None", turn: Turn, position: Position) -> None:
        self._hold(game, game.tree.new_entry(parent.entry if parent else None, turn, position))

    @classmethod
    def over(cls, game: Game, entry: Entry) -> Self:
        """For `Game.node_of`, which keeps one node for each entry."""
        node = super().__new__(cls)
        node._hold(game, entry)
        return node

    def _hold(self, game: Game, entry: Entry) -> None:
        self._game, self._entry = game, entry
        self._children: tuple[int, tuple[Node, ...]] = 0, ()

    @property
    def game(self) -> Game:
        return self._game

    @property
    def entry(self) -> Entry:
        """Its plain data in `game.tree`."""
        return self._entry

    @property
    def id(self) -> int:
        """A number that no other node of this game has had. The root's is 0."""
        return self._entry.id

    @property
    def parent(self) -> "Node | None":
        parent = self._entry.parent
        return self._game.node_of(parent) if parent else None

    @property
    def children(self) -> "tuple[Node, ...]":
        """The continuation first, then its variations."""
        if (revision := self._entry.revision) != self._children[0]:
            self._children = revision, tuple(map(self._game.node_of, self._entry.children[:]))
        return self._children[1]

    @property
    def turn(self) -> Turn:
        """The actions played; none at the root."""
        return self._entry.turn

    @property
    def position(self) -> Position:
        return self._entry.position

    @property
    def notes(self) -> Notes:
        return self._entry.notes

    @property
    def outcome(self) -> Outcome | None:
        """The resignation or draw that ended a line here, whether or not it is the main one."""
        tree = self._game.tree
        if self._entry is tree.end and tree.declared != UNFINISHED:
            return Outcome(tree.declared, tree.tags.get("Termination"))
        outcome = self._entry.outcome
        return outcome if outcome and outcome.result != UNFINISHED else None

    @property
    def ply(self) -> int:
        """The number of turns, by either side, from the start to here."""
        return self._entry.ply

    @property
    def side(self) -> Side | None:
        """Who played the turn."""
        return self._entry.parent.position.side if self._entry.parent else None

    @property
    def number(self) -> str:
        """The turn's number as records write it: "3." for dark and "3..." for light."""
        return self._game.tree.number(self._entry)

    @property
    def place(self) -> "Place":
        """The place at the end of its turn."""
        return Place(self, len(self._entry.turn))

    @property
    def is_complete(self) -> bool:
        """False while the turn still has a peg to place."""
        return self._entry.is_complete

    @property
    def is_main_line(self) -> bool:
        return self._game.tree.is_on_main_line(self._entry)

    @property
    def is_attached(self) -> bool:
        """False once it, or a turn before it, has been deleted or undone."""
        return self._entry.is_attached

    def path(self) -> "list[Node]":
        """The nodes from the root to this one."""
        entries = [self._entry]
        while parent := entries[-1].parent:
            entries.append(parent)
        return list(map(self._game.node_of, reversed(entries)))

    def continuation(self) -> "Iterator[Node]":
        """The nodes after this one, always taking the first child."""
        return map(self._game.node_of, self._entry.continuation())

    def walk(self) -> "Iterator[Node]":
        """This node and all below it, parents first and main lines first."""
        return map(self._game.node_of, self._entry.walk())

    def annotate(self, **notes: Any) -> "Node":
        """Set any of comment, comment_before, glyph, arrows, marks and evaluation, as one edit."""
        if unknown := notes.keys() - Notes.__dataclass_fields__:
            known = ", ".join(Notes.__dataclass_fields__)
            raise TypeError(f"a turn has no {min(unknown)!r}: it has {known}")
        with _step_at(self) as (_, editor):
            written = replace(self.notes, **notes)
            if not self._entry.parent and (written.glyph or written.comment_before):
                raise ValueError("the start is not a turn: it takes a comment, arrows and marks")
            editor.set_notes(self._entry, written)
        return self

    def play(self, actions: Playable) -> "Node":
        """Play on from here, as a variation if something else follows. Returns the last node."""
        with _step_at(self) as (step, editor):
            node = self._game.node_of(editor.add_line(self._entry, actions))
            step.after = node.place
        return node

    def promote(self) -> None:
        """Move the variation that holds this turn one level towards the main line."""
        with _step_at(self) as (_, editor):
            editor.promote(self._entry, all_the_way=False)

    def make_main_line(self) -> None:
        with _step_at(self) as (_, editor):
            editor.promote(self._entry, all_the_way=True)

    def delete(self) -> None:
        """Remove this turn and all that follows it."""
        if not (parent := self.parent):
            raise ValueError("the start cannot be deleted")
        with _step_at(self) as (step, editor):
            editor.delete(self._entry)
            step.after = parent.place

    def correct(self, turn: Playable) -> "Correction":
        """Replace this turn, and keep what follows. If not all of it can be, the old line stays."""
        if not self._entry.parent:
            raise ValueError("the start is not a turn, so it cannot be corrected")
        with _step_at(self) as (step, editor):
            entry, kept, dropped, stops = editor.correct(self._entry, turn)
            node = self._game.node_of(entry)
            step.after = node.place
        return Correction(node, kept, dropped, stops)

    def __reduce__(self) -> tuple[Any, ...]:
        return _nth_node, (self._game, list(self._game.nodes()).index(self))

    def __str__(self) -> str:
        return self._game.tree.name(self._entry)

    def __repr__(self) -> str:
        return f"<Node {self}>"


class Place(NamedTuple):
    """A point in a game: after the first `step` actions of a node's turn."""

    node: Node
    step: int

    @property
    def game(self) -> Game:
        return self.node.game

    @property
    def position(self) -> Position:
        return self.node.entry.position_at(self.step)

    def nearest(self) -> "Place":
        """Itself if it is still in its game, or else the last place before it that is."""
        node = self.node
        if node.is_attached:
            return Place(node, min(self.step, len(node.turn)))
        while not node.is_attached and node.parent:
            node = node.parent
        return node.place

    def play(self, action: Action) -> "Place":
        """Play one action, as one step of undo. A turn that is already there is followed."""
        node = self.node
        with _step_at(node) as (step, editor):
            entry, count = editor.advance(node.entry, self.step, action)
            step.actions += 1
            if step.before and step.before.node is node:
                step.before = Place(node, min(self.step, step.before.step))
            after = step.after = Place(node.game.node_of(entry), count)
        return after

    def follow(self, action: Action) -> "Place | None":
        """Where an action leads, if the game already has it. Nothing is changed."""
        game = self.node.game
        with game.history.lock:
            try:
                written, _ = self.position.step(action)
            except IllegalActionError:
                return None
            found = follow(self.node.entry, self.step, written)
        return Place(game.node_of(found[0]), found[1]) if found else None


@dataclass(slots=True, eq=False)
class GameStep:
    """The edits to a game that one undo takes back."""

    edits: list[Edit[Any]] = field(default_factory=list)
    #: The places that a board shows after this step is undone, and after it is redone.
    before: Place | None = None
    after: Place | None = None
    #: How many actions were played in this step. Turns that were added whole do not count.
    actions: int = 0

    @property
    def is_empty(self) -> bool:
        return not self.edits and self.before == self.after

    @property
    def nodes(self) -> list[Node]:
        """Those whose turn, notes, outcome or children it changed, and those it added or moved."""
        if not self.before:
            return []
        entries = dict.fromkeys(entry for edit in self.edits for entry in edit.entries)
        return list(map(self.before.node.game.node_of, entries))


def recall_last_step(game: Game) -> None:
    """Give a game with nothing to undo the step that would have made its last action or result."""
    tree, node = game.tree, game.end
    entry, count = node.entry, len(node.turn)
    if tree.declared != UNFINISHED:
        tags = {name: value for name, value in tree.tags.items() if name != "Termination"}
        edits: list[Edit[Any]] = [SetResult(UNFINISHED, tree.declared), SetTags(tags, tree.tags)]
        step = GameStep(edits, node.place, node.place)
    elif count > 1:
        shorter = Turn(node.turn.actions[:-1]), entry.position_at(count - 1)
        grown = SetTurn(shorter, (entry.turn, entry.position), entry)
        step = GameStep([grown], Place(node, count - 1), node.place, actions=1)
    elif node.parent:
        step = GameStep([SetSiblingIndex(None, 0, entry)], node.parent.place, node.place, actions=1)
    else:
        return
    game.history.done.append(step)


@contextmanager
def _step_at(node: Node) -> Iterator[tuple[GameStep, Editor]]:
    game = node.game
    with game.history.step() as step:
        if not node.is_attached:
            raise ValueError(f"{node} is no longer in its game: it was deleted or undone")
        step.after = node.place
        step.before = step.before or step.after
        yield step, Editor(game.tree, game.history)


@dataclass(frozen=True)
class Correction:
    """A report of what correcting a turn did to the turns after it."""

    node: Node
    #: How many later turns could be kept after the new turn, and how many could not. Turns in
    #: variations count too.
    kept: int
    dropped: int
    #: For each line that was cut short: the first turn that is no longer legal, and why.
    stops: tuple[str, ...]

    def __str__(self) -> str:
        summary = f"Corrected to {self.node}. Later turns kept: {self.kept}."
        if self.stops:
            summary += f" Stopped at {'; and at '.join(self.stops)}."
            summary += " The old line is kept as a variation."
        return summary

    def __repr__(self) -> str:
        return str(self)


# Stored pickles refer to the next two functions by name, so they must keep their names.
def _nth_node(game: Game, index: int) -> Node:
    return list(game.nodes())[index]


def _from_rows(
    start: Position,
    tags: dict[str, str],
    declared: str,
    rows: Iterable[tuple[int, str, Notes | None]],
) -> Game:
    tree = Tree(start)
    tree.tags, tree.declared = tags, declared
    path = [tree.root]
    for ply, text, notes in rows:
        if ply:
            parent, turn = path[ply - 1], Turn(text)
            path[ply:] = [tree.grow(parent, turn, parent.position.play(turn))]
        path[ply].notes = notes or NO_NOTES
    return Game.from_tree(tree)
