"""Reviews the game in the background, and stores what it finds in the game."""

from threading import Event
from typing import Any

from .._shared import SENTENCES
from .commands import Command, SwitchReview
from .context import Context
from .jobs import Job, activity_of
from .requests import CommandEnvelope


class StoreReview(Command, frozen=True):
    review: Any


class Reviewer:
    """The part of a session that reviews its game in the background."""

    def __init__(self, context: Context) -> None:
        self._context, self._cursor = context, context.cursor
        self._job: Job | None = None
        self._game_key = ""
        #: Ends the search but not the job, which still has what it found to store.
        self._enough = Event()

    @property
    def activity(self) -> str | None:
        return activity_of(self._job)

    def handle(self, envelope: CommandEnvelope) -> bool:
        match envelope.command:
            case SwitchReview(False):
                self._enough.set()
            case SwitchReview(True):
                if not self.activity:
                    self._start()
            case StoreReview(review):
                with self._context.undo_stack.editing():
                    review.store(self._cursor.game)
            case _:
                return False
        return True

    def sync(self) -> None:
        if self._game_key != self._cursor.key:
            self.cancel()

    def cancel(self) -> None:
        self._enough.set()
        if self._job:
            self._job.cancel()
        self._job = None

    def _start(self) -> None:
        game, enough = self._cursor.game.copy(), Event()
        if not game.root.children:
            raise ValueError(SENTENCES["nothingToReview"])

        def work(job: Job) -> StoreReview | None:
            from .. import engine
            from ..analysis import review

            def show_progress(done: int, total: int) -> None:
                job.say(f"Reviewing: {done} of {total} turns")

            try:
                return StoreReview(review(game, stop=enough, progress=False, on_turn=show_progress))
            except engine.CancelledError:
                return None

        self._game_key, self._enough = self._cursor.key, enough
        self._job = self._context.start("Reviewing", work)
