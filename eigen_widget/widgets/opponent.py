"""Plays the sides that are not human."""

from typing import TYPE_CHECKING, Any

from ..record.node import Place
from ..render.tree_data import Data
from ..rules import Action, Position, Side
from .session import position_at
from .worker import Job, activity_of

if TYPE_CHECKING:
    from .board import Board

HUMAN = "human"


def is_human(player: object) -> bool:
    return isinstance(player, str) and player == HUMAN


class Opponent:
    """Starts a search when a computer is to act, and drops it when the game goes another way."""

    def __init__(self, board: "Board") -> None:
        self._board = board
        self._job: Job | None = None
        #: The place and position that the job is to play from.
        self._task: tuple[Place, Position] | None = None
        self.paused = False

    @property
    def activity(self) -> str | None:
        return activity_of(self._job)

    def plays(self, side: Side) -> bool:
        return not is_human(getattr(self._board, side))

    def is_due(self) -> bool:
        """Whether the game waits for a computer."""
        session = self._board._session
        position = position_at(session.live)
        ended = session.game.result != "*" and session.live == session.game.end._place()
        return not position.winner and not ended and self.plays(position.side)

    def sync(self) -> None:
        if self._job and self._job.error:
            self.cancel()
            self.paused = True
        task = self._current_task() if self.is_due() and not self.paused else None
        if task != self._task:
            self.cancel()
            if task:
                self._task, self._job = task, self._start(task[1])

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._task = None

    def resume(self) -> None:
        self.cancel()
        self.paused = False

    def data(self) -> Data:
        live = self._board._session.live
        return {
            "players": {side: _player_data(getattr(self._board, side)) for side in Side},
            "live": [live.node._id, live.step],
            "thinking": self.activity,
            "paused": self.paused and self.is_due(),
        }

    def _current_task(self) -> tuple[Place, Position]:
        live = self._board._session.live
        return live, position_at(live)

    def _start(self, position: Position) -> Job:
        player = getattr(self._board, position.side)

        def work(job: Job) -> None:
            from ..players.levels import Engine, Level
            from ..players.resolve import as_player, ask

            resolved = as_player(player)
            if isinstance(resolved, Engine | Level):
                job.prepare_engine()
            turn = ask(resolved, position, stop=job.stop)
            for count, action in enumerate(turn, 1):
                self._play_after_a_pause(job, action, is_last=count == len(turn))

        return Job(self._board, "Thinking", work)

    def _play_after_a_pause(self, job: Job, action: Action, is_last: bool = False) -> None:
        """The move and each peg come apart, so that a person can follow."""
        session = self._board._session
        job.stop.wait(self._board.pace)
        with job.changing():
            job.activity = "Playing"
            session.play(action, session.live, follow=session.place == session.live)
            self._task = self._current_task()
            if is_last:
                self.cancel()


def _player_data(player: Any) -> Data:
    if is_human(player):
        return {"choice": HUMAN, "name": None}
    from ..players.resolve import player_name

    return {"choice": player if type(player) is int else "other", "name": player_name(player)}
