"""What the host can do with a room and with a lobby alike."""

from typing import Any, Self

from ..rules.errors import quoted
from .venue import Venue


class Hosting:
    _venue: Venue
    _box: Any = None

    @property
    def port(self) -> int:
        return self._venue.port

    @property
    def guests(self) -> list[str]:
        """The names of those who are connected now."""
        guests = self._venue.door.guests
        return self._venue.call(lambda: [g.shown_name for g in guests.values() if g.lines])

    @property
    def hints(self) -> bool:
        """Whether guests may use hints and analysis."""
        return self._venue.hints

    @hints.setter
    def hints(self, hints: bool) -> None:
        if not isinstance(hints, bool):
            raise TypeError(f"hints is True or False, not {quoted(hints)}")
        self._venue.call(lambda: self._venue.allow_hints(hints))

    def remove(self, guest: str) -> None:
        """Send a guest away, by name. Its link is replaced; others who came by it stay."""
        venue = self._venue
        venue.call(lambda: venue.remove(venue.door.find(guest)))

    def close(self) -> None:
        """Send everyone away and free the port. The games stay whole."""
        self._venue.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_raised: object) -> None:
        self.close()

    def _open(self, *, share: bool) -> None:
        self._venue.open()
        if share:
            print(self._venue.address.reach)

    def _make_box(self) -> Any:
        raise NotImplementedError

    def _shown_box(self) -> Any:
        if self._box is None or self._box.comm is None:
            self._box = self._make_box()
        return self._box

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return {**self._shown_box()._repr_mimebundle_(**options), "text/plain": repr(self)}

    def _describe(self, what: str) -> str:
        where = f"on port {self.port}" if self._venue.is_open else "closed"
        return f"<{type(self).__name__} {where}, {what}>"
