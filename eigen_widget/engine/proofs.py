"""The proofs behind an analysis. Only these may call a line won or lost."""

import contextlib

from ..rules import Position, Turn
from .prover import Prover, UnfinishedError
from .results import Line

#: Wins this short are always found, whatever the limit, as that takes about a millisecond.
ALWAYS_PROVEN = 2
#: The longest win that is looked for among all turns, and after a turn that the search proposes.
LONGEST_SOUGHT, LONGEST_CHECKED = 3, 5
#: A proof may take this many nodes even in a search that has hardly any.
LEAST_NODES = 2_000
TABLE_NODES = 30_000


class Proofs:
    """What is proven about one position. An attempt that runs out of nodes can be made again."""

    def __init__(self, position: Position) -> None:
        self._position, self.prover = position, Prover(TABLE_NODES)
        self.quickest_win: Line | None = None
        self._no_win_within = 0
        #: Proven lines, by their first turns.
        self.lines: dict[Turn, Line] = {}

    def seek_win(self, longest: int, nodes: int) -> None:
        position, side = self._position, self._position.side
        self.prover.allow(nodes)
        with contextlib.suppress(UnfinishedError):
            while self.quickest_win is None and (turns := self._no_win_within + 1) <= longest:
                if self.prover.wins(position, side, turns):
                    line = self.prover.winning_line(position, side, turns)
                    self.quickest_win = Line(tuple(line), 1.0, win_in=turns)
                else:
                    self._no_win_within = turns

    def check(self, line: tuple[Turn, ...], wins: bool, within: int, nodes: int) -> None:
        """Try to prove that a line's first turn wins, or loses, within some further turns."""
        side, first = self._position.side, line[0]
        after = self._position.play(first)
        if after.winner:
            won = after.winner is side
            self.lines[first] = Line(line, 1.0, win_in=1) if won else Line(line, 0.0, loss_in=1)
            return
        attacker = side if wins else side.opponent
        self.prover.allow(max(LEAST_NODES, nodes))
        with contextlib.suppress(UnfinishedError):
            for turns in range(1, min(within, LONGEST_CHECKED - wins) + 1):
                if self.prover.wins(after, attacker, turns, quick=True):
                    verdict = (1.0, turns + 1, None) if wins else (0.0, None, turns)
                    # The search's own line stops short of the end, but will do if nodes run out.
                    self.lines[first] = Line(line, *verdict)
                    rest = self.prover.winning_line(after, attacker, turns)
                    self.lines[first] = Line((first, *rest), *verdict)
                    return
