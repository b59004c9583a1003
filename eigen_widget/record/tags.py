"""A game's tags."""

import re
from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING

from ..rules import Position
from ..rules.errors import quoted

if TYPE_CHECKING:
    from .game import Game

TAG_NAME = re.compile(r"\w[\w-]{0,99}")
_USUAL = ("Event", "Site", "Date", "Round", "Dark", "Light", "Title", "Annotator", "Termination")
_SPELLING = {name.lower(): name for name in (*_USUAL, "Result", "Position", "Format")}


def usual_spelling(name: str) -> str | None:
    return _SPELLING.get(name.lower())


class Tags(MutableMapping[str, str]):
    """Text by name, in any letter case. `Result` and `Position` follow the game itself."""

    def __init__(self, game: "Game") -> None:
        self._game = game

    def _all(self) -> dict[str, str]:
        tags = {**self._game._tags, "Result": self._game.result}
        if self._game.start != Position():
            tags["Position"] = str(self._game.start)
        return tags

    def _spelling(self, name: str) -> str:
        if not isinstance(name, str):
            return name
        lower = name.lower()
        known = (tag for tag in self._game._tags if tag.lower() == lower)
        return usual_spelling(name) or next(known, name)

    def __getitem__(self, name: str) -> str:
        return self._all()[self._spelling(name)]

    def __setitem__(self, name: str, value: str) -> None:
        if not isinstance(name, str) or not TAG_NAME.fullmatch(name):
            raise ValueError(f"{quoted(name)} is not a tag name: use one word, up to 100 letters")
        if not isinstance(value, str):
            raise TypeError(f"the value of the tag {name} is text, not {quoted(value)}")
        name = self._spelling(name)
        if self.get(name) == value:
            return
        if name == "Result":
            self._game.result = value
        elif name == "Position":
            raise ValueError("the Position tag is the game's start: give it as Game(start)")
        elif name == "Format":
            raise ValueError("the Format tag is the record's version, and is written on saving")
        else:
            self._store({**self._game._tags, name: value})

    def __delitem__(self, name: str) -> None:
        name = self._spelling(name)
        if name == "Result":
            self._game.resume()
        elif name in self._game._tags:
            self._store({tag: value for tag, value in self._game._tags.items() if tag != name})
        else:
            raise KeyError(name)

    def clear(self) -> None:
        self._store({})

    def _store(self, tags: dict[str, str]) -> None:
        with self._game._journal.edit():
            self._game._journal.set(self._game, "_tags", tags)

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def __repr__(self) -> str:
        return repr(self._all())
