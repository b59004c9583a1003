"""A board on which to find a forced win."""

from collections.abc import Iterable
from threading import Event
from typing import Any, TypeAlias

import traitlets as tl

from ..analysis import Problem, Verdict, hint, judge, puzzles
from ..record import Game, Node
from ..record.editing import split_turns
from ..record.node import Place
from ..render.tree_data import Data
from ..rules import IllegalActionError, Playable, Position, PositionLike, Side, Turn
from ..rules.errors import quoted
from .board import Board
from .opponent import Opponent
from .session import position_at
from .worker import Job

Problems: TypeAlias = Problem | int | PositionLike | Iterable[Problem]


class Puzzle(Board):
    """Find the win. Every answer that wins in time is accepted, and a wrong one is refuted.

    Give nothing for the shipped collection, a puzzle's number in it, a `Problem` or a list of
    them, or any position: the solver then looks for its shortest win within `turns`.
    """

    _accepted_requests = frozenset({"go", "play", "flip", "hint", "next"})

    status = tl.Enum(
        ("open", "checking", "solved", "wrong", "unknown"),
        "open",
        read_only=True,
        help="How the present try stands.",
    )

    def __init__(self, problem: Problems | None = None, *, turns: int = 3, **traits: Any) -> None:
        self._problems, self._index = _problems_of(problem, turns)
        self._judge = _Judge(self)
        traits.setdefault("flipped", self.problem.position.side is Side.LIGHT)
        super().__init__(self.problem.position, **traits)

    @property
    def problem(self) -> Problem:
        return self._problems[self._index]

    @property
    def explanation(self) -> str:
        """What the solver said about the last turn."""
        return self._judge.verdict.explanation if self._judge.verdict else ""

    def retry(self) -> None:
        self._turn_to(0)

    def next(self) -> None:
        """Go on to the next puzzle of the set."""
        self._turn_to(1)

    def undo(self) -> None:
        """A try is taken back whole."""
        self.retry()

    def redo(self) -> None:
        raise TypeError("a puzzle has no redo: play the answer again")

    def _replace_game(self, game: Game) -> None:
        raise TypeError("a puzzle keeps its position: make a new Puzzle, or use Board(puzzle.game)")

    def _turn_to(self, by: int) -> None:
        with self._changing():
            if not 0 <= self._index + by < len(self._problems):
                raise ValueError("there are no more puzzles in this set")
            self._index += by
            self._judge.reset()
            self._session.replace_game(Game(self.problem.position))
            if by:
                self.flipped = self.problem.position.side is Side.LIGHT

    def _make_opponent(self) -> Opponent:
        return self._judge

    def _play_at(self, place: Place, actions: Playable) -> None:
        if self._judge.status != "open" or place != self._session.live:
            raise IllegalActionError("this is not the turn to answer: wait for the reply, or retry")
        if len(split_turns(position_at(place), actions)) > 1:
            raise IllegalActionError("play one turn at a time: the engine answers each")
        self._session.play(actions, place)

    def _find_hint(self, position: Position, stop: Event) -> Turn | None:
        turn = hint(position, self._judge.turns_left, stop=stop)
        if turn is None and not stop.is_set():
            raise ValueError("no win is left from here: start again")
        return turn

    def _settle(self) -> None:
        super()._settle()
        self.set_trait("status", self._judge.status)

    def _state_data(self) -> Data:
        problem, left = self.problem, self._judge.turns_left
        puzzle = {
            "title": " · ".join(filter(None, (problem.title or "Puzzle", problem.grade))),
            "goal": "Win this turn" if left == 1 else f"Win in {left} turns",
            "status": self._judge.status,
            "message": self.explanation.removeprefix("Solved: "),
            "index": self._index,
            "count": len(self._problems),
        }
        return {**super()._state_data(), "puzzle": puzzle}


class _Judge(Opponent):
    """Takes the defender's part: it proves each turn right or wrong, and replies."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        self._puzzle = puzzle
        self.reset()

    def reset(self) -> None:
        self.cancel()
        self.status, self.turns_left = "open", self._puzzle.problem.win_in
        self.verdict: Verdict | None = None
        self._judged: Node | None = None

    def sync(self) -> None:
        node = self._puzzle._session.live.node
        if self._job and self._job.error:
            self.status = "unknown"
        answered = node.side is self._puzzle.problem.position.side and node.is_complete
        if answered and self.status == "open" and node is not self._judged:
            self.status, self.verdict, self._judged = "checking", None, node
            self._job = Job(self._puzzle, "Checking", lambda job: self._check(job, node))

    def _check(self, job: Job, node: Node) -> None:
        assert node.parent
        if not node.position.winner:
            job.prepare_engine()
        verdict = judge(node.parent.position, node.turn, self.turns_left, stop=job.stop)
        for action in verdict.reply or ():
            self._play_after_a_pause(job, action)
        with job.changing():
            self.verdict = verdict
            self.status = "open" if verdict.status == "correct" else str(verdict.status)
            if self.status == "open":
                self.turns_left -= 1
                self._puzzle._say("Right. Keep going.")
            self.cancel()


def _problems_of(given: Problems | None, turns: int) -> tuple[list[Problem], int]:
    if given is None:
        return puzzles(), 0
    if type(given) is int:
        if not 1 <= given <= len(puzzles()):
            raise ValueError(f"the puzzles are numbered 1 to {len(puzzles())}, not {given}")
        return puzzles(), given - 1
    listed: list[Any] = (
        [given] if isinstance(given, str) or not isinstance(given, Iterable) else [*given]
    )
    if not listed:
        raise ValueError(f"there is no puzzle in {quoted(given)}")
    return [p if isinstance(p, Problem) else Problem.from_position(p, turns) for p in listed], 0
