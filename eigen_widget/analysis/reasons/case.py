"""What is known of a turn that is to be explained, and the searches that fill in its lines."""

from dataclasses import dataclass, replace

from ... import engine
from ...engine import Status
from ...rules import Action, Move, Position, Side, Turn
from ..result import is_mid_turn
from .replay import Replay, reaching

#: A line is followed for this many turns in search of a gain. A fight, a deeper look and a win
#: are followed further.
_HORIZON, _FAR_HORIZON = 7, 13
#: A search's line grows doubtful after its first turns, so the rest is searched again.
_TRUSTED = 2
_DEEPER = 3
_LONGEST_PROOF, _PROOF_NODES = 3, 400_000


@dataclass(frozen=True)
class Case:
    """A turn beside the best. Chances and losses are those of the side that played it."""

    position: Position
    #: The whole turn and the best turn, each with what is expected to follow.
    played: tuple[Turn, ...]
    best: tuple[Turn, ...]
    before: float
    after: float
    peg_loss: float = 0.0
    #: Whether it gave away enough to be worth more searching.
    is_fault: bool = False
    #: The turns that led to the position, from the first, each with its number.
    history: tuple[tuple[str, Turn], ...] = ()
    #: For each further search.
    nodes: int = 5_000
    horizon: int = _HORIZON

    @property
    def side(self) -> Side:
        return self.position.side

    def played_out(self, turns: tuple[Turn, ...]) -> Replay:
        """A line, followed until a gain has lasted, the game is over or the horizon is reached."""
        line = Replay(self.position).then(turns)
        if not self.is_fault:
            return line
        if not (line.end.winner or _has_lasting_gain(line)):
            captures = [place for place, step in enumerate(line.steps, 1) if step.victim]
            line = self._extended(line.cut(max([1 + _TRUSTED, *captures])))
        return self._with_recapture(line)

    def _extended(self, line: Replay) -> Replay:
        while not (line.end.winner or _has_lasting_gain(line)):
            is_in_fight = any(step.victim for step in line.steps[-_TRUSTED:])
            if len(line.steps) >= (_FAR_HORIZON if is_in_fight else self.horizon):
                break
            line = line.then(self.search(line.end)[:_TRUSTED])
        return line

    def _with_recapture(self, line: Replay) -> Replay:
        """A reader will ask why a piece is not taken back. If that fails too, show it."""
        for side in Side:
            gain = line.until_gain(side)
            if not gain:
                continue
            place = max(p for p, step in enumerate(gain.steps, 1) if step.victim)
            square, position = gain.captures[-1].target, gain.at(place)
            takers = reaching(position, position.side, square)
            if takers and position.side is not side and not position.winner:
                retaken = gain.cut(place).then(
                    self.best_after(position, Move(takers[0], square, True))[:1]
                )
                if (retaken := self._extended(retaken)).until_gain(side):
                    return retaken
        return line

    def deeper(self) -> "Case":
        """The same two turns, with their lines to be found afresh by longer searches."""
        played, best, nodes = self.played[:1], self.best[:1], _DEEPER * self.nodes
        return replace(self, played=played, best=best, nodes=nodes, horizon=_FAR_HORIZON)

    def takes_back(self, move: Move | None) -> bool:
        """Whether a move captures on the square where the last turn of the game did."""
        last = self.history[-1][1].move if self.history else None
        return bool(
            move and isinstance(last, Move) and last.captures and last.target == move.target
        )

    def won_by(self, side: Side, turns: tuple[Turn, ...]) -> tuple[Replay, int | None] | None:
        """A line to a proven win, and the fewest turns that the winner needs if that is known."""
        line = Replay(self.position).then(turns)
        opening = line.cut(int(side is not self.side))
        if opening.end.winner:
            return opening, 0
        solution = engine.solve(opening.end, _LONGEST_PROOF, None, nodes=_PROOF_NODES)
        if solution.interrupted:
            raise KeyboardInterrupt
        if solution.status is Status.WIN:
            return opening.then(solution.line), solution.win_in if solution.is_shortest else None
        while len(line.steps) < _FAR_HORIZON and not line.end.winner:
            line = line.then(self.search(line.end))
        return (line, None) if line.end.winner is side else None

    def is_slower_than(self, turns: int) -> bool:
        """Whether the played turn is proven not to win in so many, itself included."""
        after = self.position.play(self.played[0])
        if after.winner or not 1 < turns <= _LONGEST_PROOF:
            return turns == 1 and not after.winner
        return engine.defend(after, turns - 1, None, nodes=_PROOF_NODES).holds

    def best_after(self, position: Position, move: Action) -> tuple[Turn, ...]:
        """A move with its best pegs, and what follows."""
        moved = position.play(move)
        pegs, *rest = self.search(moved, 2) if is_mid_turn(moved) else (Turn(()),)
        return Turn((move, *pegs)), *rest

    def search(self, position: Position, effort: int = 1) -> tuple[Turn, ...]:
        analysis = engine.analyze(position, nodes=effort * self.nodes)
        if analysis.interrupted:
            raise KeyboardInterrupt
        return analysis.lines[0].turns


def _has_lasting_gain(line: Replay) -> bool:
    gains = filter(None, map(line.until_gain, Side))
    return any(len(gain.steps) + _TRUSTED <= len(line.steps) for gain in gains)
