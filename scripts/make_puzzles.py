"""Makes the shipped puzzles from self-play: `python -m scripts.make_puzzles`.

Every limit is in nodes, so one seed and one version of the engine always give the same file.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from statistics import fmean
from typing import TypeVar

from eigen_widget import engine
from eigen_widget._progress import Progress
from eigen_widget.analysis import Grade, Theme, hint, judge, race, threats
from eigen_widget.analysis.problems import FORMAT
from eigen_widget.analysis.racing import is_race
from eigen_widget.analysis.result import is_mid_turn
from eigen_widget.analysis.story import hole_used
from eigen_widget.players import random_player
from eigen_widget.players.levels import Level
from eigen_widget.rules import Action, Move, Peg, Position, Side, Turn

OUTPUT = Path(__file__).parent.parent / "eigen_widget" / "analysis" / "puzzles.json"
LEVELS = (2, 3, 4, 5)
RANDOM_OPENING_TURNS = 2
LONGEST_GAME = 120
#: Left alone, the levels seldom race, so in this share of games both sides are keen to.
RACING_SHARE, RACING_NODES, RACING_COST = 0.6, 500, 0.15
#: Only a game's last turns are searched for wins.
LAST_TURNS = 8
#: Races are rare, so near one this many other moves are tried in place of the one played.
BRANCHES, NEAR_RACE_TURNS = 6, 3
LONGEST_WIN = 3
#: A real test: few of the turns solve it, and so does a random move with random pegs.
MAX_SHARE, MAX_LUCK = 0.10, 0.125
#: Longer proofs would keep a player waiting for a verdict.
MAX_PROOF_NODES = 40_000
MAX_COUNTING_NODES = 1_500_000
#: Seconds that no proof comes near, so that the clock decides nothing.
PATIENCE = 600.0
#: Two puzzles are too alike if no more than this many pieces stand differently.
MAX_ALIKE = 1
#: Of each theme.
MAX_WINS_IN_ONE = 3

Item = TypeVar("Item")


@dataclass(frozen=True)
class WinningTurns:
    """Every first turn that wins a position in time."""

    position: Position
    win_in: int
    solutions: tuple[Turn, ...]
    legal_turns: int
    #: The chance that a random move, and then random pegs, solve it.
    luck: float

    @property
    def share(self) -> float:
        return len(self.solutions) / self.legal_turns

    @property
    def needs_pegs(self) -> bool:
        """Whether no move wins with most of the pegs that could follow it."""
        counts = Counter(turn.move for turn in self.solutions)
        return all(2 * n < _peg_choices(self.position.play(m)) for m, n in counts.items() if m)


def self_play(seed: int, number: int) -> list[Position]:
    """The positions of one game between two of the engine's levels."""
    rng = random.Random(f"{seed} {number}")
    players = {side: Level(rng.choice(LEVELS)) for side in Side}
    is_racing = rng.random() < RACING_SHARE
    positions = [Position()]
    while not (now := positions[-1]).winner and len(positions) <= LONGEST_GAME:
        player = random_player if len(positions) <= RANDOM_OPENING_TURNS else players[now.side]
        turn = player(now, rng=rng)
        positions.append(now.play(_racing(now, turn, rng) if is_racing else turn))
    return positions


def _racing(position: Position, turn: Turn, rng: random.Random) -> Turn:
    """The same move with its pegs in the fullest piece, if that costs little."""
    filling = _filling(position, turn.actions[0], rng)
    plain, racing = engine.score_turns(position, [turn, filling], nodes=RACING_NODES)
    return filling if racing >= plain - RACING_COST else turn


def _filling(position: Position, move: Action, rng: random.Random) -> Turn:
    actions, after = [move], position.play(move)
    while is_mid_turn(after):
        unfilled = [piece for piece in after.pieces(after.side) if not piece.is_full]
        piece = max(unfilled, key=lambda piece: len(piece.pegs))
        actions.append(Peg(piece.square, rng.choice(piece.empty_holes)))
        after = after.play(actions[-1])
    return Turn(actions)


def candidates(seed: int, number: int) -> Iterator[Position]:
    """A game's last positions, and some that another move would have led to."""
    rng = random.Random(f"{seed} {number} branches")
    for position in self_play(seed, number)[:-1][-LAST_TURNS:]:
        yield position
        if race(position).turns[position.side.opponent] <= NEAR_RACE_TURNS:
            moves = position.legal_actions()
            for move in rng.sample(moves, min(BRANCHES, len(moves))):
                if not (after := position.play(_filling(position, move, rng))).winner:
                    yield after


def _peg_choices(position: Position) -> int:
    """The number of ways to finish a turn whose move is made."""
    if not is_mid_turn(position):
        return 1
    pegs = position.legal_actions()
    openers = sum(is_mid_turn(position.play(peg)) for peg in pegs)
    closers = len(pegs) - openers
    return closers + openers * closers + openers * (openers - 1) // 2


