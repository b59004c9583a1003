"""Iterative deepening: the best lines of a position, and comparable scores of several."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ..rules import Position, Side
from .bridge import first_ply, new_table, play_ply
from .chances import chance
from .kernel.layout import SCORE_UNIT, Table
from .kernel.ordering import same_action
from .kernel.search import DECIDED, TURN, WIN
from .limits import MOST_NODES, Limit
from .options import Judgement
from .proofs import ALWAYS_PROVEN, LONGEST_SOUGHT, Proofs
from .results import Analysis, Line
from .running import Run
from .searcher import DEPTHS, Found, Searcher

#: Only to choose a table's size.
NODES_A_SECOND = 2_000_000
#: With at least this score, a share of the nodes goes to looking for a forced win.
PROMISING, PROOF_SHARE = SCORE_UNIT, 0.1
PLIES_A_ROUND = 4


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
        self._main, self._proofs = self._searchers[0], Proofs(position)
        self._found: list[Found] = []
        self._lines: list[Line] = []
        self._depth = 0

    def run(self) -> Analysis:
        helpers = [partial(self._help, number) for number in range(1, len(self._searchers))]
        interrupted = self._run.wait_for([self._deepen, *helpers], self._halt)
        if not self._lines:
            # Ctrl-C came before the search had started.
            raise KeyboardInterrupt
        return replace(self._analysis(), interrupted=interrupted)

    def _halt(self) -> None:
        for searcher in self._searchers:
            searcher.halt()
        if self._lines:
            self._proofs.prover.halt()

    def _analysis(self) -> Analysis:
        nodes = sum(searcher.nodes for searcher in self._searchers)
        depth = max(self._depth // TURN, 2 * (self._lines[0].win_in or 0) - 1)
        return Analysis(self._position, tuple(self._lines), depth, nodes, self._run.elapsed)

    def _deepen(self) -> None:
        main = self._main
        self._prove(self._proofs.seek_win, ALWAYS_PROVEN, MOST_NODES)
        for depth in DEPTHS:
            if self._found and self._found[0].score >= PROMISING:
                nodes = min(int(PROOF_SHARE * main.nodes), main.nodes_left)
                self._prove(self._proofs.seek_win, LONGEST_SOUGHT, nodes)
            won = [self._proofs.quickest_win] if self._proofs.quickest_win else []
            self._found = self._search_lines(depth, won)
            if not main.stopped:
                self._depth = depth
            lines = won + [self._line(found) for found in self._found]
            self._lines = sorted(lines, key=_merit, reverse=True)
            main.obey_limits()
            if self._on_update:
                self._run.report(self._on_update, self._analysis())
            if main.stopped or self._run.is_over or self._is_settled():
                return

    def _prove(self, attempt: Callable[..., None], *arguments: object) -> None:
        """The solver's nodes count against the limit."""
        before = self._proofs.prover.nodes
        attempt(*arguments)
        self._main.spend(self._proofs.prover.nodes - before)

    def _is_settled(self) -> bool:
        """Whether every line is proven, and the search deep enough to have seen anything better."""
        return all(
            line is self._proofs.quickest_win
            or (line.win_in and self._depth >= TURN * (2 * line.win_in + 2))
            or (line.loss_in and self._depth >= TURN * (2 * line.loss_in + 6))
            for line in self._lines
        )

    def _search_lines(self, depth: int, known: list[Line]) -> list[Found]:
        """The best lines besides the known ones. If stopped, the last depth's fill the gaps."""
        taken = [first_ply(line.turns[0]) for line in known]
        lines: list[Found] = []
        while len(known) + len(lines) < self._wanted and not self._main.stopped:
            guess = self._found[len(lines)].score if len(lines) < len(self._found) else None
            found = self._main.search(self._position, depth, guess, taken)
            if found is None:
                break
            taken.append(found.plies[0])
            # A peg that wins by itself comes back with each second peg that is never placed.
            if known and play_ply(self._position, found.plies[0])[0] == list(known[0].turns[0]):
                continue
            lines.append(found)
        if self._main.stopped:
            # An older line cannot be better than one that a deeper search preferred to it.
            ceiling = min((line.score for line in lines), default=WIN)
            lines += [
                replace(line, score=min(line.score, ceiling))
                for line in self._found
                if not any(same_action(line.plies[0], ply) for ply in taken)
            ]
        return lines[: self._wanted - len(known)]

    def _line(self, found: Found) -> Line:
        turns, proven = self._main.turns_of(self._position, found), self._proofs.lines
        if abs(found.score) >= DECIDED and turns[0] not in proven:
            within = (WIN - abs(found.score)) // PLIES_A_ROUND + 1
            nodes = min(self._main.nodes, self._main.nodes_left)
            self._prove(self._proofs.check, turns, found.score > 0, within, nodes)
        return proven.get(turns[0]) or Line(turns, chance(found.score))

    def _help(self, number: int) -> None:
        """Keep level with the main thread or ahead of it, leaving results in the table."""
        searcher, depth, guess = self._searchers[number], 0, None
        searcher.obey_limits()
        while not searcher.stopped:
            ahead = self._depth + DEPTHS.step * (1 + number % 3)
            depth = min(DEPTHS[-1], max(depth + DEPTHS.step, ahead, DEPTHS[0]))
            found = searcher.search(self._position, depth, guess)
            guess = found.score if found else guess


def _merit(line: Line) -> tuple[float, int]:
    return line.score, (line.loss_in or 0) - (line.win_in or 0)


def compare(
    side: Side, positions: Sequence[Position], limit: Limit, stop: threading.Event | None
) -> list[float]:
    scores = zip(positions, deepest_scores(side, positions, limit, stop), strict=True)
    return [float(p.winner is side) if p.winner else chance(score) for p, score in scores]


def deepest_scores(
    side: Side, positions: Sequence[Position], limit: Limit, stop: threading.Event | None
) -> list[int]:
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
                if searcher.stopped or run.interrupted:
                    return
            scores.update(deeper)
            searcher.obey_limits()
            if run.is_over or all(abs(score) >= WIN - 4 for score in deeper.values()):
                return

    if run.wait_for([deepen], searcher.halt):
        raise KeyboardInterrupt
    return [scores[position] or 0 for position in positions]
