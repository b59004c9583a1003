"""Who a record says played each side. `js/src/session/names.ts` is its twin."""

import re

from ..record import Game
from ..rules import Side
from .settings import Settings

_LEVEL = re.compile(r"Level \d")


def _names(game: Game, side: Side) -> list[str]:
    return [name for name in game.tree.tags.get(side.title(), "").split(", ") if name]


def credit(game: Game, side: Side, player: str) -> None:
    """Add a level to those that have played a side."""
    if _LEVEL.fullmatch(player) and player not in (names := _names(game, side)):
        game.tags[side.title()] = ", ".join([*names, player])


def with_people_of(last: Game, game: Game, settings: Settings) -> Game:
    """A new game with the last one's people. One person keeps their name on either side."""
    people = {
        side: ", ".join(name for name in _names(last, side) if not _LEVEL.fullmatch(name))
        for side in Side
    }
    tags = {}
    for side in Side:
        has_changed_sides = settings.is_computer(side.opponent) and not people[side]
        name = people[side.opponent if has_changed_sides else side]
        if name and not settings.is_computer(side):
            tags[side.title()] = name
    game.tree.tags = tags
    return game
