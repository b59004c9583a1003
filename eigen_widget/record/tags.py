"""A game's tags."""

import re
from collections.abc import ItemsView, Iterator, MutableMapping, ValuesView
from typing import Any

from ..rules.errors import quoted
from .editing import Editor
from .history import History
from .tree import Tree

TAG_NAME = re.compile(r"\w[\w-]{0,99}")
_USUAL = ("Event", "Site", "Date", "Round", "Dark", "Light", "Title", "Annotator", "Termination")
_SPELLING = {name.lower(): name for name in (*_USUAL, "Result", "Position", "Format")}


def usual_spelling(name: str) -> str | None:
    return _SPELLING.get(name.lower())


class Tags(MutableMapping[str, str]):
    """A game's tags, by name in any letter case. `Result` and `Position` follow the game itself."""

    def __init__(self, tree: Tree, history: History[Any]) -> None:
        self._tree, self._history, self._editor = tree, history, Editor(tree, history)

    def _all(self) -> dict[str, str]:
        with self._history.lock:
            return self._tree.all_tags()

    def _spelling(self, name: str) -> str:
        if not isinstance(name, str):
            return name
        lower = name.lower()
        known = (tag for tag in self._tree.tags if tag.lower() == lower)
        return usual_spelling(name) or next(known, name)

    def __getitem__(self, name: str) -> str:
        with self._history.lock:
            name = self._spelling(name)
            return (self._all() if name in ("Result", "Position") else self._tree.tags)[name]

    def __setitem__(self, name: str, value: str) -> None:
        if not isinstance(name, str) or not TAG_NAME.fullmatch(name):
            raise ValueError(f"{quoted(name)} is not a tag name: use one word, up to 100 letters")
        if not isinstance(value, str):
            raise TypeError(f"the value of the tag {name} is text, not {quoted(value)}")
        with self._history.step():
            name = self._spelling(name)
            if self.get(name) == value:
                return
            if name == "Result":
                self._editor.set_result(value)
            elif name == "Position":
                raise ValueError("the Position tag is the game's start: give it as Game(start)")
            elif name == "Format":
                raise ValueError("the Format tag is the record's version, and is written on saving")
            else:
                self._editor.set_tags({**self._tree.tags, name: value})

    def __delitem__(self, name: str) -> None:
        with self._history.step():
            name, tags = self._spelling(name), self._tree.tags
            if name == "Result":
                self._editor.resume()
            elif name in tags:
                self._editor.set_tags({tag: value for tag, value in tags.items() if tag != name})
            else:
                raise KeyError(name)

    def clear(self) -> None:
        with self._history.step():
            self._editor.set_tags({})

    # Each of these reads and then writes, and another thread must not come between.
    def pop(self, key: str, *default: Any, **named: Any) -> Any:
        with self._history.held():
            return super().pop(key, *default, **named)

    def setdefault(self, key: str, default: Any = None) -> Any:
        with self._history.held():
            return super().setdefault(key, default)

    def items(self) -> ItemsView[str, str]:
        return self._all().items()

    def values(self) -> ValuesView[str]:
        return self._all().values()

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def __repr__(self) -> str:
        return repr(self._all())
