"""Reads version 1 of a room's `.seats.json` file."""

from typing import Any

import msgspec

from ..rules import Side


class _Guest(msgspec.Struct):
    """Version 1 had a guest for each browser, and knew a game by its place in the file."""

    number: int
    secret: str
    link: str
    name: str
    game: int | None
    side: Side | None


class _Seating(msgspec.Struct):
    version: int
    port: int
    tokens: dict[str, str]
    retired: dict[str, str]
    kinds: dict[str, str]
    guests: list[_Guest]


def key_by_place(index: int) -> str:
    """The key of a game whose record has no id."""
    return f"#{index}"


def from_version_1(data: bytes) -> dict[str, Any]:
    """The fields of today's `Seating`. The browsers that shared a seat become one guest."""
    old = msgspec.json.decode(data, type=_Seating)
    guests: list[dict[str, Any]] = []
    games: dict[str, dict[str, dict[Side, int]]] = {}
    for guest in old.guests:
        is_on_a_seat = old.kinds.get(guest.link) == "guest"
        if holder := next((g for g in guests if is_on_a_seat and g["link"] == guest.link), None):
            holder["secrets"].append(guest.secret)
            holder["name"] = guest.name or holder["name"]
            continue
        key = None if guest.game is None else key_by_place(guest.game)
        same = {"number": guest.number, "link": guest.link, "name": guest.name}
        guests.append({**same, "secrets": [guest.secret], "game": key, "has_played": True})
        if key and guest.side:
            games.setdefault(key, {"players": {}})["players"][guest.side] = guest.number
    return {**msgspec.structs.asdict(old), "guests": guests, "games": games}
