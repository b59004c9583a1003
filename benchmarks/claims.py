"""Reads a reason's words back, and checks each claim by replaying its line with the rules.

It shares no code with what writes the reasons. A square that no known claim accounts for is an
error, so a new sentence cannot go unchecked.
"""

import re
from collections.abc import Callable
from typing import Any

from eigen_widget import Game, Move, Node, Position, Side, Turn
from eigen_widget.record import Reason

NUMBERS = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_PARTS = {
    "SQS": r"SQ(?:(?:, | and )SQ)*",
    "PEGS": r"PEG(?: and PEG)?",
    "MOVES": r"MOVE(?:(?:, | and | or )MOVE)*",
    "TURN": r"(?:MOVE|--|PEG)(?: PEG)*",
    "MOVE": r"[a-f][1-6][-x][a-f][1-6]",
    "PEG": r"[a-f][1-6]:[NSEW]+",
    "SQ": r"[a-f][1-6](?![-x:])",
    "SIDE": "dark|light",
}
_CHECKS: list[tuple[re.Pattern[str], Callable[..., Any]]] = []


def claim(pattern: str) -> Callable[[Callable[..., Any]], None]:
    for name, part in _PARTS.items():
        pattern = re.sub(rf"\b{name}\b", f"(?:{part})", pattern)
    return lambda check: _CHECKS.append((re.compile(pattern, re.IGNORECASE), check))


def names(text: str) -> list[str]:
    return re.split(", | and | or ", text)


def number(word: str) -> int:
    return NUMBERS.index(word) if word in NUMBERS else int(word)


def aim(peg: str) -> str:
    square, hole = peg.split(":")
    east, north = hole.count("E") - hole.count("W"), hole.count("N") - hole.count("S")
    return f"{chr(ord(square[0]) + east)}{int(square[1]) + north}"


def owner(position: Position, square: str) -> Side | None:
    return next((piece.side for piece in position.pieces() if piece.square == square), None)


def takers(position: Position, side: Side, square: str) -> list[str]:
    return [piece.square for piece in position.pieces(side) if square in piece.reach]


def fullest(position: Position, side: Side) -> int:
    return max(len(piece.pegs) for piece in position.pieces(side))


class Shown:
    """A reason's line, played on from the node before the turn."""

    def __init__(self, parent: Node, turn: Turn, reason: Reason) -> None:
        self.history, self.start, self.turn = parent.path()[1:], parent.position, turn
        self.side, self.foe = self.start.side, self.start.side.opponent
        self.after, self.line, self.at = self.start.play(turn), reason.line, [self.start]
        for played in reason.line:
            self.at.append(self.at[-1].play(played))
        self.end = self.at[-1]
        self.moves = [str(played.move) for played in reason.line]
        self.captures = [move for move in self.moves if "x" in move]
        #: The turn of the line that the sentence is about: the reply, where that is the trouble.
        self.subject = int(reason.kind.startswith(("loses", "allows", "bad")))

    def lost(self, side: str) -> int:
        return len(self.start.pieces(side.lower())) - len(self.end.pieces(side.lower()))

    @property
    def balance(self) -> int:
        return self.lost(self.foe) - self.lost(self.side)

    @property
    def actor(self) -> Side:
        return self.at[self.subject].side

    @property
    def reached(self) -> Position:
        return self.at[self.subject + 1]

    def attacks(self, squares: str) -> bool:
        return all(
            owner(self.reached, square) is self.actor.opponent
            and takers(self.reached, self.actor, square)
            for square in names(squares)
        )

    def cannot_take_back(self, place: int) -> bool:
        position, square = self.at[place + 1], self.moves[place][3:]
        return not takers(position, self.at[place].side.opponent, square)


def faults_in(parent: Node, turn: Turn, reason: Reason) -> list[str]:
    """The claims of a reason that are false, or that cannot be read."""
    shown, rest = Shown(parent, turn, reason), reason.text
    faults = [] if _kind_holds(shown, reason.kind) else [reason.kind]
    for pattern, check in _CHECKS:
        for found in pattern.finditer(reason.text):
            try:
                holds = check(shown, *found.groups())
            except (ValueError, LookupError, StopIteration):
                holds = False
            if not holds:
                faults.append(found[0])
            rest = rest[: found.start()] + " " * len(found[0]) + rest[found.end() :]
    if re.search(r"[a-f][1-6]", rest):
        faults.append(f"unread: {' '.join(rest.split())}")
    if any(mark.hole and not shown.after.piece_at(mark.square) for mark in reason.marks):
        faults.append("a hole is marked where there is no piece")
    return faults


