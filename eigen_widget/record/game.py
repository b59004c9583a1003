"""A game: a tree of turns, with tags and a result."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from os import PathLike
from typing import Any, ClassVar, Protocol

from ..rules import (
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
from ..rules.errors import quoted
from . import editing
from .annotations import NO_NOTES, Notes
from .builder import TreeBuilder
from .journal import Journal
from .node import Node
from .tags import Tags

WIN = {Side.DARK: "1-0", Side.LIGHT: "0-1"}
DRAW = "1/2-1/2"
UNFINISHED = "*"
RESULTS = (*WIN.values(), DRAW, UNFINISHED)


class _HtmlWriter(Protocol):
    def __call__(self, game: "Game", path: str | PathLike[str]) -> None: ...


class Game(Drawable):
    """A tree of turns with tags and annotations. Every edit can be undone."""

    # Set by the package root, as the write-up belongs to a later layer.
    _html_writer: ClassVar[_HtmlWriter]

    def __init__(self, start: PositionLike | None = None) -> None:
        position = Position() if start is None else as_position(start)
        self._journal = Journal()
        self._ids = count()
        self._root = Node(self, None, Turn(()), position)
        #: A node of the main line, from which its end is found.
        self._last_end = self._root
        self._tags: dict[str, str] = {}
        #: The result of a game that the moves have not decided.
        self._declared = UNFINISHED

    @property
    def root(self) -> Node:
        return self._root

    @property
    def start(self) -> Position:
        return self._root.position

    @property
    def end(self) -> Node:
        """The last node of the main line."""
        with self._journal.lock:
            for node in deque(self._last_end.continuation(), maxlen=1):
                self._last_end = node
            return self._last_end

    @property
    def position(self) -> Position:
        """The position at the end of the main line."""
        return self.end.position

    @property
    def tags(self) -> Tags:
        return Tags(self)

    @property
    def turns(self) -> list[Turn]:
        """The turns of the main line."""
        return [node.turn for node in self._root.continuation()]

    def main_line(self) -> list[Node]:
        """The main line's nodes, without the root."""
        return list(self._root.continuation())

    def nodes(self) -> Iterator[Node]:
        """Every node, from the root on, parents first and main lines first."""
        return self._root.walk()

    def play(self, actions: Playable) -> Node:
        """Extend the main line and return its end. If any action is illegal, none is played."""
        with self._journal.held():
            listed = as_actions(actions)
            self.position.play(listed)
            place = self.end._place()
            for action in listed:
                place = editing.advance(place, action)
            return place.node

    @property
    def result(self) -> str:
        """One of "1-0" (dark won), "0-1", "1/2-1/2" and "*" (unfinished)."""
        winner = self.position.winner
        return WIN[winner] if winner else self._declared

    @result.setter
    def result(self, result: str) -> None:
        if result not in RESULTS:
            raise ValueError(f"{quoted(result)} is not a result: use one of {', '.join(RESULTS)}")
        with self._journal.edit():
            if result == self.result:
                return
            if winner := self.position.winner:
                raise ValueError(f"the result cannot be {result}: {winner} has won on the board")
            self._journal.set(self, "_declared", result)

    @property
    def winner(self) -> Side | None:
        """Who won, on the board or by resignation."""
        result = self.result
        return next((side for side in Side if WIN[side] == result), None)

    def resign(self, side: Side | str | None = None) -> None:
        """End the game with a loss for a side; by default, the one whose turn it is."""
        loser = self.position.side if side is None else Side(side)
        self._declare(WIN[loser.opponent], "resignation")

    def agree_draw(self) -> None:
        self._declare(DRAW, "agreement")

    def resume(self) -> None:
        """Take back a resignation or a draw, so that play can go on."""
        if self._declared != UNFINISHED:
            with self._journal.edit():
                self._journal.set(self, "_declared", UNFINISHED)
                self.tags.pop("Termination", None)

    def _declare(self, result: str, termination: str) -> None:
        with editing.edit_at(self.end):
            if self.result != UNFINISHED:
                raise IllegalActionError(f"the game is already over ({self.result})")
            self.result = result
            self.tags["Termination"] = termination

    def _check_open(self, node: Node) -> None:
        if self._declared != UNFINISHED and node is self.end:
            raise IllegalActionError(
                f"the game has ended {self._declared}: resume() it first to play on"
            )

    @contextmanager
    def _changing_course(self) -> Iterator[None]:
        """A resignation or draw belongs to the line that it ended."""
        end = self.end
        yield
        if self.end is not end:
            self.resume()

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Make the edits in a `with` block one step of undo; an exception takes them all back."""
        with self._journal.edit():
            yield

    def undo(self) -> bool:
        """Take back the last action or edit. False if there is none."""
        return self._journal.undo() is not None

    def redo(self) -> bool:
        return self._journal.redo() is not None

    def dumps(self) -> str:
        """The game as the text of an `.eigen` record."""
        from .writer import dumps

        return dumps(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write an `.eigen` record. A failed save leaves the old file whole."""
        from .files import write_atomically

        write_atomically(path, self.dumps().encode())

    def save_html(self, path: str | PathLike[str]) -> None:
        """Write one page that replays the game with no kernel and no network."""
        Game._html_writer(self, path)

    def copy(self) -> "Game":
        """An equal game that shares nothing and has nothing to undo."""
        with self._journal.lock:
            game = Game(self.start)
            game._tags, game._declared = self._tags, self._declared
            twins, tree = {self._root: game._root}, TreeBuilder()
            for node in self.nodes():
                if node.parent:
                    twins[node] = tree.attach(twins[node.parent], node.turn, node.position)
                twins[node]._notes = node._notes
            tree.finish()
            return game

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        with self._journal.lock:
            rows = [
                (node.ply, str(node.turn), None if node._notes is NO_NOTES else node._notes)
                for node in self.nodes()
            ]
            return _from_rows, (self.start, self._tags, self._declared, rows)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        if self.start != other.start or self.tags != other.tags:
            return False
        return all(
            (a.turn, a._notes, len(a.children)) == (b.turn, b._notes, len(b.children))
            for a, b in zip(self.nodes(), other.nodes(), strict=True)
        )

    def __repr__(self) -> str:
        names = " – ".join(self._tags.get(side.title(), side.title()) for side in Side)
        turns = self.end.ply
        return f"<Game {names}, {turns} turn{'' if turns == 1 else 's'}, {self.result}>"


def _from_rows(
    start: Position,
    tags: dict[str, str],
    declared: str,
    rows: Iterable[tuple[int, str, Notes | None]],
) -> Game:
    game = Game(start)
    game._tags, game._declared = tags, declared
    path, tree = [game.root], TreeBuilder()
    for ply, text, notes in rows:
        if ply:
            parent, turn = path[ply - 1], Turn(text)
            path[ply:] = [tree.attach(parent, turn, parent.position.play(turn))]
        path[ply]._notes = notes or NO_NOTES
    tree.finish()
    return game
