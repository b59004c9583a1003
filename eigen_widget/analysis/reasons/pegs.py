"""What pegs do: the one that was needed, the one that was wasted, and the one placed long ago."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...record import Color, Reason
from ...rules import Move, Peg, Position, Side
from ..racing import is_race
from ..result import legal_part
from ..story import hole_used
from .case import Case
from .drawing import Sketch
from .phrases import name_of, pegs_named
from .replay import Replay, aim_of, attacked, reaching, squares_of

#: Of a capture further down a line than this, a reader cannot tell which piece makes it.
_NEAR_CAPTURE = 3


@dataclass(frozen=True)
class _Use:
    """What a better peg would have done, and the line in which it does."""

    words: str
    line: Replay


def is_runner(position: Position, side: Side, square: str) -> bool:
    """Whether no piece of a side is fuller than the one on a square."""
    pegs = {piece.square: len(piece.pegs) for piece in position.pieces(side)}
    return pegs[square] == max(pegs.values())


def needed_pegs(case: Case, played: Replay, better: Replay, is_racing: bool) -> Iterator[Reason]:
    """`better` makes the same move as `played`, so the pieces stand on the same squares."""
    pegs = [peg for peg in better.steps[0].turn.pegs if peg not in played.steps[0].turn.pegs]
    uses: dict[str, tuple[Replay, list[Peg]]] = {}
    defences = {peg: _defence(case, peg, played, better) for peg in pegs}
    # A peg that meets the punishment says most, so it comes first.
    for peg in sorted(pegs, key=lambda peg: defences[peg] is None):
        if use := defences[peg] or _attack(case, peg, better, is_racing):
            uses.setdefault(use.words, (use.line, []))[1].append(peg)
    for words, (line, alike) in uses.items():
        sketch = Sketch(played, line, Color.GREEN)
        for peg in alike:
            sketch.peg(peg)
            if (aim := aim_of(peg)) and aim in words:
                sketch.arrow(Move(peg.square, aim))
        yield sketch.reason("needed peg", f"{pegs_named(alike)} would have {words}")


def is_met_by_a_peg(case: Case, played: Replay, better: Replay) -> bool:
    pegs = set(better.steps[0].turn.pegs) - set(played.steps[0].turn.pegs)
    return any(_defence(case, peg, played, better) for peg in pegs)


def _defence(case: Case, peg: Peg, played: Replay, better: Replay) -> _Use | None:
    """What a peg would have done against the line that punishes the turn."""
    side, aim, opening = case.side, aim_of(peg), better.cut(1)
    if not aim or len(played.steps) < 2 or opening.end.winner:
        return None
    reply, in_danger = played.steps[1], _in_danger(played, side)
    # With other pegs, the same reply may end the game before its own pegs.
    line = opening.then(legal_part(opening.end, (reply.turn,)))
    answers = line.end.legal_actions() if len(line.steps) == 2 else []
    again = " once more" * bool(reaching(played.at(1), side, aim))
    capture, escape = Move(peg.square, aim, True), Move(peg.square, aim)
    if reply.move and reply.move.target == aim and not reply.takes_own and capture in answers:
        verb = "guarded" if reply.victim else "covered"
        words = f"{verb} {aim}{again}, so that {reply.move} could be answered by {capture}"
        return _Use(words, _answered(case, line, capture))
    if aim in in_danger:
        return _Use(f"guarded {aim}{again}", opening)
    is_hunted = peg.square in in_danger and peg.square in attacked(reply.after, side)
    is_safe = escape in answers and not reaching(reply.after, side.opponent, aim)
    if is_hunted and is_safe and not reply.victim:
        words = f"given {peg.square} a way out, to {aim}, after {name_of(reply)}"
        return _Use(words, _answered(case, line, escape))
    return None


def _attack(case: Case, peg: Peg, better: Replay, is_racing: bool) -> _Use | None:
    side, position, opening = case.side, better.at(1), better.cut(1)
    if position.winner:
        is_filled = peg.square == better.steps[0].turn.pegs[-1].square
        return _Use(f"filled the piece on {peg.square}", opening) if is_filled else None
    if (aim := aim_of(peg)) in squares_of(position, side.opponent):
        return _Use(f"attacked {side.opponent}’s piece on {aim}", opening)
    if is_racing and is_runner(position, side, peg.square):
        return _Use(f"gone towards filling {peg.square}, {side}’s fullest piece", opening)
    if (used := next_use(better, peg)) and (better.steps[used].victim or used == 2):
        step = better.steps[used]
        when = "next turn" if used == 2 else "later"
        return _Use(f"let {side} play {step.move} {when}", better.cut(used + 1))
    return None


def _in_danger(played: Replay, side: Side) -> set[str | None]:
    """The pieces that the line takes, or else that the reply attacks, as the turn left them."""
    taken = {
        played.follow(step.victim.square, place, 1)
        for place, step in enumerate(played.steps[1:], 1)
        if step.victim and step.victim.side is side
    }
    return taken or {*attacked(played.at(2), side)}


def _answered(case: Case, line: Replay, answer: Move) -> Replay:
    """A line with the move that a peg allows, and any captures that follow from it."""
    line = line.then(case.best_after(line.end, answer))
    settled = (place for place in range(3, len(line.steps) + 1) if line.is_settled(place))
    return line.cut(next(settled, len(line.steps)))


def next_use(line: Replay, peg: Peg) -> int | None:
    """The place at which a peg of the first turn is first jumped by."""
    for place, step in enumerate(line.steps[1:], 1):
        jump = step.move and (step.move.origin, hole_used(step.move))
        if jump == (line.follow(peg.square, 1, place), peg.hole):
            return place
    return None


def idle_pegs(case: Case, played: Replay, better: Replay, is_racing: bool) -> list[Peg]:
    """The turn's pegs that point at no piece, are not jumped by, and do not count in a race."""
    side, position = case.side, played.at(1)
    return [
        peg
        for peg in played.steps[0].turn.pegs
        if peg not in better.steps[0].turn.pegs
        and not ((aim := aim_of(peg)) and position.piece_at(aim))
        and not next_use(played, peg)
        and not ((is_racing or is_race(position)) and is_runner(position, side, peg.square))
    ]


