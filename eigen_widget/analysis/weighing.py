"""Weighs one turn against the best: what its move gave away, and what its pegs did.

Two searches of different depths disagree by more than most mistakes cost, so turns are only ever
compared at equal depth. A first look clears most turns cheaply, and what that saves pays for a
longer look at the rest. A proof overrules both.
"""

import math
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass

from .. import engine
from ..engine import Line, Status
from ..engine.limits import MOST_NODES, Limit
from ..engine.loading import require_ready
from ..rules import Action, Playable, Position, Side, Turn
from .result import is_mid_turn

# Shares of one turn's limit.
_SURVEY = 0.4
_FIRST_LOOK = 0.22
_PEG_SURVEY = 0.2
#: These two take what can be spared, from a least share to a most.
_PROOF = 0.03, 0.25
_SECOND_LOOK = 0.2, 2.0

#: A turn earns a second look by losing this much at the first, or this much in hindsight.
_SUSPECT, _SUSPECT_IN_HINDSIGHT = 0.07, 0.2
#: Better pegs for the same move teach more than another move that is only this much better still.
_AS_GOOD = 0.02
#: Wins in two are proven in a millisecond. Wins in three take about as long as these nodes do.
_SHORT_PROOF, _LONG_PROOF, _LONG_PROOF_NODES = 2, 3, 20_000
_UNHURRIED_SECONDS = 60.0
#: A few proofs would take minutes, so a limit of nodes holds the solver too.
_PROOF_NODES_A_NODE = 20
#: Only a proof comes nearer to certainty than this.
DOUBT = 0.001


class StoppedError(Exception):
    """`stop` was set, so the search under way is not to be trusted."""


@dataclass(frozen=True)
class Weight:
    """The best line, and the mover's chance with the best pegs for its move and with its own."""

    best: Line
    with_best_pegs: float
    as_played: float


def share_of(limit: Limit, share: float) -> tuple[float | None, int | None]:
    """Part of a limit, as the `seconds` and `nodes` that the engine takes."""
    return (
        limit.seconds * share if limit.seconds < math.inf else None,
        min(math.ceil(limit.nodes * share), MOST_NODES) if limit.nodes < MOST_NODES else None,
    )


def is_proven(chance: float) -> bool:
    return chance in (0, 1)


def chance_for(side: Side, position: Position, outlook: Line) -> float:
    """A side's chance, from a line that is scored for the side to act."""
    return outlook.score if position.side is side else 1 - outlook.score


