"""Undo and redo. Every edit to a game is a list of attributes set, which can be set back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import RLock
from typing import Any
from weakref import WeakMethod


@dataclass(slots=True)
class Edit:
    #: (object, attribute, old value, new value), in the order made.
    changes: list[tuple[object, str, object, object]] = field(default_factory=list)
    #: The places in the game that a board shows after undoing and after redoing it.
    before: Any = None
    after: Any = None
    #: The actions that it played, as opposed to turns added whole, notes and so on.
    actions: int = 0

    def revert(self, start: int = 0) -> None:
        for target, name, old, _ in reversed(self.changes[start:]):
            setattr(target, name, old)

    def reapply(self) -> None:
        for target, name, _, new in self.changes:
            setattr(target, name, new)


class Journal:
    def __init__(self) -> None:
        self.lock = RLock()
        self.done: list[Edit] = []
        self.undone: list[Edit] = []
        self._open: Edit | None = None
        self._listeners: list[WeakMethod[Callable[[list[Edit]], None]]] = []
        self._unannounced: list[Edit] = []
        self._depth = 0

    def listen(self, method: Callable[[list[Edit]], None]) -> None:
        self._listeners.append(WeakMethod(method))

    def forget(self, method: Callable[[list[Edit]], None]) -> None:
        self._listeners = [ref for ref in self._listeners if ref() not in (None, method)]

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hold the lock. Listeners hear of all edits once it is free, as they take their own."""
        edits: list[Edit] = []
        try:
            with self.lock:
                self._depth += 1
                try:
                    yield
                finally:
                    self._depth -= 1
                    if not self._depth:
                        edits, self._unannounced = self._unannounced, []
        finally:
            for ref in list(self._listeners) if edits else ():
                if listener := ref():
                    listener(edits)

    @contextmanager
    def edit(self) -> Iterator[Edit]:
        """One step of undo, or part of the one that is open. An exception takes it all back."""
        with self.held():
            outer = self._open
            edit = self._open = outer or Edit()
            start = len(edit.changes)
            try:
                yield edit
            except BaseException:
                edit.revert(start)
                del edit.changes[start:]
                raise
            finally:
                self._open = outer
            if not outer and (edit.changes or edit.before != edit.after):
                self.done.append(edit)
                self.undone.clear()
                self._unannounced.append(edit)

    def set(self, target: object, name: str, value: object) -> None:
        assert self._open, "changes are made inside an edit"
        self._open.changes.append((target, name, getattr(target, name), value))
        setattr(target, name, value)

    def undo(self) -> Edit | None:
        return self._travel(self.done, self.undone, Edit.revert)

    def redo(self) -> Edit | None:
        return self._travel(self.undone, self.done, Edit.reapply)

    def _travel(
        self, source: list[Edit], destination: list[Edit], apply: Callable[[Edit], None]
    ) -> Edit | None:
        with self.held():
            if self._open:
                raise RuntimeError("undo and redo cannot be used inside `with game.editing()`")
            if not source:
                return None
            edit = source.pop()
            apply(edit)
            destination.append(edit)
            self._unannounced.append(edit)
            return edit
