"""What a sound turn does. The lines are those that the review already has."""

from collections.abc import Iterator
from itertools import chain, islice

from ...record import Color, Mark, Reason
from ...rules import Move
from ..racing import is_race, race
from . import phrases
from .case import Case
from .drawing import Sketch
from .pegs import earlier_peg, is_runner, next_use
from .phrases import exchange_of, listed, pegs_named
from .replay import Replay, aim_of, attacked, reaching, squares_of

_MAX_REASONS = 3
#: A piece that is won later than this many turns is not this turn's doing.
_SOON = 2


def merits_of(case: Case) -> list[Reason]:
    line = Replay(case.position).then(case.played)
    move, opening = line.steps[0].move, line.cut(1)
    if won := _win(case, line):
        more = _quicker(case, line), _key_pegs(line, won), earlier_peg(case, line, opening, 0)
        return [won, *islice(chain(*more), 1)]
    if move and case.takes_back(move):
        return [Sketch(line, opening, Color.BLUE).reason("trades", f"takes back on {move.target}")]
    if gained := _gain(line):
        return [gained, *earlier_peg(case, line, opening, 0)]
    if traded := _trade(line):
        return [traded]
    return list(islice(_aims(case, opening), _MAX_REASONS))


def _quicker(case: Case, line: Replay) -> Iterator[Reason]:
    best = Replay(case.position).then(case.best)
    is_rival = best.end.winner is case.side and case.best[:1] != case.played[:1]
    if is_rival and case.is_slower_than(len(best.steps) // 2 + 1):
        sketch = Sketch(line, best, Color.BLUE)
        yield sketch.reason("misses a win", f"there was a quicker win: {phrases.win(sketch, 0)}")


def _key_pegs(line: Replay, told: Reason) -> Iterator[Reason]:
    """The quiet pegs of a winning turn that the rest of the line jumps by."""
    for peg in line.steps[0].turn.pegs:
        if (used := next_use(line, peg)) and Mark(peg.square, peg.hole) not in told.marks:
            sketch = Sketch(line, line.cut(used + 1), Color.GREEN)
            sketch.peg(peg)
            yield sketch.reason("key peg", f"the peg {peg} prepares {line.steps[used].move}")


def _win(case: Case, line: Replay) -> Reason | None:
    if case.after < 1:
        return None
    if line.end.winner is not case.side:
        return Sketch(line, line, Color.GREEN).reason("keeps a win", "keeps a forced win")
    sketch = Sketch(line, line, Color.GREEN)
    what = "wins the game" if len(line.steps) == 1 else "wins by force"
    return sketch.reason("wins", f"{what}: {phrases.win(sketch, 0)}")


def _gain(line: Replay) -> Reason | None:
    step = line.steps[0]
    won = line.until_gain(step.side)
    if not won or exchange_of(won, step.side).start > _SOON:
        return None
    sketch = Sketch(line, won, Color.GREEN)
    if step.victim and len(won.captures) == 1:
        if not phrases.no_recapture(step):
            return None
        text = f"takes the piece on {step.victim.square}, and {step.side.opponent} cannot take back"
    elif step.victim or phrases.threat(sketch, 0)[1]:
        verb = "starts" if step.victim and won.lost_by(step.side) else "plays"
        text = f"{verb} {phrases.gain(sketch, 0)}"
    else:
        return None
    return sketch.reason("wins a piece", text)


def _trade(line: Replay) -> Reason | None:
    step = line.steps[0]
    racing = phrases.until_race(line.cut(2))
    if step.victim and racing and race(racing.end).winner is step.side:
        sketch = Sketch(line, racing, Color.GREEN)
        text = f"trades down to two against two, where {phrases.race_lead(sketch)}"
        return sketch.reason("wins the race", text)
    if not step.victim or step.takes_own:
        return None
    text, traded = f"takes the piece on {step.victim.square}", line.cut(2)
    if len(traded.steps) == 2 and not traded.lead(step.side) and traded.is_settled(2):
        sketch = Sketch(line, traded, Color.BLUE)
        sketch.arrow(traded.steps[1].move)
        return sketch.reason("trades", f"{text}, for a trade after {traded.steps[1].move}")
    text += f", and {step.side.opponent} cannot take back" * phrases.no_recapture(step)
    return Sketch(line, line.cut(1), Color.BLUE).reason("captures", text)


def _aims(case: Case, line: Replay) -> Iterator[Reason]:
    step, side = line.steps[0], case.side
    position, move = step.after, step.move
    if position.winner:
        return
    in_danger = attacked(position, side)
    if move and move.origin in attacked(step.before, side) and move.target not in in_danger:
        sketch = Sketch(line, line, Color.GREEN)
        sketch.piece(move.target, 1)
        yield sketch.reason("saves a piece", f"moves the attacked piece on {move.origin} to safety")
    sketch = Sketch(line, line, Color.GREEN)
    if targets := phrases.threat(sketch, 0)[1]:
        aimed = [peg for peg in step.turn.pegs if aim_of(peg) in targets]
        hit = [t for t in targets if move and move.target in reaching(position, side, t)]
        text = f"attacks {listed(hit or targets)}"
        if aimed:
            hit = [target for target in targets if target in map(aim_of, aimed)]
            text = f"{pegs_named(aimed)} attack{'s' * (len(aimed) == 1)} {listed(hit)}"
        yield sketch.reason("attacks", text)
    for peg in step.turn.pegs:
        aim = aim_of(peg)
        if aim in squares_of(position, side) and reaching(position, side, aim) == [peg.square]:
            sketch = Sketch(line, line, Color.GREEN)
            sketch.peg(peg)
            sketch.arrow(Move(peg.square, aim))
            which = ", which is attacked" * (aim in in_danger)
            yield sketch.reason("guards", f"the peg {peg} guards {aim}{which}")
    racing = [peg for peg in step.turn.pegs if is_runner(position, side, peg.square)]
    if racing and is_race(position):
        sketch = Sketch(line, line, Color.GREEN)
        text = f"goes on filling {racing[0].square}. As it stands, {phrases.race_lead(sketch)}"
        yield sketch.reason("races", text)
