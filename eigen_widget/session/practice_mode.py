"""Lets a board practise the mistakes of its game, and then come back to it as it was."""

from typing import NamedTuple

from ..record import Game
from ..rules import Side
from . import commands as c
from .context import HUMAN, Context, Settings
from .policy import Policy
from .requests import CommandEnvelope, ReplaceGame


class _Left(NamedTuple):
    """How the board was set before the practice began."""

    policy: Policy
    settings: Settings
    paused: bool


class PracticeMode:
    """The switch between a game and the practice of its mistakes. It holds the session's policy."""

    def __init__(self, context: Context, policy: Policy) -> None:
        self._context, self._cursor = context, context.cursor
        self._left: _Left | None = None
        self._follow(policy)

    def handle(self, envelope: CommandEnvelope) -> bool:
        match envelope.command:
            case c.Practise(side):
                self._come_back()
                if side:
                    self._practise(side)
                return True
            case ReplaceGame():
                self._come_back()
            case c.Go() if envelope.place.node.game is not self._cursor.game:
                self._come_back()
        return False

    def _practise(self, side: str) -> None:
        from .practice import Mistakes

        context, mistakes = self._context, Mistakes.stored_in(self._cursor.game, side)
        self._left = _Left(self.policy, context.settings, context.paused)
        self._context.undo_stack.suspend(Game(mistakes.start))
        flipped = mistakes.start.side is Side.LIGHT
        context.configure(dark=HUMAN, light=HUMAN, analysis=False, layer=None, flipped=flipped)
        self._follow(mistakes)

    def _come_back(self) -> None:
        if left := self._left:
            self.policy.cancel()
            self._context.undo_stack.resume()
            self._context.settings, self._context.paused = left.settings, left.paused
            self._left = None
            self._follow(left.policy)

    def _follow(self, policy: Policy) -> None:
        self.policy = policy
        policy.attach(self._context)
