"""Makes a game of whatever stands for one."""

import os
import re
from typing import Protocol, TypeAlias

from ..rules import PositionLike
from .game import Game, Place
from .loading import is_file_name, load, loads

# Text that only starts or only ends like a position counts as one, so that a mistyped position gets
# a position's error.
_STARTS_LIKE_A_POSITION = re.compile(r"\W*[a-z]\d+ ?:", re.IGNORECASE)
_ENDS_LIKE_A_POSITION = re.compile(r"/\s*[a-z]+\s+[a-z]+[12]?\W*\Z", re.IGNORECASE)


class _HasGame(Protocol):
    """Anything that has a game, such as a board or a chapter."""

    @property
    def game(self) -> Game: ...


GameLike: TypeAlias = Game | _HasGame | PositionLike | os.PathLike[str]


def as_game(source: GameLike) -> Game:
    """A game from itself, a board, a record's file or text, or a position to start at."""
    if isinstance(source, os.PathLike | str):
        return load(source) if names_a_file(source) else game_from_text(str(source))
    game = getattr(source, "game", source)
    return game if isinstance(game, Game) else Game(source)  # type: ignore[arg-type]


def place_named(source: object) -> Place | None:
    """The place that a turn, a chapter or a found game points to. A plain game points to none."""
    place = source if isinstance(source, Place) else getattr(source, "place", None)
    return place if isinstance(place, Place) else None


def names_a_file(source: os.PathLike[str] | str) -> bool:
    # Unlike pathlib, isfile answers False for text that is too long to be a path.
    return not isinstance(source, str) or is_file_name(source) or os.path.isfile(source)  # noqa: PTH113


def game_from_text(text: str) -> Game:
    """A game from a record, or from a position to start at. It never opens a file."""
    return Game(text) if is_position_text(text) else loads(text)


def is_position_text(text: str) -> bool:
    return "[" not in text and bool(
        _STARTS_LIKE_A_POSITION.match(text[:200]) or _ENDS_LIKE_A_POSITION.search(text[-200:])
    )
