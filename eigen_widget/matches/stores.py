"""A finished game, where games are kept, and the sequence that reads them back."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from itertools import groupby
from typing import NamedTuple, Protocol, overload

from ..record import Game, loads


class Played(NamedTuple):
    """A finished game: its place in the plan, its result, why it was forfeited, and its record."""

    place: int
    result: str
    forfeit: str
    record: str
    fingerprint: int
    #: What each side printed, if it ran in a process of its own.
    logs: tuple[str, str] = ("", "")

    @staticmethod
    def of(place: int, game: Game, logs: tuple[str, str] = ("", "")) -> "Played":
        actions = (str(action) for turn in game.turns for action in turn)
        same_as = fingerprint(game.tags, actions, game.result)
        return Played(place, game.result, game.tags.get("Forfeit", ""), game.dumps(), same_as, logs)


def fingerprint(tags: Mapping[str, str], actions: Iterable[str], result: str) -> int:
    """A number that is equal for games that are, whoever played them. Peg order does not count.

    Two programs that fail at the same point have not played the same game, so a forfeit has names.
    """
    start = [tags.get(name, "") for name in ("Position", *("Dark", "Light") * ("Forfeit" in tags))]
    runs = groupby(actions, key=lambda action: ":" in action)
    words = (word for are_pegs, run in runs for word in (sorted(run) if are_pegs else run))
    text = " ".join((*start, *words, result))
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


class Store(Protocol):
    def add(self, played: Played) -> None: ...

    def game(self, place: int) -> Game: ...


class MemoryStore:
    """Records take far less room than games, so each becomes one only when it is asked for."""

    def __init__(self) -> None:
        self._games: dict[int, str | Game] = {}

    def add(self, played: Played) -> None:
        self._games[played.place] = played.record

    def game(self, place: int) -> Game:
        game = self._games[place]
        if isinstance(game, str):
            game = self._games[place] = loads(game)
        return game


class Games(Sequence[Game]):
    """Games in the order of their rounds, each read when it is asked for."""

    def __init__(self, store: Store, places: Sequence[int]) -> None:
        self._store, self._places = store, places

    @property
    def store(self) -> Store:
        return self._store

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> "Games": ...
    def __getitem__(self, index: int | slice) -> "Game | Games":
        if isinstance(index, slice):
            return Games(self._store, self._places[index])
        if not -len(self) <= index < len(self):
            raise IndexError(f"there are {len(self)} games, so none has the index {index}")
        return self._store.game(self._places[index])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        return f"<{len(self):,} game{'' if len(self) == 1 else 's'}>"
