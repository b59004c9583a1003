"""Judges an answer to a puzzle by proof, so that every turn that wins in time is accepted."""

import threading
from dataclasses import dataclass
from enum import StrEnum

from .. import engine
from .._shared import SHARED
from .._wording import counted
from ..engine import Solution, Status
from ..engine.limits import check_count
from ..engine.solving import MAX_TURNS
from ..record.editing import split_turns
from ..rules import (
    Ending,
    IllegalActionError,
    Move,
    Playable,
    Position,
    PositionLike,
    Turn,
    as_position,
)
from .result import is_mid_turn

#: The solver's replies are sound but arbitrary, so a short search proposes a natural one first.
_REPLY_NODES: int = SHARED["judge"]["replyNodes"]
#: For proofs that only make an explanation better.
_ASIDE_SECONDS: float = SHARED["judge"]["explanationSeconds"]


class VerdictStatus(StrEnum):
    """The kind of verdict. `CORRECT` is a right turn that leaves more of the puzzle to play."""

    SOLVED = "solved"
    CORRECT = "correct"
    WRONG = "wrong"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Verdict:
    """A try's judgement. `reply` is the longest defence to a right try, or refutes a wrong one.

    A solved puzzle has a reply only where every move left to the opponent loses at once.
    """

    status: VerdictStatus
    reply: Turn | None
    explanation: str

    def __repr__(self) -> str:
        return f"<Verdict {self.status}: {self.explanation}>"


def judge(
    position: PositionLike,
    turn: Playable,
    turns_left: int,
    *,
    seconds: float = 10.0,
    stop: threading.Event | None = None,
) -> Verdict:
    """Judge the rest of a turn, for a side that must win within `turns_left`, this one included."""
    position = as_position(position)
    turns_left = check_count("turns_left", turns_left, MAX_TURNS)
    played = split_turns(position, turn)
    if len(played) != 1 or is_mid_turn(played[0][1]):
        raise IllegalActionError("an answer is one whole turn: a move, and then its pegs")
    try:
        verdict = _TriedTurn(position, *played[0], turns_left - 1, seconds, stop).verdict()
    except engine.CancelledError:
        return _STOPPED
    # A search that was cut short may have chosen the wrong reply or the wrong words.
    return _STOPPED if stop and stop.is_set() and not played[0][1].winner else verdict


def hint(
    position: PositionLike,
    turns_left: int,
    *,
    seconds: float = 10.0,
    stop: threading.Event | None = None,
) -> Turn | None:
    """The rest of a turn that wins within `turns_left`, or None if none is found.

    Ctrl-C is raised, since None would say that there is no win.
    """
    try:
        line = _solve(position, turns_left, seconds, stop).line
    except engine.CancelledError:
        return None
    return line[0] if line else None


def _solve(
    position: PositionLike, turns: int, seconds: float, stop: threading.Event | None
) -> Solution:
    solution = engine.solve(position, turns, seconds, stop=stop)
    if solution.interrupted:
        raise KeyboardInterrupt
    return solution


_STOPPED = Verdict(VerdictStatus.UNKNOWN, None, "The solver was stopped before it could tell.")
_UNKNOWN = Verdict(VerdictStatus.UNKNOWN, None, "The solver ran out of time before it could tell.")


@dataclass
class _TriedTurn:
    """A turn that was tried in a puzzle, with the limits for judging it."""

    before: Position
    turn: Turn
    after: Position
    #: The turns that are left after this one.
    left: int
    seconds: float
    stop: threading.Event | None

    def verdict(self) -> Verdict:
        side, foe = self.before.side, self.before.side.opponent
        if self.after.winner is side:
            return Verdict(VerdictStatus.SOLVED, None, f"Solved: {_how_won(self.after)}.")
        if self.after.winner:
            return Verdict(VerdictStatus.WRONG, None, f"That loses: {_how_won(self.after)}.")
        if not self.left:
            return self._wrong(self._natural_reply())
        defence = engine.defend(self.after, self.left, self.seconds, stop=self.stop)
        if defence.status is Status.UNKNOWN or defence.turn is None:
            return _UNKNOWN
        lasts = self.left if defence.loss_in is None else defence.loss_in - 1
        reply = self._natural_reply()
        if not self._outlasts(reply, lasts):
            reply = defence.turn
        if defence.loss_in is None:
            return self._wrong(reply)
        if self.after.play(reply).winner:
            why = f"Solved: {foe} must move, and every move loses by capturing its own piece."
            return Verdict(VerdictStatus.SOLVED, reply, why)
        goal = "this turn" if defence.loss_in == 1 else f"in {defence.loss_in} turns"
        return Verdict(
            VerdictStatus.CORRECT, reply, f"Right. {foe.title()} plays {reply}. Win {goal}."
        )

    def _natural_reply(self) -> Turn:
        analysis = engine.analyze(self.after, nodes=_REPLY_NODES, stop=self.stop)
        if analysis.interrupted:
            raise KeyboardInterrupt
        return analysis.lines[0].turns[0]

    def _outlasts(self, reply: Turn, turns: int) -> bool:
        """Whether the side that is solving has no win within so many turns after a reply."""
        position = self.after.play(reply)
        if position.winner or not turns:
            return position.winner is not self.before.side
        return _solve(position, turns, self.seconds, self.stop).status is Status.NO_WIN

    def _wrong(self, reply: Turn) -> Verdict:
        foe, allowed = self.after.side.title(), counted(self.left + 1, "turn")
        if self.after.play(reply).winner is self.after.side:
            why = f"{foe} plays {reply} and wins."
        elif self._wins_one_turn_late():
            why = f"That wins too, but not within {allowed}: {foe.lower()} holds on with {reply}."
        elif not self.left:
            why = f"That does not end the game, and {foe.lower()} gets to play {reply}."
        else:
            why = f"{foe} defends with {reply}, and you cannot win in time."
        if self._move_wins():
            why = f"The move is right, but the pegs are not. {why}"
        return Verdict(VerdictStatus.WRONG, reply, why)

    def _wins_one_turn_late(self) -> bool:
        late = engine.defend(self.after, self.left + 1, _ASIDE_SECONDS, stop=self.stop)
        return late.status is Status.WIN

    def _move_wins(self) -> bool:
        move = self.turn.move
        if not isinstance(move, Move) or not self.turn.pegs:
            return False
        return bool(
            hint(self.before.play(move), self.left + 1, seconds=_ASIDE_SECONDS, stop=self.stop)
        )


def _how_won(position: Position) -> str:
    if position.ending is Ending.CAPTURE:
        return f"{position.side.opponent} is down to one piece"
    return f"{position.side} has a full piece at two against two"