def faults_in_game(game: Game) -> list[tuple[str, str, list[str]]]:
    return [
        (str(node), reason.text, faults)
        for node in game.main_line()
        for reason in (node.evaluation.reasons if node.evaluation else ())
        if node.parent and (faults := faults_in(node.parent, node.turn, reason))
    ]


def _kind_holds(s: Shown, kind: str) -> bool:
    is_played = s.line[0] == s.turn
    last = s.moves[-1]
    is_over = bool(s.end.winner) or "x" not in last or s.cannot_take_back(len(s.line) - 1)
    return {
        "loses a piece": is_played and s.balance < 0 and is_over,
        "misses a piece": not is_played and s.balance > 0 and is_over,
        "wins a piece": is_played and s.balance > 0 and is_over,
        "allows a win": is_played and s.end.winner is s.foe,
        "misses a win": not is_played and s.end.winner is s.side,
        "wins": is_played and s.end.winner is s.side,
        "bad trade": is_played and s.balance == 0 and is_over,
        "needed peg": not is_played and s.line[0].move == s.turn.move,
    }.get(kind, True)


@claim(r"(?:allows|misses|plays|starts with|prefers|take back with) (TURN)")
def _opens(s: Shown, turn: str) -> bool:
    named = Turn(turn)
    return any(set(named) <= set(played) for played in s.line[:2])


def _has_pegs_of(s: Shown, pegs: str) -> bool:
    return set(names(pegs)) <= set(map(str, s.line[s.subject].pegs))


claim(r"(?:and|with|allows|misses|plays) the pegs? (PEGS)")(_has_pegs_of)


@claim(r"pegs? (PEGS)(?:, which)? attacks? (SQS)")
def _pegs_attack(s: Shown, pegs: str, squares: str) -> bool:
    is_aimed = set(map(aim, names(pegs))) == set(names(squares))
    return _has_pegs_of(s, pegs) and is_aimed and s.attacks(squares)


@claim(r"two pegs attack (SQS)")
def _two_pegs(s: Shown, squares: str) -> bool:
    aims = {aim(str(peg)) for peg in s.line[s.subject].pegs}
    return aims == set(names(squares)) and s.attacks(squares)


claim(r"(?:^|which )attacks? (SQS)")(Shown.attacks)
claim(r"while (SQS) (?:is|are) attacked too")(Shown.attacks)


@claim(r"only one can be saved|cannot (?:both|all) get away|has no safe square")
def _no_escape(s: Shown) -> bool:
    position, foe = s.reached, s.actor
    doomed = [p.square for p in position.pieces(foe.opponent) if takers(position, foe, p.square)]
    for move in position.legal_actions():
        after = position.play(move)
        squares = [
            move.target if isinstance(move, Move) and move.origin == d else d for d in doomed
        ]
        if after.winner is foe.opponent or not any(takers(after, foe, d) for d in squares):
            return False
    return bool(doomed)


@claim(r"after (MOVES), (SIDE) has lost (\w+) pieces? and SIDE (?:only )?(\w+)")
def _tally(s: Shown, moves: str, side: str, own: str, other: str) -> bool:
    counts = s.lost(side), s.lost(Side(side).opponent)
    return names(moves) == s.captures and counts == (number(own), number(other))


@claim(r"after (MOVES), each side has lost (\w+) piece")
def _level(s: Shown, moves: str, count: str) -> bool:
    return names(moves) == s.captures and {s.lost(side) for side in Side} == {number(count)}


@claim(r"(MOVES), which win (\w+) pieces")
def _wins_pieces(s: Shown, moves: str, count: str) -> bool:
    return names(moves) == s.captures and abs(s.balance) == number(count)


@claim(r"(SIDE) wins a piece (next turn|\w+ turns later), with (MOVE)")
def _wins_later(s: Shown, side: str, when: str, move: str) -> bool:
    place = s.subject + 2 * (1 if when == "next turn" else number(when.split()[0]))
    return s.moves[place] == move and s.lost(Side(side.lower()).opponent) == 1 > s.lost(side)


@claim(r"would have won a piece (?:by |\()(MOVES)")
def _would_win(s: Shown, moves: str) -> bool:
    return names(moves) == s.captures and s.line[0].move == s.turn.move


@claim(r"gets one back with (MOVE)")
def _gets_back(s: Shown, move: str) -> bool:
    return len(s.after.play(move).pieces(s.side)) < len(s.after.pieces(s.side))


