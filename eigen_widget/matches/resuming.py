"""Decides which games in a match's file are those of the players at hand.

Each game's `PlayerDigests` tag has a version, 1, and the identities of dark and light. A game by
other identities is played again, and counts only if it comes out the same.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..migrations.matches import warn_of_games_without_digests
from ..players.identity import identify
from ..players.resolve import Player
from ..players.simple import BuiltinPlayer
from .plan import Plan
from .stores import Played


class ChangedPlayerError(ValueError):
    """A file's games were played by another player of the same name."""


class _KnownIdentities(NamedTuple):
    """Identities in a file that are a player's own, and the others' games that it has repeated."""

    own: set[str]
    #: The fingerprints of the games that it has repeated.
    repeated: set[int]


#: By file, name and what the player was when its match ended. A player that counts its calls or
#: fills a table has changed by then, and is still the one that played.
_known_at_the_end: dict[tuple[Path, str, str], _KnownIdentities] = {}


class Resumption:
    """One run's check of its file against its players, as they were given."""

    def __init__(self, path: Path, plan: Plan, players: Sequence[Player]) -> None:
        self._path, self._plan, self._players = path, plan, players
        self._now = [identify(player) for player in players]
        self._known = [
            _known_at_the_end.get((path, name, str(now)), _KnownIdentities(set(), set()))
            for name, now in zip(plan.names, self._now, strict=True)
        ]
        self._last_played = path.stat().st_mtime_ns if path.exists() else 0
        self._found: dict[int, str] = {}
        #: The games to play again, by their index in the plan, each with the players whose
        #: identities differ.
        self.doubted: dict[int, tuple[Played, list[int]]] = {}

    def trusted(self, stored: Iterable[Played]) -> Iterable[Played]:
        """The games that need no second look. The others go to `doubted`."""
        unmarked = 0
        for played in stored:
            if not played.players:
                unmarked += 1
            elif differing := self._differing(played):
                self.doubted.setdefault(played.place, (played, differing))
                continue
            yield played
        if unmarked and not all(isinstance(player, BuiltinPlayer) for player in self._players):
            warn_of_games_without_digests(self._path, unmarked)

    def _differing(self, played: Played) -> list[int]:
        version, *marks = played.players.split(" ")
        if version != "1" or len(marks) != 2:
            marks = ["", ""]
        differing = []
        for seat, mark in zip(self._plan.seats(played.place), marks, strict=True):
            known = self._known[seat]
            if mark in known.own or self._now[seat].is_still(mark, self._last_played):
                self._found.setdefault(seat, mark)
            elif played.fingerprint not in known.repeated:
                differing.append(seat)
        return differing

    @property
    def identities(self) -> tuple[str, ...]:
        """For new games. A player that the file knows goes on under the identity that it has."""
        return tuple(self._found.get(seat, str(now)) for seat, now in enumerate(self._now))

    def confirm(self, again: Played) -> None:
        """Refuse the file unless a doubted game came out as it is stored."""
        stored, differing = self.doubted[again.place]
        if (again.fingerprint, again.forfeit) != (stored.fingerprint, stored.forfeit):
            names = " and ".join(self._plan.names[seat] for seat in differing)
            raise ChangedPlayerError(
                f"{self._path} is not the file of this match, so it was left as it is. The code or "
                f"settings of {names} have changed since its games were played, and round "
                f"{again.place + 1} now goes another way. Give another path, or delete the file."
            )
        for seat in differing:
            self._known[seat].repeated.add(stored.fingerprint)

    def remember(self) -> None:
        """Call this when play has ended, however it did."""
        for seat, mark in enumerate(self.identities):
            self._known[seat].own.add(mark)
            key = self._path, self._plan.names[seat], str(identify(self._players[seat]))
            _known_at_the_end[key] = self._known[seat]