def wasted_pegs(
    case: Case, played: Replay, idle: list[Peg], is_racing: bool = False
) -> Iterator[Reason]:
    if not idle:
        return
    it, be, s = ("it", "is", "s") if len(idle) == 1 else ("they", "are", "")
    why, turns = f"attack{s} nothing and guard{s} nothing", 1
    if len(played.steps) > 1 and not any(played.follow(peg.square, 1, 2) for peg in idle):
        why, turns = f"{be} in the piece that is taken", 2
    elif is_racing:
        why = f"{be} not in {case.side}’s fullest piece"
    elif not any(map(aim_of, idle)):
        why = f"point{s} off the board"
    sketch = Sketch(played, played.cut(turns), Color.YELLOW)
    for peg in idle:
        sketch.peg(peg)
    yield sketch.reason("wasted peg", f"{pegs_named(idle)} {be} no help here: {it} {why}")


def lost_pass(case: Case, played: Replay) -> Iterator[Reason]:
    """A side with no move may pass. A peg that gives it one forces it to play that."""
    pegs = played.steps[0].turn.pegs
    for place, step in enumerate(played.steps[2:], 2):
        if step.side is not case.side or not step.move:
            continue
        new = {(played.follow(peg.square, 1, place), peg.hole): peg for peg in pegs}
        moves = [move for move in step.before.legal_actions() if isinstance(move, Move)]
        if not all((move.origin, hole_used(move)) in new for move in moves):
            continue
        victims = [s.victim for s in played.steps[place : place + 2] if s.victim]
        if not any(v.side is case.side and v.square == step.move.target for v in victims):
            continue
        sketch = Sketch(played, played, Color.RED)
        guilty = list(dict.fromkeys(new[move.origin, hole_used(move)] for move in moves))
        for peg in guilty:
            sketch.peg(peg)
        sketch.arrow(step.move)
        takes, them = ("takes", "it") if len(guilty) == 1 else ("take", "them")
        yield sketch.reason(
            "lost pass",
            f"{pegs_named(guilty)} {takes} away a pass. Without {them}, {case.side} would have no "
            f"move and could stand still. Now it has to play {' or '.join(map(str, moves))}",
        )
        return


def earlier_peg(case: Case, played: Replay, line: Replay, place: int) -> Iterator[Reason]:
    """The turn of the game that placed the peg by which the capture at a place is made."""
    step = line.steps[place]
    if not step.move or not step.victim or step.takes_own or place > _NEAR_CAPTURE:
        return
    hole, square = hole_used(step.move), line.follow(step.move.origin, place, 0)
    for number, turn in reversed(case.history):
        if square and (peg := Peg(square, hole)) in turn.pegs:
            sketch = Sketch(played, line, Color.BLUE)
            sketch.piece(step.move.origin, place, hole)
            when = f"{step.side} placed at turn {number.rstrip('.')}"
            yield sketch.reason(
                "earlier peg", f"the capture {step.move} uses {peg}, a peg that {when}"
            )
            return
        if isinstance(turn.move, Move) and turn.move.target == square:
            square = turn.move.origin