class Scales:
    """Spends a limit for each turn, and carries what is not spent forward."""

    def __init__(self, limit: Limit, stop: threading.Event | None) -> None:
        self._limit, self._stop = limit, stop
        #: In turns' limits. The first survey belongs to no turn.
        self._allowed, self._spent = _SURVEY + _PROOF[1], 0.0
        self._started: float | None = None

    def survey(self, position: Position, share: float = _SURVEY) -> Line:
        """The best line for the side to act, which in a finished game is empty."""
        if position.winner:
            return Line((), 1.0)
        if self._started is None:
            require_ready(self._stop)
            self._started = time.perf_counter()
        if proof := self._prove(position):
            return proof
        analysis = engine.analyze(position, *self._spend(share), stop=self._stop)
        self._check(analysis.interrupted)
        return analysis.lines[0]

    def weigh(self, position: Position, outlook: Line, turn: Turn, sequel: Line) -> Weight:
        """Weigh a turn, given the surveys of the positions before it and after it."""
        self._allowed += 1
        side, after = position.side, position.play(turn)
        hindsight = chance_for(side, after, sequel)
        if is_mid_turn(after):
            # A turn that is still being played is given its best finish.
            played = Line((Turn((*turn, *sequel.turns[0])), *sequel.turns[1:]), hindsight)
        else:
            played = Line((turn, *sequel.turns), hindsight)
        if hindsight == 1 or outlook.score == 0:
            return Weight(outlook if outlook.score == hindsight else played, hindsight, hindsight)
        if not (is_proven(outlook.score) or is_proven(hindsight)):
            first = self._first_look(position, outlook, played.turns[0])
            is_clear = first.best.score - first.as_played < _SUSPECT
            if is_clear and outlook.score - hindsight < _SUSPECT_IN_HINDSIGHT:
                return first
        return self._second_look(position, outlook, played)

    def _first_look(self, position: Position, outlook: Line, turn: Turn) -> Weight:
        best = outlook.turns[0]
        if turn == best:
            return Weight(outlook, outlook.score, outlook.score)
        move = turn.move if turn.move and turn.move != best.move else best
        top, moved, played = self._compare(position, [best, move, turn], _FIRST_LOOK)
        if played >= max(top, moved):
            return Weight(Line((turn,), played), played, played)
        return Weight(Line(outlook.turns, max(top, moved)), max(moved, played), played)

    def _second_look(self, position: Position, outlook: Line, played: Line) -> Weight:
        move = played.turns[0].move
        repegged = outlook
        if move and move != outlook.turns[0].move:
            moved = position.play(move)
            repegged = played
            if is_mid_turn(moved):
                pegs = self.survey(moved, _PEG_SURVEY)
                repegged = Line((Turn((move, *pegs.turns[0])), *pegs.turns[1:]), pegs.score)
        if played.score == 0:
            outlook = self._held(position, (), outlook, played)
            repegged = self._held(position, (move,) if move else (), repegged, played)
        lines = [outlook, repegged, played]
        known = {line.turns[0]: line.score for line in lines if is_proven(line.score)}
        if unknown := list(dict.fromkeys(x.turns[0] for x in lines if x.turns[0] not in known)):
            share = self._spared(*_SECOND_LOOK)
            scores = self._compare(position, unknown, share * len(unknown) / len(lines))
            known.update(zip(unknown, scores, strict=True))
        # A turn is condemned only if the survey after it agrees.
        known[played.turns[0]] = max(known[played.turns[0]], played.score)
        outlook, repegged, played = (Line(line.turns, known[line.turns[0]]) for line in lines)
        repegged = max(played, repegged, key=lambda line: line.score)
        is_as_good = repegged.score >= outlook.score - _AS_GOOD and outlook.score < 1
        best = repegged if is_as_good or repegged.score == 1 else outlook
        top = self._confirmed(position, best, played.score)
        return Weight(Line(best.turns, top), min(repegged.score, top), played.score)

    def _confirmed(self, position: Position, best: Line, played: float) -> float:
        """The better turn has to pass the test that the played one failed: a survey after it."""
        share = self._spared(0, _SURVEY)
        if is_proven(best.score) or best.score - played < _SUSPECT or share < _SURVEY / 2:
            return best.score
        after = position.play(best.turns[0])
        hindsight = chance_for(position.side, after, self.survey(after, share))
        return max(played, min(best.score, max(hindsight, DOUBT)))

    def _held(
        self, position: Position, opening: tuple[Action, ...], line: Line, lost: Line
    ) -> Line:
        """The line, unless it falls as quickly as the lost one: then one that holds, if any does.

        It has to start with the actions of `opening`.
        """
        side, start = position.side, position.play(opening)
        if is_proven(line.score) and line.turns[0] != lost.turns[0]:
            return line
        after = position.play(line.turns[0])
        falls = after.winner is side.opponent or line.turns[0] == lost.turns[0]
        if not falls and (after.winner or not self._prove(after)):
            return line
        if start.winner or start.side is not side:
            return Line(line.turns, 0.0)
        turns = min(max(len(lost.turns) // 2, 1), _LONG_PROOF)
        defence = engine.defend(
            start,
            turns,
            self._proof_seconds(turns),
            nodes=self._proof_nodes(turns),
            stop=self._stop,
        )
        self._check()
        if defence.holds and defence.turn:
            return Line((Turn((*opening, *defence.turn)),), 0.5)
        return Line(line.turns, 0.0)

    def _prove(self, position: Position) -> Line | None:
        longest = _LONG_PROOF if self._limit.nodes >= _LONG_PROOF_NODES else _SHORT_PROOF
        for turns in range(_SHORT_PROOF, longest + 1):
            solution = engine.solve(
                position,
                turns,
                self._proof_seconds(turns),
                nodes=self._proof_nodes(turns),
                stop=self._stop,
            )
            self._check(solution.interrupted)
            if solution.status is Status.WIN:
                return Line(solution.line, 1.0)
        return None

    def _proof_nodes(self, turns: int) -> int | None:
        if turns <= _SHORT_PROOF:
            return None
        return min(_PROOF_NODES_A_NODE * max(self._limit.nodes, _LONG_PROOF_NODES), MOST_NODES)

    def _proof_seconds(self, turns: int) -> float:
        if turns <= _SHORT_PROOF:
            return _UNHURRIED_SECONDS
        return share_of(self._limit, self._spared(*_PROOF))[0] or _UNHURRIED_SECONDS

    def _compare(self, position: Position, turns: Sequence[Playable], share: float) -> list[float]:
        scores = engine.score_turns(position, turns, *self._spend(share), stop=self._stop)
        self._check()
        return scores

    def _spared(self, least: float, most: float) -> float:
        spent = self._spent
        if self._started is not None and self._limit.seconds < math.inf:
            spent = (time.perf_counter() - self._started) / self._limit.seconds
        return min(max(self._allowed - spent, least), most)

    def _spend(self, share: float) -> tuple[float | None, int | None]:
        self._spent += share
        return share_of(self._limit, share)

    def _check(self, interrupted: bool = False) -> None:
        if interrupted or (self._stop is not None and self._stop.is_set()):
            raise StoppedError