@claim(r"(SIDE) cannot take back")
def _no_recapture(s: Shown, side: str) -> bool:
    return s.actor.opponent == side and "x" in s.moves[s.subject] and s.cannot_take_back(s.subject)


@claim(r"leaves (SQ) to be taken by SIDE’s (SQ)")
def _leaves(s: Shown, square: str, taker: str) -> bool:
    return s.moves[1] == f"{taker}x{square}" and owner(s.start, square) is s.side


@claim(r"moves to (SQ), where SIDE’s (SQ) takes it")
def _moves_into(s: Shown, square: str, taker: str) -> bool:
    return s.moves[0].endswith(square) and s.moves[1] == f"{taker}x{square}"


@claim(r"moves away the piece that guarded (SQ), so SIDE’s (SQ) takes it")
def _unguards(s: Shown, square: str, taker: str) -> bool:
    return s.moves[0][:2] in takers(s.start, s.side, square) and s.moves[1] == f"{taker}x{square}"


def _takes_own(s: Shown, move: str) -> bool:
    steps = zip(s.at, s.moves, strict=False)
    return any(played == move and owner(at, move[3:]) is at.side for at, played in steps)


claim(r"(MOVE)(?: captures one of SIDE’s own|, capturing its own|, a capture of its own)")(
    _takes_own
)
claim(r"captures its own piece \((MOVE)\)")(_takes_own)


@claim(r"has no move but to capture its own piece \((MOVE)\)")
def _forced_to_take_own(s: Shown, move: str) -> bool:
    at = s.at[s.moves.index(move)]
    return all(owner(at, str(other)[3:]) is at.side for other in at.legal_actions())


@claim(r"(MOVE) leaves (SIDE) with one piece")
def _last_capture(s: Shown, move: str, side: str) -> bool:
    return s.moves[-1] == move and len(s.end.pieces(side)) == 1


@claim(r"(?:(MOVE) )?makes it two against two, where (SIDE)’s full piece wins")
def _full_piece(s: Shown, move: str | None, side: str) -> bool:
    is_full = s.end.winner == side and fullest(s.end, Side(side)) == 24
    return move in (None, s.moves[-1]) and len(s.end.pieces()) == 4 and is_full


@claim(r"(?:fills|filled) the piece on (SQ)")
def _fills(s: Shown, square: str) -> bool:
    return any(p.square == square and p.is_full for p in s.end.pieces(s.end.winner))


@claim(r"forced win in (\w+) turns?")
def _length(s: Shown, count: str) -> bool:
    return (len(s.line) - s.subject) // 2 + 1 == number(count)


@claim(r"two against two \((MOVES)\)")
def _down_to_two(s: Shown, moves: str) -> bool:
    return names(moves) == s.captures and [len(s.end.pieces(side)) for side in Side] == [2, 2]


def _turns_to_fill(s: Shown, side: Side) -> int:
    return (25 - fullest(s.end, side)) // 2


@claim(r"(SIDE) fills a piece (\w+) turns? sooner \(in (\d+) turns? against (\d+)\)")
def _sooner(s: Shown, side: str, lead: str, own: str, other: str) -> bool:
    needed = _turns_to_fill(s, Side(side)), _turns_to_fill(s, Side(side).opponent)
    return needed == (int(own), int(other)) and int(other) - int(own) == number(lead) > 0


@claim(r"both need (\d+) turns? to fill a piece and (SIDE) goes first")
def _level_race(s: Shown, count: str, side: str) -> bool:
    return {_turns_to_fill(s, own) for own in Side} == {int(count)} and s.end.side == side


@claim(r"with (MOVES), (SIDE) gives \w+ pieces? with (\d+) pegs?(?: in all)? for (\w+) with (\d+)")
def _trade(s: Shown, moves: str, side: str, own: str, count: str, other: str) -> bool:
    steps = zip(s.at, s.moves, strict=False)
    taken = [piece for at, move in steps if "x" in move and (piece := at.piece_at(move[3:]))]
    pegs = [sum(len(p.pegs) for p in taken if (p.side == side) == own) for own in (True, False)]
    is_level = s.balance == 0 and s.lost(side) == number(count)
    return names(moves) == s.captures and is_level and pegs == [int(own), int(other)]


@claim(r"^the pegs? (PEGS) would have (?:guarded|covered|attacked SIDE’s piece on) (SQ)")
def _would_reach(s: Shown, pegs: str, square: str) -> bool:
    return _has_pegs_of(s, pegs) and set(map(aim, names(pegs))) == {square}


