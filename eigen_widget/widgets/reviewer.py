"""Reviews the board's game in the background, and stores what it finds in the game."""

from typing import TYPE_CHECKING

from .worker import Job, activity_of

if TYPE_CHECKING:
    from .board import Board


class Reviewer:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self._job: Job | None = None
        self._serial = 0

    @property
    def activity(self) -> str | None:
        return activity_of(self._job)

    def switch(self, on: bool) -> None:
        """Start a review, or stop one and keep what it has done."""
        if not on:
            if self._job:
                self._job.cancel()
        elif not self.activity:
            if not self._board.game.root.children:
                raise ValueError("there is nothing to review yet: play or open a game first")
            self._serial = self._board._session.serial
            self._job = Job(self._board, "Reviewing", self._review)

    def sync(self) -> None:
        if self._serial != self._board._session.serial:
            self.cancel()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def _review(self, job: Job) -> None:
        from ..analysis import review

        def show_progress(done: int, total: int) -> None:
            with self._board._changing():
                job.activity = f"Reviewing: {done} of {total} turns"

        job.prepare_engine()
        game = self._board.game
        found = review(game, stop=job.stop, progress=False, on_turn=show_progress)
        with self._board._changing():
            if self._job is job:
                found.store(game)
