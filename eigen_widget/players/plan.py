"""The games of a match or a tournament, and how any one of them is played.

A game depends only on the plan and on its own index, so it is the same wherever it is played.
"""

import random
import zlib
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from ..record import Game, Node
from ..record.game import UNFINISHED, WIN
from ..rules import Position, Side
from .resolve import Player, PlayerError, ask
from .seeding import seeded_globals
from .simple import BuiltinPlayer, random_player

_MOST_OPENING_TRIES = 100


class Played(NamedTuple):
    """A finished game: its place in the plan, its result, why it was forfeited, and its record."""

    place: int
    result: str
    forfeit: str
    record: str


@dataclass(frozen=True)
class Plan:
    """Everyone plays everyone. Pairings take turns, so that a part of the plan is balanced."""

    players: tuple[Player, ...]
    names: tuple[str, ...]
    #: For each pairing.
    games: int
    seed: int
    #: A number of random turns, or the positions to start from.
    openings: int | tuple[Position, ...]
    max_turns: int
    seed_globals: bool

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.players)), 2))

    @property
    def total(self) -> int:
        return self.games * len(self.pairings)

    @cached_property
    def event(self) -> str:
        """All that decides the games but their number, so that a match can be lengthened."""
        if isinstance(self.openings, int):
            openings = f"{self.openings} random turns first"
        else:
            digest = zlib.crc32("\n".join(map(str, self.openings)).encode())
            openings = f"{len(self.openings)} openings ({digest:08x})"
        rules = f"seed {self.seed}, {openings}, at most {self.max_turns} turns"
        return f"{' v '.join(self.names)}; {rules}"

    def seats(self, place: int) -> tuple[int, int]:
        """Who has dark and who has light. A pairing's first player has dark in its even games."""
        number, pairing = divmod(place, len(self.pairings))
        first, second = self.pairings[pairing]
        return (second, first) if number % 2 else (first, second)

    def play(self, place: int) -> Played:
        number = place // len(self.pairings)
        seats = dict(zip(Side, self.seats(place), strict=True))
        players = {side: self.players[seat] for side, seat in seats.items()}
        # Pairings share their openings, but no other random choice.
        rngs = {side: random.Random(f"{self.seed} game {place} {side}") for side in Side}
        uses_globals = self.seed_globals and not all(
            isinstance(player, BuiltinPlayer) for player in players.values()
        )
        node, forfeit = self._opening(number // 2), ""
        with seeded_globals(f"{self.seed} game {place}") if uses_globals else nullcontext():
            while not node.position.winner and node.ply < self.max_turns:
                position = node.position
                try:
                    turn = ask(players[position.side], position, rng=rngs[position.side])
                except PlayerError as error:
                    forfeit = " ".join(str(error).split())
                    break
                node = node._attach(turn, position.play(turn))
        game = node.game
        game._tags = {"Event": self.event, "Round": str(place + 1)}
        game._tags |= {side.title(): self.names[seat] for side, seat in seats.items()}
        if forfeit:
            game._declared = WIN[node.position.side.opponent]
            game._tags |= {"Termination": "forfeit", "Forfeit": forfeit}
            node.comment = f"{node.position.side.title()} forfeits: {forfeit}"
        elif game.result == UNFINISHED:
            game._tags["Termination"] = "turn limit"
        return Played(place, game.result, forfeit, game.dumps())

    def _opening(self, pair: int) -> Node:
        """The end of a new game that holds the opening of a pair of games."""
        if not isinstance(self.openings, int):
            return Game(self.openings[pair % len(self.openings)]).root
        rng = random.Random(f"{self.seed} opening {pair}")
        for _ in range(_MOST_OPENING_TRIES):
            node = Game().root
            while node.ply < self.openings and not node.position.winner:
                turn = random_player(node.position, rng=rng)
                node = node._attach(turn, node.position.play(turn))
            if not node.position.winner:
                return node
        raise ValueError(f"random play ends the game within {self.openings} turns: use fewer")
