"""How a line wins a piece, the race or the game, in words that fit after "Allows" or "Misses"."""

from collections.abc import Iterable, Sequence

from ..._wording import counted
from ...rules import PASS, Ending, Move, Peg, Side
from ..racing import is_race, race
from .drawing import Sketch
from .replay import Replay, ReplayedTurn, aim_of, attacked, reaching

_NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
#: A race that is more captures away than this is not one turn's doing.
_MAX_CAPTURES = 4


def listed(things: Iterable[object]) -> str:
    *most, last = map(str, things)
    return f"{', '.join(most)} and {last}" if most else last


def spelled(count: int, noun: str = "") -> str:
    """Such as "two pieces"."""
    number = _NUMBERS[count] if count < len(_NUMBERS) else str(count)
    return f"{number} {noun}{'s' * (count != 1)}" if noun else number


def pegs_named(pegs: Sequence[Peg]) -> str:
    return f"the peg{'s' * (len(pegs) > 1)} {listed(pegs)}"


def name_of(step: ReplayedTurn) -> str:
    return "a pass" if step.turn.move == PASS else str(step.move or step.turn)


def exchange_of(line: Replay, side: Side) -> range:
    """The run of captures in which a side goes a piece up for good."""
    steps = line.steps
    first = last = max(p for p in range(len(steps)) if line.lead(side, p) <= 0)
    while first and steps[first - 1].victim:
        first -= 1
    while last + 1 < len(steps) and steps[last + 1].victim:
        last += 1
    return range(first, last + 1)


def tally(line: Replay, loser: Side) -> str:
    lost, taken = len(line.lost_by(loser)), len(line.lost_by(loser.opponent))
    other = f"{loser.opponent} only {spelled(taken)}" if taken else f"{loser.opponent} none"
    return f"{loser} has lost {spelled(lost, 'piece')} and {other}"


def no_recapture(step: ReplayedTurn) -> bool:
    return step.move is not None and not reaching(step.after, step.side.opponent, step.move.target)


def gain(sketch: Sketch, first: int) -> str:
    """The turn at a place, and how it leads to the piece that its side has won at the end."""
    line = sketch.line
    step, side = line.steps[first], line.steps[first].side
    run = exchange_of(line, side)
    sketch.arrow(step.move)
    for place in run:
        if (victim := line.steps[place].victim) and victim.side is not side:
            sketch.piece(victim.square, place)
    if step.victim and len(line.captures) == 1:
        safely = "cannot take back" if no_recapture(step) else "does not take back in this line"
        return f"{name_of(step)}, which wins a piece: {side.opponent} {safely}"
    count = f"after {listed(line.captures)}, {tally(line, side.opponent)}"
    if step.victim and not line.lost_by(side):
        return f"{listed(line.captures)}, which win {spelled(len(line.captures), 'piece')}"
    if step.victim:
        return f"an exchange that {side} wins: {count}"
    opening, targets = threat(sketch, first)
    place = next(p for p, later in enumerate(line.steps) if p > first and later.victim)
    capture, wait = line.steps[place], (place - first + 1) // 2
    if capture.takes_own and capture.side is not side:
        return f"{opening}. Then {own_capture(capture)}"
    if wait == 1 and capture.victim:
        fallen = line.follow(capture.victim.square, place, first + 1)
        opening += trap(step, targets) if fallen in targets else ""
    if len(line.captures) > 1:
        return f"{opening}. {side.title()} comes out ahead: {count}"
    when = "next turn" if wait == 1 else f"{spelled(wait, 'turn')} later"
    return f"{opening}. {side.title()} wins a piece {when}, with {capture.move}"


