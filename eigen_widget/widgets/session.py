"""The game on a board, the place shown in it, and undo across changes of game."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from ..record import Game, Node, editing
from ..record.journal import Edit
from ..record.node import Place
from ..rules import Playable, Position, as_actions


class _Shelved(NamedTuple):
    game: Game
    place: Place
    live: Place
    #: The edits that the game had when it came to the board; undo leaves it before those.
    floor: int


def _at_its_end(game: Game, floor: int) -> _Shelved:
    return _Shelved(game, game.end._place(), game.end._place(), floor)


class Session:
    def __init__(self, game: Game, guard: Callable[[], AbstractContextManager[None]]) -> None:
        self._guard = guard
        self._past: list[_Shelved] = []
        #: Undone changes of game, each with the number of edits that come before its redo.
        self._future: list[tuple[_Shelved, int]] = []
        self._is_own_edit = False
        #: Counts changes to the game, so that a request made before one can be told apart.
        self.revision = 0
        #: Counts the times that Python, and not the reader, chose the place.
        self.jumps = 0
        #: Counts the games that have been on the board.
        self.serial = 0
        #: Nodes changed since the front end was last told.
        self.touched: set[Node] = set()
        self.game = game
        self._take(_at_its_end(game, 0))

    @property
    def position(self) -> Position:
        return position_at(self.place)

    def show(self, place: Place, *, jump: bool = True) -> None:
        self.place = place
        self.jumps += jump
        self._follows_the_end = place == self.game.end._place()

    def play_on_from(self, place: Place) -> None:
        """Set the place where the game goes on, which stays put while the reader looks back."""
        self.live = place
        self._plays_at_the_end = place == self.game.end._place()

    def play(self, actions: Playable, place: Place, *, follow: bool = True) -> None:
        """Play at a place, each action a step of undo. If any is illegal, none is played."""
        listed = as_actions(actions)
        with self._editing(), self.game._journal.held():
            position_at(place).play(listed)
            for action in listed:
                place = editing.advance(place, action)
        self._future.clear()
        self.show(place if follow else nearest(self.place), jump=follow)
        self.play_on_from(place)

    def replace_game(self, game: Game) -> None:
        self._past.append(self._shelve())
        self._future.clear()
        self._take(_at_its_end(game, len(game._journal.done)))

    @property
    def can_undo(self) -> bool:
        return bool(self._past or self.game._journal.done)

    @property
    def can_redo(self) -> bool:
        return bool(self._future or self.game._journal.undone)

    def undo(self) -> bool:
        """Whether what was taken back was one action of the game."""
        if self._past and len(self.game._journal.done) <= self._floor:
            self._future.append((self._shelve(), len(self._past[-1].game._journal.done)))
            self._take(self._past.pop())
            return False
        with self._editing():
            edit = self.game._journal.undo()
        return edit is not None and self._travelled(edit, edit.before)

    def redo(self) -> bool:
        if self._future and len(self.game._journal.done) >= self._future[-1][1]:
            self._past.append(self._shelve())
            self._take(self._future.pop()[0])
            return False
        with self._editing():
            edit = self.game._journal.redo()
        return edit is not None and self._travelled(edit, edit.after)

    def close(self) -> None:
        self.game._journal.forget(self._heard)

    def _travelled(self, edit: Edit, place: Place | None) -> bool:
        self.show(nearest(place or self.place))
        if edit.actions == 1:
            self.play_on_from(self.place)
        else:
            self._keep_playing()
        return edit.actions == 1

    def _keep_playing(self) -> None:
        self.play_on_from(self.game.end._place() if self._plays_at_the_end else nearest(self.live))

    def _shelve(self) -> _Shelved:
        return _Shelved(self.game, self.place, self.live, self._floor)

    def _take(self, shelved: _Shelved) -> None:
        self.close()
        self.game, self._floor = shelved.game, shelved.floor
        self.game._journal.listen(self._heard)
        self.revision += 1
        self.serial += 1
        self.touched.clear()
        self.show(nearest(shelved.place))
        self.play_on_from(nearest(shelved.live))

    @contextmanager
    def one_edit(self) -> Iterator[None]:
        with self._editing(), self.game.editing():
            yield

    @contextmanager
    def _editing(self) -> Iterator[None]:
        """Edits after which the session chooses the place itself."""
        outer, self._is_own_edit = self._is_own_edit, True
        try:
            yield
        finally:
            self._is_own_edit = outer

    def _heard(self, edits: list[Edit]) -> None:
        with self._guard():
            self.revision += 1
            targets = (change[0] for edit in edits for change in edit.changes)
            self.touched.update(target for target in targets if isinstance(target, Node))
            if self._is_own_edit:
                return
            self._future.clear()
            self._keep_playing()
            place = self.game.end._place() if self._follows_the_end else nearest(self.place)
            self.show(place, jump=place != self.place)


def position_at(place: Place) -> Position:
    return place.node._position_at(place.step)


def nearest(place: Place) -> Place:
    """The place itself if it is still in its game, or else the last one before it that is."""
    node, step = place
    if node is not node.game.end:
        for branch in node.path()[1:]:
            if branch.parent and branch not in branch.parent.children:
                return branch.parent._place()
    return Place(node, min(step, len(node.turn)))