def study(position: Position) -> WinningTurns | None:
    """None if there is no short win, or if it is too easy to hit on or too slow to prove."""
    engine.prepare()
    from eigen_widget.engine.solving import PlainSolver, UnfinishedError

    solver, side = PlainSolver(MAX_PROOF_NODES), position.side
    try:
        solver.allow(MAX_PROOF_NODES)
        lengths = range(1, LONGEST_WIN + 1)
        win_in = next((n for n in lengths if solver.wins(position, side, n)), None)
        if win_in is None:
            return None

        def wins(after: Position) -> bool:
            left = win_in if is_mid_turn(after) else win_in - 1
            return solver.wins(after, side, left) if left else after.winner is side

        def finishes(start: Position, choices: list[Action]) -> Iterator[tuple[Action, ...]]:
            if not is_mid_turn(start):
                yield ()
                return
            # Both pegs of a winning pair would win as the first.
            good = [peg for peg in choices if wins(start.play(peg))]
            good.sort(key=lambda peg: not is_mid_turn(start.play(peg)))
            for index, peg in enumerate(good):
                yield from ((peg, *rest) for rest in finishes(start.play(peg), good[index + 1 :]))

        solver.allow(MAX_COUNTING_NODES)
        outcomes = {move: position.play(move) for move in position.legal_actions()}
        winning = {move: after for move, after in outcomes.items() if wins(after)}
        if 3 * len(winning) > len(outcomes):
            return None
        found = {m: list(finishes(after, after.legal_actions())) for m, after in winning.items()}
    except UnfinishedError:
        return None
    choices = {move: _peg_choices(after) for move, after in outcomes.items()}
    solutions = tuple(Turn((move, *pegs)) for move in found for pegs in found[move])
    luck = fmean(len(found.get(move, ())) / choices[move] for move in outcomes)
    result = WinningTurns(position, win_in, solutions, sum(choices.values()), luck)
    return result if result.share <= MAX_SHARE and luck <= MAX_LUCK else None


def theme_of(found: WinningTurns) -> Theme | None:
    """The theme that holds for every solution, if one does."""
    position, solutions = found.position, found.solutions
    victims = {_victim(position, turn) for turn in solutions}
    can_fill = race(position).turns[position.side] <= found.win_in
    if victims == {position.side}:
        return Theme.SELF_CAPTURE
    if position.side in victims:
        return None
    if can_fill and found.win_in == 2 and all(_forcing_reply(position, t) for t in solutions):
        return Theme.SELF_CAPTURE
    if can_fill:
        ending = position.play(main_line(found)).ending
        is_run = ending == "full piece" and all(_runs_the_race(found, t) for t in solutions)
        return Theme.RACE if is_run else None
    if found.needs_pegs and all(_forks(position, turn) for turn in solutions):
        return Theme.PEG_FORK
    if found.needs_pegs and victims == {None} and _needs_a_quiet_peg(found):
        return Theme.QUIET_PEG
    return Theme.CAPTURE if victims == {position.side.opponent} else None


def _victim(position: Position, turn: Turn) -> str | None:
    piece = position.piece_at(turn.move.target) if isinstance(turn.move, Move) else None
    return piece.side if piece else None


def _forcing_reply(position: Position, turn: Turn) -> Turn | None:
    """A defence to a win in two after which only a self-capture wins."""
    after = position.play(turn)
    for move in after.legal_actions():
        reply = _filling(after, move, random.Random(0))
        last = after.play(reply)
        moves = (Turn([move]) for move in last.legal_actions())
        others = (last.play(m) for m in moves if _victim(last, m) is not last.side)
        if not last.winner and not any(_wins_now(end, last.side) for end in others):
            return reply
    return None


def _wins_now(moved: Position, side: Side) -> bool:
    if moved.winner or not is_race(moved):
        return moved.winner is side
    return moved.side is side and race(moved).turns[side] == 1


def main_line(found: WinningTurns) -> list[Turn]:
    """A solution, played out against a defence that lasts longest and shows its point."""
    position, line = found.position, list[Turn]()
    for left in range(found.win_in, 0, -1):
        turn = hint(position, left, seconds=PATIENCE)
        if turn is None:
            break
        reply = _forcing_reply(position, turn) if left == 2 else None
        reply = reply or judge(position, turn, left, seconds=PATIENCE).reply
        line += filter(None, (turn, reply))
        position = found.position.play(line)
    return line


def _runs_the_race(found: WinningTurns, turn: Turn) -> bool:
    """Whether a piece is, or can still be, filled in time."""
    after = found.position.play(turn)
    return race(after).turns[found.position.side] < found.win_in


def _aimed(position: Position, turn: Turn) -> dict[Peg, str]:
    """The turn's pegs that point at an opposing piece, with that piece's square."""
    attacks = threats(position.play(turn)).attacks
    pegs = {Peg(attack.origin, hole_used(attack)): attack.target for attack in attacks}
    return {peg: pegs[peg] for peg in turn.pegs if peg in pegs}


def _forks(position: Position, turn: Turn) -> bool:
    """Whether the new pegs attack two pieces that the move alone does not."""
    assert turn.move
    already = threats(position.play(turn.move)).attacked
    return len(set(_aimed(position, turn).values()) - set(already)) >= 2


