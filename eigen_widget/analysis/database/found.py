"""The games that a search found, each read when it is asked for."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, overload

from ..._wording import counted
from ...record import Game, Place, Study, Tree
from ...rules import Position
from ..result import Result

MAX_CHAPTERS = 200


class FoundGame(Game):
    """A game from a database. A board opens it at the place found, and edits are not saved."""

    #: Where it matched: its start, if the search was only by tags.
    place: Place
    #: The file and line that it came from, if it came from a file.
    path: str | None
    line: int | None


class StoredGame(NamedTuple):
    """A game as the index gives it back, with the file and line that it came from."""

    tree: Tree
    path: str | None
    line: int | None


def positions_of(tree: Tree) -> Iterator[Position]:
    """The start, and the position after each action of the main line."""
    yield (position := tree.root.position)
    for entry in tree.main[1:]:
        for action in entry.turn.actions[:-1]:
            yield (position := position.play(action))
        yield (position := entry.position)


class Found(Result, Sequence[FoundGame]):
    """The games that a search of a database found, in the order of their files."""

    COLUMNS = ("dark", "light", "result", "turns", "found_at", "path", "line")

    def __init__(
        self,
        fetch: Callable[[int], StoredGame],
        games: Sequence[int],
        steps: Sequence[int],
        source: str,
        interrupted: bool = False,
    ) -> None:
        self._fetch, self._games, self._steps = fetch, games, steps
        #: The name of the database.
        self.source = source
        #: Whether Ctrl-C cut the search short.
        self.interrupted = interrupted

    def __len__(self) -> int:
        return len(self._games)

    @overload
    def __getitem__(self, index: int) -> FoundGame: ...
    @overload
    def __getitem__(self, index: slice) -> "Found": ...
    def __getitem__(self, index: int | slice) -> "FoundGame | Found":
        if isinstance(index, slice):
            games, steps = self._games[index], self._steps[index]
            return Found(self._fetch, games, steps, self.source, self.interrupted)
        if not -len(self) <= index < len(self):
            raise IndexError(f"{counted(len(self), 'game')} found, so none has the index {index}")
        tree, path, line = self._fetch(self._games[index])
        game, steps_left = FoundGame.from_tree(tree), self._steps[index]
        for entry in tree.main:
            if steps_left <= len(entry.turn):
                break
            steps_left -= len(entry.turn)
        game.place, game.path, game.line = Place(game.node_of(entry), steps_left), path, line
        return game

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def study(self, most: int = MAX_CHAPTERS) -> Study:
        """The first games as chapters, each opening at the place found."""
        if not self:
            raise ValueError("no game was found, so there is none to open")
        shown = counted(len(self), "game")
        shown = f"The first {most:,} of {shown}" if len(self) > most else shown
        return Study(self[:most], title=f"{shown} found in {self.source}")

    def _records(self) -> list[tuple[Any, ...]]:
        return [
            (
                *map(game.tags.get, ("Dark", "Light", "Result")),
                *(game.end.ply, game.place.node.ply, game.path, game.line),
            )
            for game in self
        ]

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'game')} found in {self.source}>"
