"""A board on which to play one's mistakes again."""

from collections.abc import Iterable
from typing import Any

from ..analysis import Review
from ..analysis.practice import Exercise, exercises
from ..session.practice import Mistakes
from .tasks import TaskBoard


class Practice(TaskBoard):
    """Find a better turn than each mistake of some reviews. Any turn near the best is accepted.

    `side` is "dark", "light", a player's name, or None for both. `title` names the set in its page.
    """

    def __init__(
        self,
        reviews: Review | Iterable[Review],
        side: str | None = None,
        *,
        title: str = "",
        **traits: Any,
    ) -> None:
        self._mistakes = Mistakes(exercises(reviews, side))
        super().__init__(self._mistakes, title, **traits)

    @property
    def exercises(self) -> list[Exercise]:
        return list(self._mistakes.exercises)

    @property
    def exercise(self) -> Exercise:
        """The one on the board."""
        return self._mistakes.exercise

    @property
    def explanation(self) -> str:
        """What was said of the last try."""
        attempt = self._mistakes.attempt
        return attempt.text if attempt else ""
