"""Iterative deepening: the best lines of a position, and comparable scores of several."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ..rules import Position, Side, Turn
from .bridge import new_table
from .kernel.layout import Table
from .kernel.search import DECIDED, TURN, WIN
from .limits import Limit
from .options import Judgement
from .prover import Prover, UnfinishedError
from .results import Analysis, Line
from .running import Run
from .searcher import DEPTHS, Found, Searcher, chance

#: Only to choose a table's size.
NODES_A_SECOND = 2_000_000
#: The longest win that an analysis tries to prove.
LONGEST_PROOF = 5
#: A proof may take this many nodes even in a search that has hardly any.
LEAST_PROOF_NODES = 2_000
PROOF_TABLE_NODES = 30_000


def _table_for(limit: Limit, threads: int = 1) -> Table:
    return new_table(min(limit.nodes, limit.seconds * NODES_A_SECOND * threads))


class Deepening:
    """One call of `analyze`. Further threads search the same position and share the table."""

    def __init__(
        self,
        position: Position,
        limit: Limit,
        lines: int,
        threads: int,
        judgement: Judgement,
        stop: threading.Event | None,
        on_update: Callable[[Analysis], None] | None,
    ) -> None:
        self._run = Run(limit.seconds, stop)
        self._position, self._wanted, self._on_update = position, lines, on_update
        table, share = _table_for(limit, threads), max(1, limit.nodes // threads)
        self._searchers = [Searcher(table, share, judgement) for _ in range(threads)]
        self._main = self._searchers[0]
        self._prover: Prover | None = None
        self._proofs: dict[Turn, Line] = {}
        self._found: list[Found] = []
        self._lines: list[Line] = []
        self._depth = 0

    def run(self) -> Analysis:
        helpers = [partial(self._help, number) for number in range(1, len(self._searchers))]
        interrupted = self._run.wait_for([self._deepen, *helpers], self._halt)
        if interrupted and not self._lines:
            raise KeyboardInterrupt
        return replace(self._analysis(), interrupted=interrupted)

    def _halt(self) -> None:
        for searcher in self._searchers:
            searcher.halt()
        if self._prover and self._lines:
            self._prover.halt()

    def _analysis(self) -> Analysis:
        nodes = sum(searcher.nodes for searcher in self._searchers)
        return Analysis(
            self._position, tuple(self._lines), self._depth // TURN, nodes, self._run.elapsed
        )

    def _deepen(self) -> None:
        for depth in DEPTHS:
            self._found = self._search_lines(depth)
            if not self._main.stopped:
                self._depth = depth
            lines = [self._line(found) for found in self._found]
            self._lines = sorted(lines, key=_merit, reverse=True)
            self._main.obey_limits()
            if self._on_update:
                self._run.report(self._on_update, self._analysis())
            if self._is_settled() or self._main.nodes_left <= 0 or self._main.stopped:
                return
            if self._run.is_over:
                return

    def _is_settled(self) -> bool:
        """Whether every line is proven, and the search deep enough to have seen anything better."""
        lengths = [line.win_in or line.loss_in for line in self._lines]
        return all(
            length and self._depth >= TURN * (4 * length - 3 if line.win_in else 4 * length + 2)
            for length, line in zip(lengths, self._lines, strict=True)
        )

    def _search_lines(self, depth: int) -> list[Found]:
        """The best lines at a depth. If stopped, the last depth's fill the places left."""
        lines: list[Found] = []
        while len(lines) < self._wanted and not self._main.stopped:
            guess = self._found[len(lines)].score if len(lines) < len(self._found) else None
            taken = tuple(line.plies[0] for line in lines)
            found = self._main.search(self._position, depth, guess, taken)
            if found is None:
                break
            lines.append(found)
        if self._main.stopped:
            taken = tuple(_unordered(line.plies[0]) for line in lines)
            older = [line for line in self._found if _unordered(line.plies[0]) not in taken]
            # An older line cannot be better than one that a deeper search preferred to it.
            ceiling = min((line.score for line in lines), default=WIN)
            lines += [replace(line, score=min(line.score, ceiling)) for line in older]
        return lines[: self._wanted]

    def _line(self, found: Found) -> Line:
        turns = self._main.turns_of(self._position, found)
        if abs(found.score) >= DECIDED and turns[0] not in self._proofs:
            self._try_proof(turns[0], found.score)
        proof = self._proofs.get(turns[0])
        return replace(proof, turns=turns) if proof else Line(turns, chance(found.score))

    def _try_proof(self, turn: Turn, score: int) -> None:
        side, after = self._position.side, self._position.play(turn)
        if after.winner:
            won = after.winner is side
            self._proofs[turn] = Line((), 1.0, win_in=1) if won else Line((), 0.0, loss_in=1)
            return
        prover = self._prover = self._prover or Prover(PROOF_TABLE_NODES)
        before = prover.nodes
        prover.allow(max(LEAST_PROOF_NODES, min(self._main.nodes, self._main.nodes_left)))
        attacker = side if score > 0 else side.opponent
        # A round of two turns is four plies.
        expected = (WIN - abs(score)) // 4 + 1
        try:
            for turns in range(1, min(expected, LONGEST_PROOF - (score > 0)) + 1):
                if prover.wins(after, attacker, turns, quick=True):
                    won = attacker is side
                    self._proofs[turn] = (
                        Line((), 1.0, turns + 1) if won else Line((), 0.0, None, turns)
                    )
                    break
        except UnfinishedError:
            pass
        self._main.spend(prover.nodes - before)

    def _help(self, number: int) -> None:
        """Stay a step or two ahead of the main thread, leaving results in the table for it."""
        searcher, depth, guess = self._searchers[number], 0, None
        searcher.obey_limits()
        while not searcher.stopped:
            ahead = self._depth + DEPTHS.step * (2 - number % 2 + (number > 0))
            depth = min(DEPTHS[-1], max(depth + DEPTHS.step, ahead, DEPTHS[0]))
            found = searcher.search(self._position, depth, guess)
            guess = found.score if found else guess


def _unordered(ply: int) -> frozenset[int]:
    return frozenset(divmod(ply, 1 << 12))


def _merit(line: Line) -> tuple[float, int]:
    return line.score, (line.loss_in or 0) - (line.win_in or 0)


def compare(
    side: Side, positions: Sequence[Position], limit: Limit, stop: threading.Event | None
) -> list[float]:
    """One side's chance to win in each position, at the deepest depth that all of them reached."""
    run = Run(limit.seconds, stop)
    searcher = Searcher(_table_for(limit), limit.nodes, Judgement())
    scores: dict[Position, int | None] = dict.fromkeys(positions)

    def deepen() -> None:
        for depth in (TURN + 1, *DEPTHS[1:]):
            deeper = {}
            for position, guess in scores.items():
                # Where the turn has ended, one turn of the depth is spent.
                left = depth if position.side is side else depth - TURN
                deeper[position] = searcher.score_for(side, position, left, guess)
                if searcher.stopped:
                    return
            scores.update(deeper)
            searcher.obey_limits()
            if run.is_over or all(abs(score) >= WIN - 4 for score in deeper.values()):
                return

    if run.wait_for([deepen], searcher.halt):
        raise KeyboardInterrupt
    return [
        float(position.winner is side) if position.winner else chance(scores[position] or 0)
        for position in positions
    ]