def _needs_a_quiet_peg(found: WinningTurns) -> bool:
    """Whether each solution has a peg that attacks nothing, and that few others could replace."""
    partners = Counter((turn.move, peg) for turn in found.solutions for peg in turn.pegs)
    for turn in found.solutions:
        assert turn.move
        holes, aimed = (
            len(found.position.play(turn.move).legal_actions()),
            _aimed(found.position, turn),
        )
        pairs = (turn.pegs, turn.pegs[::-1]) if len(turn.pegs) == 2 else ()
        if not any(p not in aimed and 4 * partners[turn.move, other] < holes for p, other in pairs):
            return False
    return True


def difficulty(found: WinningTurns) -> float:
    """The turns to see, and something for each thing that makes the first one hard to find."""
    is_quiet = all(_victim(found.position, turn) is None for turn in found.solutions)
    if found.win_in == 1:
        return 1 + found.needs_pegs / 2
    return found.win_in + found.needs_pegs / 2 + (found.share < 0.001) / 2 + is_quiet / 4


def grade_of(found: WinningTurns) -> Grade:
    points = difficulty(found)
    return Grade.EASY if points <= 2.75 else Grade.MEDIUM if points <= 3.25 else Grade.HARD


def are_alike(first: Position, second: Position) -> bool:
    """Whether two positions have nearly the same squares, in any mirror and for either side."""

    def layout(position: Position, files: str, ranks: str) -> set[tuple[bool, str]]:
        mirror = str.maketrans("abcdef123456", files + ranks)
        return {(p.side is position.side, p.square.translate(mirror)) for p in position.pieces()}

    plain = layout(first, "abcdef", "123456")
    mirrors = (layout(second, f, r) for f in ("abcdef", "fedcba") for r in ("123456", "654321"))
    return any(max(len(plain - other), len(other - plain)) <= MAX_ALIKE for other in mirrors)


def collect(seed: int, games: int) -> dict[tuple[Theme, Grade], list[tuple[int, WinningTurns]]]:
    pools: dict[tuple[Theme, Grade], list[tuple[int, WinningTurns]]] = defaultdict(list)
    with Progress(games, "Playing games") as bar:
        for number in range(games):
            for position in candidates(seed, number):
                if (found := study(position)) and (theme := theme_of(found)):
                    pools[theme, grade_of(found)].append((number, found))
            bar.advance()
    return pools


def _interleaved(lists: Iterable[list[Item]]) -> list[Item]:
    return [item for items in zip_longest(*lists) for item in items if item]


def choose(
    pools: dict[tuple[Theme, Grade], list[tuple[int, WinningTurns]]], each: int
) -> list[tuple[Theme, int, WinningTurns]]:
    """Up to `each` of every theme, spread over the grades, and no two from one game."""
    taken: list[tuple[int, Position]] = []
    chosen: dict[Theme, list[tuple[Theme, int, WinningTurns]]] = {theme: [] for theme in Theme}
    for theme in sorted(Theme, key=lambda t: sum(len(pools[t, grade]) for grade in Grade)):
        quick = [entry for entry in pools[theme, Grade.EASY] if entry[1].win_in == 1]
        longer = _interleaved([e for e in pools[theme, g] if e[1].win_in > 1] for g in Grade)
        for entries, goal in ((quick, MAX_WINS_IN_ONE), (longer, each)):
            for game, found in entries:
                is_new = all(g != game and not are_alike(found.position, p) for g, p in taken)
                if is_new and len(chosen[theme]) < goal:
                    taken.append((game, found.position))
                    chosen[theme].append((theme, game, found))
    # Among puzzles of one difficulty, the themes take turns.
    return sorted(_interleaved(chosen.values()), key=lambda entry: difficulty(entry[2]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=320)
    parser.add_argument("--each", type=int, default=16, help="puzzles of each theme")
    parser.add_argument("--output", type=Path, default=OUTPUT)
    options = parser.parse_args()
    pools = collect(options.seed, options.games)
    entries = [
        {
            "position": str(found.position),
            "win_in": found.win_in,
            "theme": theme,
            "grade": grade_of(found),
            "solution": [str(turn) for turn in main_line(found)],
            "solving_turns": len(found.solutions),
            "legal_turns": found.legal_turns,
            "game": game,
        }
        for theme, game, found in choose(pools, options.each)
    ]
    origin = {"engine": engine.VERSION, "seed": options.seed, "games": options.games}
    head = json.dumps({"format": FORMAT, "made_by": "scripts/make_puzzles.py", **origin})
    rows = ",\n".join(map(json.dumps, entries))
    options.output.write_text(f'{head[:-1]}, "puzzles": [\n{rows}\n]}}\n', encoding="utf-8")
    kept = Counter((entry["theme"], entry["grade"]) for entry in entries)
    for theme in Theme:
        counts = (f"{kept[theme, g]} of {len(pools[theme, g])} {g}" for g in Grade)
        print(f"{theme}: {', '.join(counts)}")


if __name__ == "__main__":
    main()