def threat(sketch: Sketch, place: int) -> tuple[str, list[str]]:
    """A turn with what it attacks, and the squares of those pieces."""
    step = sketch.line.steps[place]
    targets = [] if step.after.winner else attacked(step.after, step.side.opponent)
    aimed = [peg for peg in step.turn.pegs if aim_of(peg) in targets]
    by_pegs = [target for target in targets if target in map(aim_of, aimed)]
    mover = step.move and step.move.target
    by_move = [
        t for t in targets if t not in by_pegs and mover in reaching(step.after, step.side, t)
    ]
    if not by_pegs and not by_move:
        return name_of(step), []
    for peg in aimed:
        sketch.peg(peg, place + 1)
    for target in targets:
        sketch.piece(target, place + 1)
    if not aimed:
        words = f"{step.move}, which attacks {listed(by_move)}"
    elif all(peg.square == mover for peg in aimed):
        pegs = f"peg {aimed[0]} attacks" if len(aimed) == 1 else "two pegs attack"
        words = f"{step.move}, whose {pegs} {listed(by_pegs)}"
    else:
        words = f"{pegs_named(aimed)}, which attack{'s' * (len(aimed) == 1)} {listed(by_pegs)}"
        words = f"{name_of(step)} and {words}" if step.turn.move else words
    if others := [target for target in targets if target not in (by_pegs or by_move)]:
        words += f" while {listed(others)} {'is' if len(others) == 1 else 'are'} attacked too"
    return words, targets


def trap(step: ReplayedTurn, targets: list[str], is_won: bool = True) -> str:
    """That no move at all gets the attacked pieces out of reach, if that is so."""
    position, side = step.after, step.side
    for move in position.legal_actions():
        after = position.play(move)
        moved = {move.origin: move.target} if isinstance(move, Move) else {}
        is_safe = not any(reaching(after, side, moved.get(t, t)) for t in targets)
        if is_safe or after.winner is side.opponent:
            return ""
    if len(targets) == 1:
        return "; that piece has no safe square to go to"
    if len(targets) > 2:
        return "; they cannot all get away"
    return "; only one can be saved" if is_won else "; they cannot both get away"


def own_capture(step: ReplayedTurn) -> str:
    own = {piece.square for piece in step.before.pieces(step.side)}
    is_forced = all(isinstance(m, Move) and m.target in own for m in step.before.legal_actions())
    verb = "has no move but to capture" if is_forced else "captures"
    return f"{step.side} {verb} its own piece ({step.move})"


def ending(step: ReplayedTurn) -> str:
    """What the last turn of a game does."""
    winner = step.after.side
    if step.takes_own and step.side is not winner:
        return own_capture(step)
    if step.after.ending is Ending.CAPTURE:
        return f"{step.move} leaves {winner.opponent} with one piece"
    if step.turn.pegs:
        full = step.turn.pegs[-1].square
        return f"{winner} fills the piece on {full}, which wins at two against two"
    how = f"{step.move}, a capture of its own piece," if step.takes_own else step.move
    return f"{how} makes it two against two, where {winner}’s full piece wins"


def win(sketch: Sketch, first: int) -> str:
    """How the side that plays at a place goes on to win, as a sentence."""
    steps = sketch.line.steps
    step = steps[first]
    sketch.arrow(step.move)
    if len(steps) == first + 1:
        if step.victim:
            sketch.piece(step.victim.square, first)
        for peg in step.turn.pegs:
            sketch.peg(peg, first + 1)
        return ending(step)
    opening, targets = threat(sketch, first)
    if step.takes_own:
        opening = f"{step.move}, capturing its own piece"
    elif not targets and step.turn.move and step.turn.pegs:
        opening = f"{name_of(step)} and {pegs_named(step.turn.pegs)}"
    elif len(targets) > 1:
        opening += trap(step, targets)
    last = {2: "Then", 3: f"After {name_of(steps[first + 1])},"}.get(
        len(steps) - first, "In the end,"
    )
    return f"it starts with {opening}. {last} {ending(steps[-1])}"


def until_race(line: Replay) -> Replay | None:
    """The line as far as two against two, with the captures over."""
    for place, step in enumerate(line.steps, 1):
        if is_race(step.after) and not step.after.winner:
            is_near = len(line.cut(place).captures) <= _MAX_CAPTURES
            return line.cut(place) if is_near and not attacked(step.after, step.side) else None
    return None


def race_lead(sketch: Sketch) -> str:
    """Who is ahead in the race at the end of the line, and by how much."""
    found, place = race(sketch.line.end), len(sketch.line.steps)
    assert found.winner
    for runner in found.runners.values():
        sketch.piece(runner.square, place)
    own, other = found.turns[found.winner], found.turns[found.winner.opponent]
    if own == other:
        return f"both need {counted(own, 'turn')} to fill a piece and {found.winner} goes first"
    sooner = f"{found.winner} fills a piece {spelled(other - own, 'turn')} sooner"
    return f"{sooner} (in {counted(own, 'turn')} against {other})"