claim(r"^the pegs? (PEGS) would have")(_has_pegs_of)
claim(r"would have guarded (SQ)")(lambda s, square: owner(s.reached, square) is s.side)
claim(r"attacked SIDE’s piece on (SQ)")(Shown.attacks)
claim(r"(SQ) once more")(lambda s, square: bool(takers(s.after, s.side, square)))
claim(r"so that (MOVE) could be answered by (MOVE)")(lambda s, *moves: tuple(s.moves[1:3]) == moves)
claim(r"(?:let SIDE play|prepares) (MOVE)")(lambda s, move: s.moves[-1] == move)
claim(r"^the peg (PEG) prepares")(_has_pegs_of)


@claim(r"given (SQ) a way out, to (SQ), after (TURN|a pass)")
def _way_out(s: Shown, square: str, target: str, reply: str) -> bool:
    position = s.at[2]
    is_safe = not takers(position, s.foe, target) and not owner(position, target)
    is_shown = (
        set(Turn(reply.replace("a pass", "--"))) <= set(s.line[1])
        and s.moves[2] == f"{square}-{target}"
    )
    return is_shown and is_safe and bool(takers(position, s.foe, square))


@claim(r"filling (SQ)")
def _is_fullest(s: Shown, square: str) -> bool:
    piece = s.at[1].piece_at(square)
    return piece is not None and len(piece.pegs) == fullest(s.at[1], s.side)


@claim(r"pegs? (PEGS) (?:is|are) no help here: \w+ (.*)")
def _idle(s: Shown, pegs: str, why: str) -> bool:
    def is_so(peg: str) -> bool:
        piece = s.after.piece_at(peg[:2])
        if "off the board" in why:
            return not re.fullmatch("[a-f][1-6]", aim(peg))
        if "fullest" in why:
            return piece is not None and len(piece.pegs) < fullest(s.after, s.side)
        return (
            s.moves[1].endswith(f"x{peg[:2]}") if "taken" in why else not owner(s.after, aim(peg))
        )

    return all(peg in map(str, s.turn.pegs) and is_so(peg) for peg in names(pegs))


@claim(r"pegs? (PEGS) takes? away a pass.* has to play (MOVES)")
def _no_pass(s: Shown, pegs: str, moves: str) -> bool:
    holes = [peg.split(":")[1] for peg in names(pegs)]
    is_new = all(any(aim(f"{m[:2]}:{hole}") == m[3:] for hole in holes) for m in names(moves))
    is_forced = any(list(map(str, at.legal_actions())) == names(moves) for at in s.at[2::2])
    return is_new and is_forced and set(names(pegs)) <= set(map(str, s.turn.pegs))


@claim(r"the capture (MOVE) uses (PEG), a peg that (SIDE) placed at turn (\d+)")
def _placed(s: Shown, move: str, peg: str, side: str, count: str) -> bool:
    node = next(n for n in s.history if n.side == side and n.number.rstrip(".") == count)
    place = next(p for p, played in enumerate(s.moves) if played == move and s.at[p].side == side)
    later = [n.turn for n in s.history[node.ply :]] + list(s.line[:place])
    square = peg[:2]
    for turn in later:
        square = str(turn.move)[3:] if str(turn.move)[:2] == square else square
    is_its_peg = square == move[:2] and aim(square + peg[2:]) == move[3:]
    return peg in map(str, node.turn.pegs) and is_its_peg


@claim(r"^the peg (PEG) guards (SQ)(, which is attacked)?")
def _guards(s: Shown, peg: str, square: str, attacked: str | None) -> bool:
    is_own = aim(peg) == square and owner(s.after, square) is s.side
    return (
        _has_pegs_of(s, peg) and is_own and bool(attacked) == bool(takers(s.after, s.foe, square))
    )


@claim(r"moves the attacked piece on (SQ) to safety")
def _escapes(s: Shown, square: str) -> bool:
    was_attacked = s.moves[0][:2] == square and bool(takers(s.start, s.foe, square))
    return was_attacked and not takers(s.after, s.foe, s.moves[0][3:])


@claim(r"takes the piece on (SQ)")
def _takes(s: Shown, square: str) -> bool:
    return s.moves[0].endswith(f"x{square}") and owner(s.start, square) is s.foe


@claim(r"takes back on (SQ)")
def _takes_back(s: Shown, square: str) -> bool:
    return all(str(move).endswith(f"x{square}") for move in (s.history[-1].turn.move, s.moves[0]))


claim(r"\. After (MOVE),(?! SIDE has lost)")(lambda s, move: s.moves[-2] == move)
claim(r"for a trade after (MOVE)")(lambda s, move: s.moves[1] == move and s.balance == 0)
