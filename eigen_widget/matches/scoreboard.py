"""Keeps the count of a plan's games as they come in, at nine bytes a game."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from ..players.turn_context import Log
from ..record.tree import WIN
from ..rules import Side
from . import ratings
from .plan import Plan
from .results import Forfeit, MatchResult, Standing, TournamentResult
from .stores import Games, Played, Store

_UNPLAYED = ord(ratings.UNPLAYED)
#: A game that is not to be played.
_VOID = ord(" ")


class Scoreboard:
    """The results of a plan's games so far, from which the final result is made."""

    def __init__(self, plan: Plan, store: Store) -> None:
        self._plan, self._store = plan, store
        #: A letter for each game: its outcome for the first player of its pairing.
        self._outcomes = bytearray([_UNPLAYED]) * plan.total
        for pairing in filter(plan.is_void, range(len(plan.pairings))):
            self._outcomes[pairing :: len(plan.pairings)] = bytes([_VOID]) * plan.games
        self.total = self._outcomes.count(_UNPLAYED)
        #: Each game's fingerprint, up to the last game that has come in.
        self._fingerprints = array("Q")
        self._forfeits: dict[int, tuple[str, str]] = {}
        self._logs = {name: Log() for name in plan.names}
        for name, program in plan.programs.items():
            self._logs[name].write(program.load_log)
        self._counts = dict.fromkeys(ratings.POINTS, 0)

    @property
    def done(self) -> int:
        return sum(self._counts.values())

    def lacks(self, place: int) -> bool:
        return self._outcomes[place] == _UNPLAYED

    def missing(self) -> Iterator[int]:
        return (place for place, letter in enumerate(self._outcomes) if letter == _UNPLAYED)

    def enter(self, played: Played) -> None:
        if not self.lacks(played.place):
            return
        dark, light = self._plan.seats(played.place)
        for seat, printed in zip((dark, light), played.logs, strict=True):
            if printed:
                entry = f"[Round {played.place + 1}]\n{printed.rstrip()}\n"
                self._logs[self._plan.names[seat]].write(entry)
        letter = ratings.UNFINISHED
        if played.result in WIN.values():
            winner, loser = (dark, light) if played.result == WIN[Side.DARK] else (light, dark)
            letter = ratings.WON if winner < loser else ratings.LOST
            if played.forfeit:
                self._forfeits[played.place] = self._plan.names[loser], played.forfeit
        self._fingerprints.extend([0] * (played.place + 1 - len(self._fingerprints)))
        self._fingerprints[played.place] = played.fingerprint
        self._outcomes[played.place] = ord(letter)
        self._counts[letter] += 1

    def tally(self) -> str:
        """How a match stands, for its progress bar."""
        if len(self._plan.pairings) > 1:
            return ""
        return f"{self._counts[ratings.WON]} won, {self._counts[ratings.LOST]} lost"

    def match(self, pairing: int = 0) -> MatchResult:
        plan = self._plan
        first, second = (plan.names[seat] for seat in plan.pairings[pairing])
        outcomes = self._outcomes[pairing :: len(plan.pairings)].decode().strip()
        games, forfeits = self._games(range(pairing, plan.total, len(plan.pairings)))
        logs = self._printed() if len(plan.pairings) == 1 else {}
        prints = self._fingerprints[pairing :: len(plan.pairings)]
        return MatchResult(
            first,
            second,
            outcomes,
            games,
            forfeits,
            plan.seed,
            plan.max_turns,
            fingerprints=prints,
            logs=logs,
            load_errors={n: why for n, why in plan.load_errors.items() if n in (first, second)},
        )

    def tournament(self) -> TournamentResult:
        from .bradley_terry import fit

        plan = self._plan
        matches = {seats: self.match(pairing) for pairing, seats in enumerate(plan.pairings)}
        fitted = fit(
            len(plan.names),
            {seats: match.outcomes for seats, match in matches.items()},
            {seats: match.fingerprints for seats, match in matches.items()},
        )
        standings = []
        for seat, (elo, margin) in enumerate(fitted):
            own = "".join(
                match.outcomes if seat == seats[0] else match.outcomes.translate(ratings.OTHER_SIDE)
                for seats, match in matches.items()
                if seat in seats
            )
            counts = map(own.count, (ratings.WON, ratings.LOST, ratings.UNFINISHED))
            rating = elo, elo - margin, elo + margin
            score = 0.0 if plan.names[seat] in plan.load_errors else ratings.score(own)
            standings.append(Standing(plan.names[seat], *rating, score, *counts))
        return TournamentResult(
            tuple(sorted(standings, key=lambda standing: -round(standing.elo, 6))),
            {(match.first, match.second): match for match in matches.values()},
            *self._games(range(plan.total)),
            logs=self._printed(),
            load_errors=plan.load_errors,
        )

    def _printed(self) -> dict[str, str]:
        return {name: text for name, log in self._logs.items() if (text := str(log))}

    def _games(self, planned: range) -> tuple[Games, tuple[Forfeit, ...]]:
        places: Sequence[int] = planned
        if self.done < self._plan.total:
            places = array("q", (p for p in planned if self._outcomes[p] not in (_UNPLAYED, _VOID)))
        forfeits = tuple(
            Forfeit(bisect_left(places, place), *forfeit)
            for place, forfeit in sorted(self._forfeits.items())
            if place in planned and self._outcomes[place] != _UNPLAYED
        )
        return Games(self._store, places), forfeits
