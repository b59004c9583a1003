"""Decides when each guest is told the news, so that no player waits for an audience."""

from collections.abc import Callable, Iterable
from itertools import islice

from .guests import Guest
from .hosted import HostedGame
from .server import Server

#: Who is present and how a vote stands change often, and need not be told at once.
_SECONDS_BETWEEN_ROUNDS = 0.2
_GUESTS_TOLD_AT_ONCE = 6


class Broadcaster:
    """The queue of guests who have news due. It runs on the server's thread.

    `tell` sends one guest what it lacks, and `after_round` is called when a round has gone out.
    """

    def __init__(
        self, server: Server, tell: Callable[[Guest], None], after_round: Callable[[], None]
    ) -> None:
        self.is_open = False
        self._server, self._tell, self._after_round = server, tell, after_round
        self._is_round_due = False
        #: The games that the next round must look at.
        self._changed: set[HostedGame] = set()
        self._untold: dict[Guest, None] = {}
        self._counting_down: set[HostedGame] = set()

    def note_change(self, game: HostedGame | None = None) -> None:
        """Have a round of news made soon."""
        if game:
            self._changed.add(game)
        if not self._is_round_due and self.is_open:
            self._is_round_due = True
            self._server.loop.call_later(_SECONDS_BETWEEN_ROUNDS, self._make_round)

    def tell_soon(self, guests: Iterable[Guest]) -> None:
        """A few are told in each pass of the event loop."""
        if not self.is_open:
            return
        if not self._untold:
            self._server.loop.call_soon(self._tell_some)
        self._untold |= dict.fromkeys(guests)

    def _tell_some(self) -> None:
        for guest in list(islice(self._untold, _GUESTS_TOLD_AT_ONCE)):
            del self._untold[guest]
            self._tell(guest)
        if self._untold:
            self._server.loop.call_soon(self._tell_some)

    def _make_round(self) -> None:
        self._is_round_due = False
        if not self.is_open:
            return
        changed, self._changed = self._changed, set()
        for game in changed:
            self.tell_soon(game.guests if game.count_votes() else game.players.values())
            game.show_voters()
            self._count_down(game)
        self._after_round()

    def _count_down(self, game: HostedGame) -> None:
        """A player who waits for an opponent is told the time each second."""

        def tick() -> None:
            self._counting_down.remove(game)
            self.tell_soon(game.players.values())
            self._count_down(game)

        is_waiting = any(g.connections and game.seconds_to_claim(g) for g in game.players.values())
        if is_waiting and game not in self._counting_down:
            self._counting_down.add(game)
            self._server.loop.call_later(1, tick)
