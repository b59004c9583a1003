"""A finished game, where games are kept, and the sequence that reads them back."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from itertools import groupby
from typing import NamedTuple, Protocol, overload

from ..record import Game, loads

#: The tag that says which players a game in a match's file is by: see `resuming.py`.
PLAYERS_TAG = "PlayerDigests"


class Played(NamedTuple):
    """A finished game: its place in the plan, its result, why it was forfeited, and its record."""

    place: int
    result: str
    forfeit: str
    record: str
    fingerprint: int
    #: What each side printed, if it ran in a process of its own.
    logs: tuple[str, str] = ("", "")
    #: The value of its `PLAYERS_TAG`, if it has one.
    players: str = ""

    @staticmethod
    def of(place: int, game: Game, logs: tuple[str, str] = ("", "")) -> "Played":
        forfeit, players = (game.tags.get(name, "") for name in ("Forfeit", PLAYERS_TAG))
        return Played(
            place, game.result, forfeit, game.dumps(), fingerprint_of(game), logs, players
        )


def fingerprint_of(game: Game) -> int:
    actions = (str(action) for turn in game.turns for action in turn)
    return fingerprint(game.tags, actions, game.result)


def fingerprint(tags: Mapping[str, str], actions: Iterable[str], result: str) -> int:
    """A number that is equal for games that are, whoever played them. Peg order does not count.

    Two programs that fail at the same point have not played the same game, so a forfeit has names.
    """
    names = ("Position", "Dark", "Light") if "Forfeit" in tags else ("Position",)
    start = [tags.get(name, "") for name in names]
    runs = groupby(actions, key=lambda action: ":" in action)
    words = (word for are_pegs, run in runs for word in (sorted(run) if are_pegs else run))
    text = " ".join((*start, *words, result))
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


class Store(Protocol):
    """A place where finished games are kept, by their index in the plan."""

    def add(self, played: Played) -> None: ...

    def game(self, place: int) -> Game: ...


class MemoryStore:
    """A store that keeps each game as its text, which takes far less memory than a `Game`."""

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
        return len(self) == len(other) and all(map(_is_same_game, self, other))

    def __repr__(self) -> str:
        return f"<{len(self):,} game{'' if len(self) == 1 else 's'}>"


def _is_same_game(ours: Game, other: object) -> bool:
    """A match is the same whether or not it was kept in a file, which adds a tag."""
    if not isinstance(other, Game) or ours.tags.get(PLAYERS_TAG) == other.tags.get(PLAYERS_TAG):
        return ours == other
    copies = loads(ours.dumps()), loads(other.dumps())
    for copy in copies:
        copy.tags.pop(PLAYERS_TAG, None)
    return copies[0] == copies[1]
