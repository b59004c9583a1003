"""What is wrong with a turn: what its line loses, and what the better turn's line would win."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice, zip_longest

from ..._wording import counted
from ...record import Color, Reason
from ...rules import Piece, Side
from ..racing import race
from . import phrases
from .case import Case
from .drawing import Sketch
from .pegs import earlier_peg, idle_pegs, is_met_by_a_peg, lost_pass, needed_pegs, wasted_pegs
from .phrases import exchange_of, listed, no_recapture, pegs_named, spelled
from .replay import Replay, aim_of, attacked, reaching

#: A trade is uneven if one side's pieces had this many more pegs.
_UNEVEN = 4
#: The pegs are spoken of if they gave away this share of the loss.
_PEGS_SHARE = 0.4
#: A blunder is searched again, deeper, before it is called positional.
_WORTH_DEPTH = 0.295
_MAX_REASONS = 4


def faults_of(case: Case) -> list[Reason]:
    """The main fault first, then what the pegs had to do with it."""
    faults = _Faults(case)
    main = list(faults.main())
    if not case.is_fault:
        return main
    if not main and case.before - case.after >= _WORTH_DEPTH:
        faults = _Faults(case.deeper())
        main = list(faults.main())
    main = main or list(islice(chain(faults.raid(), faults.attack(), faults.missed_attack()), 1))
    return [*main, *faults.of_pegs(main)][:_MAX_REASONS] if main else list(faults.off_the_board())


class _Faults:
    def __init__(self, case: Case) -> None:
        self._case, self._side, self._foe = case, case.side, case.side.opponent
        #: Each is cut, or played on, to the line that shows a fault.
        self._played = Replay(case.position).then(case.played)
        self._best = Replay(case.position).then(case.best)
        self._is_racing = False
        self._origins: list[Reason] = []

    def main(self) -> Iterator[Reason]:
        if wins := [*self._missed_win(), *self._allowed_win()]:
            yield from wins
            return
        played, best = map(self._case.played_out, (self._case.played, self._case.best))
        self._played, self._best = played, best
        pieces = [*self._lost_piece(played, best), *self._missed_piece(played, best)]
        if pieces or not self._case.is_fault:
            yield from pieces
        else:
            finders = self._race, self._uneven_trade, self._win_in_the_line
            yield from next(filter(None, (list(find(played, best)) for find in finders)), ())

    def _missed_win(self) -> Iterator[Reason]:
        case = self._case
        if case.before == 1 and case.is_fault and (won := case.won_by(self._side, case.best)):
            line, turns = won
            # The played turn may win just as well, beyond what the review could prove.
            if line.turns[0] == case.played[0] or (turns and not case.is_slower_than(turns)):
                return
            self._best = line
            self._is_racing |= bool(self._best.steps[-1].turn.pegs)
            sketch = Sketch(self._played, self._best, Color.GREEN)
            what = "an immediate win" if len(self._best.steps) == 1 else _forced_win(turns)
            yield sketch.reason("misses a win", f"misses {what}: {phrases.win(sketch, 0)}")

    def _allowed_win(self) -> Iterator[Reason]:
        case = self._case
        if case.after == 0 and case.is_fault and (won := case.won_by(self._foe, case.played)):
            line, turns = won
            self._played, sketch = line, Sketch(line, line, Color.RED)
            self._is_racing |= bool(line.steps[-1].turn.pegs)
            if len(line.steps) == 1:
                text = f"loses at once: {phrases.win(sketch, 0)}"
            elif len(line.steps) == 2:
                text = f"lets {self._foe} win at once: {phrases.win(sketch, 1)}"
            else:
                text = f"gives {self._foe} {_forced_win(turns)}: {phrases.win(sketch, 1)}"
            if len(line.steps) > 1:
                self._origins += earlier_peg(case, line, line, 1)
            yield sketch.reason("allows a win", text)

    def _lost_piece(self, played: Replay, best: Replay) -> Iterator[Reason]:
        line, anyway = played.until_gain(self._foe), best.until_gain(self._foe)
        if not line or not self._is_plain(line, self._foe, 1):
            return
        is_as_soon = anyway and len(anyway.steps) <= len(line.steps) + 2
        if anyway and is_as_soon and anyway.lead(self._foe) >= line.lead(self._foe):
            return
        self._played, sketch = line, Sketch(line, line, Color.RED)
        run = exchange_of(line, self._foe)
        first = next((place for place in run if line.steps[place].side is self._foe), run.start)
        self._origins += earlier_peg(self._case, line, line, first)
        yield sketch.reason("loses a piece", self._how_lost(sketch, run))

    def _how_lost(self, sketch: Sketch, run: range) -> str:
        line, side = sketch.line, self._side
        own = line.steps[0]
        if own.takes_own and run.start == 0:
            return f"gives up a piece: {own.move} captures one of {side}’s own"
        reply, clause = line.steps[1], phrases.gain(sketch, 1)
        if len(line.captures) == 1 and run.start == 2 and line.steps[2].takes_own:
            sketch.arrow(line.steps[2].move)
            return f"loses a piece next turn: {phrases.own_capture(line.steps[2])}"
        if run.start == 0:
            count = f"after {listed(line.captures)}, {phrases.tally(line, side)}"
            return f"starts a losing exchange: {count}"
        if run != range(1, 2) or reply.takes_own or not reply.move or not no_recapture(reply):
            return f"allows {clause}"
        square, taker = reply.move.target, f"{self._foe}’s {reply.move.origin}"
        if own.move and own.move.target == square:
            return f"moves to {square}, where {taker} takes it and {side} cannot take back"
        if own.move and own.move.origin in reaching(own.before, side, square):
            guard = f"moves away the piece that guarded {square}"
            return f"{guard}, so {taker} takes it and {side} cannot take back"
        return f"leaves {square} to be taken by {taker}, and {side} cannot take back"

    def _missed_piece(self, played: Replay, best: Replay) -> Iterator[Reason]:
        line, anyway = best.until_gain(self._side), played.until_gain(self._side)
        if not line or not self._is_plain(line, self._side, 0):
            return
        if anyway and anyway.lead(self._side) >= line.lead(self._side):
            return
        self._best, sketch = line, Sketch(played, line, Color.GREEN)
        text, own, better = f"misses {phrases.gain(sketch, 0)}", played.steps[0], line.steps[0]
        if own.move and own.move == better.move:
            pegs = pegs_named([peg for peg in better.turn.pegs if peg not in own.turn.pegs])
            how = f"({listed(line.captures)})"
            if len(line.captures) == 1:
                how = "for nothing" if own.victim else f"by {line.captures[0]}"
            text = f"the move is right, and with {pegs} it would have won a piece {how}"
            if own.victim and len(played.steps) > 1 and played.lead(self._side, 2) == 0:
                sketch.arrow(played.steps[1].move, Color.RED)
                text += f". As it is, {self._foe} gets one back with {played.steps[1].move}"
        elif self._case.takes_back(better.move) and len(line.captures) == 1:
            text = f"does not take back with {better.move}"
        yield sketch.reason("misses a piece", text)

    def _is_plain(self, line: Replay, side: Side, first: int) -> bool:
        """Of a turn that gave little away, only what happens at once is worth saying."""
        return self._case.is_fault or exchange_of(line, side).start <= first

    def _race(self, played: Replay, best: Replay) -> Iterator[Reason]:
        lost, won = phrases.until_race(played), phrases.until_race(best)
        winners = [line and race(line.end).winner for line in (lost, won)]
        if winners[0] == winners[1]:
            return
        if lost and winners[0] is self._foe:
            self._played, self._is_racing = lost, True
            sketch = Sketch(played, lost, Color.RED)
            how = "falls behind in the race:"
            if captures := lost.captures:
                sketch.arrow(lost.steps[:2][-1].move)
                verb = "trades" if lost.steps[0].victim else "allows a trade"
                how = f"{verb} down to two against two ({listed(captures)}), where"
            yield sketch.reason("loses the race", f"{how} {phrases.race_lead(sketch)}")
        elif won and winners[1] is self._side:
            self._best, self._is_racing = won, True
            sketch = Sketch(played, won, Color.GREEN)
            sketch.arrow(won.steps[0].move)
            how = f"misses {won.turns[0]}, after which"
            if won.captures:
                trade = f"a trade down to two against two ({listed(won.captures)})"
                how = f"misses {won.turns[0]} and {trade}, where"
            yield sketch.reason("misses the race", f"{how} {phrases.race_lead(sketch)}")

    def _uneven_trade(self, played: Replay, best: Replay) -> Iterator[Reason]:
        lost, won = _until_trade(played), _until_trade(best)
        given, gained = (self._pegs_won(line) if line else 0 for line in (lost, won))
        if gained - given < _UNEVEN:
            return
        line, color = (lost, Color.RED) if -given >= gained else (won, Color.GREEN)
        if not line or abs(self._pegs_won(line)) < _UNEVEN:
            return
        sketch = Sketch(played, line, color)
        sketch.arrow(line.steps[int(line is lost)].move)
        own, other = (_pegs_in(line.lost_by(side)) for side in (self._side, self._foe))
        count = len(line.lost_by(self._side))
        pieces = "a piece" if count == 1 else spelled(count, "piece")
        pegs = counted(own, "peg") + " in all" * (count > 1)
        trade = f"{self._side} gives {pieces} with {pegs} for {spelled(count)} with {other}"
        trade = f"with {listed(line.captures)}, {trade}"
        if line is won:
            text = f"misses {line.turns[0]}, which leads to a good trade: {trade}"
            yield sketch.reason("misses a trade", text)
            return
        self._played, how = line, "makes" if line.steps[0].victim else "allows"
        if not line.steps[0].victim and not line.steps[1].victim:
            opening, targets = phrases.threat(sketch, 1)
            if targets:
                how = (
                    f"allows {opening}{phrases.trap(line.steps[1], targets, False)}. That leads to"
                )
        yield sketch.reason("bad trade", f"{how} a bad trade: {trade}")

    def _pegs_won(self, line: Replay) -> int:
        return _pegs_in(line.lost_by(self._foe)) - _pegs_in(line.lost_by(self._side))

    def _win_in_the_line(self, played: Replay, best: Replay) -> Iterator[Reason]:
        if played.end.winner is self._foe is not best.end.winner and len(played.steps) > 1:
            sketch = Sketch(played, played, Color.RED)
            text = f"{self._foe} wins in the engine’s line: {phrases.win(sketch, 1)}"
            yield sketch.reason("allows a win", text)
        elif best.end.winner is self._side is not played.end.winner:
            sketch = Sketch(played, best, Color.GREEN)
            text = f"misses a line in which {self._side} wins: {phrases.win(sketch, 0)}"
            yield sketch.reason("misses a win", text)

    def raid(self) -> Iterator[Reason]:
        """A capture that cannot be taken back, though captures elsewhere make up for it."""
        line = _until_trade(self._played)
        if not line or not _starts_a_raid(line) or _starts_a_raid(self._best):
            return
        self._played, sketch, reply = line, Sketch(line, line, Color.RED), line.steps[1]
        sketch.arrow(reply.move)
        self._origins += earlier_peg(self._case, line, line, 1)
        lost = spelled(len(line.lost_by(self._side)), "piece")
        yield sketch.reason(
            "allows a raid",
            f"allows {reply.move}, and {self._side} cannot take back. It only draws level later: "
            f"after {listed(line.captures)}, each side has lost {lost}",
        )

    def missed_attack(self) -> Iterator[Reason]:
        sketch = Sketch(self._played, self._best.cut(1), Color.GREEN)
        own, better = self._played.steps[0], self._best.steps[0]
        sketch.arrow(better.move)
        opening, targets = phrases.threat(sketch, 0)
        trap = targets and not better.victim and phrases.trap(better, targets, False)
        if trap and not set(targets) <= set(attacked(own.after, self._foe)):
            yield sketch.reason("misses an attack", f"misses {opening}{trap}")

    def attack(self) -> Iterator[Reason]:
        """An attack that cannot be dodged, or that a better peg would have met."""
        if len(self._played.steps) < 2 or self._played.steps[1].victim:
            return
        sketch = Sketch(self._played, self._played.cut(2), Color.RED)
        sketch.arrow(sketch.line.steps[1].move)
        opening, targets = phrases.threat(sketch, 1)
        if not targets:
            return
        trap, better = phrases.trap(sketch.line.steps[1], targets, False), self._repegged
        if trap or (better and is_met_by_a_peg(self._case, sketch.line, better)):
            self._played = sketch.line
            yield sketch.reason("allows an attack", f"allows {opening}{trap}")

    def of_pegs(self, main: list[Reason]) -> Iterator[Reason]:
        case, played = self._case, self._played
        if passes := list(lost_pass(case, played)):
            yield from passes
        elif better := self._repegged:
            told = [reason for reason in main if reason.line[0] == better.turns[0]]
            needed = needed_pegs(case, played, better, self._is_racing)
            untold = (reason for reason in needed if not _is_drawn(reason, told))
            # A second needed peg would crowd out the peg that made the capture possible.
            yield from islice(untold, 1 if self._origins else None)
            idle = idle_pegs(case, played, better, self._is_racing)
            yield from wasted_pegs(case, played, idle, self._is_racing)
        yield from self._origins

    def off_the_board(self) -> Iterator[Reason]:
        """With no line to show, this is the one fault of pegs that speaks for itself."""
        case = self._case
        if case.peg_loss >= _PEGS_SHARE * (case.before - case.after):
            idle = idle_pegs(case, self._played, self._best, is_racing=False)
            yield from wasted_pegs(case, self._played, [peg for peg in idle if not aim_of(peg)])

    @cached_property
    def _repegged(self) -> Replay | None:
        """The played move with better pegs, if the pegs were at fault and those mend it."""
        case, move = self._case, self._case.played[0].move
        if case.peg_loss < _PEGS_SHARE * (case.before - case.after):
            return None
        if self._best.turns[0].move == move:
            return self._best
        if move is None:
            return None
        line = Replay(case.position).then(case.best_after(case.position, move))
        is_mended = line.end.winner is not self._foe and not line.until_gain(self._foe)
        return line if is_mended and line.turns[0] != case.played[0] else None


def _starts_a_raid(line: Replay) -> bool:
    is_behind = len(line.steps) > 1 and line.lead(line.start.side, 2) < 0
    return is_behind and line.steps[1].victim is not None and no_recapture(line.steps[1])


def _is_drawn(reason: Reason, others: list[Reason]) -> bool:
    """Whether another reason has already spoken of its pegs."""
    return set(reason.marks) <= {mark for other in others for mark in other.marks}


def _forced_win(turns: int | None) -> str:
    return f"a forced win in {spelled(turns, 'turn')}" if turns else "a forced win"


def _until_trade(line: Replay) -> Replay | None:
    """The line as far as the end of the first run of captures that leaves the pieces level."""
    for place, (step, following) in enumerate(zip_longest(line.steps, line.steps[1:]), 1):
        is_over = not (following and following.victim) and line.is_settled(place)
        if step.victim and is_over and not line.lead(step.side, place):
            return None if step.after.winner else line.cut(place)
    return None


def _pegs_in(pieces: list[Piece]) -> int:
    return sum(len(piece.pegs) for piece in pieces)
