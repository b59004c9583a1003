"""What the board shows about the position: live lines, layers, hints and users' own numbers."""

from collections.abc import Callable, Mapping
from threading import Timer
from typing import TYPE_CHECKING, Any, TypeAlias

from ..render.heat import Heat
from ..render.look import heat_color
from ..render.tree_data import Data
from ..rules import Position, Side, Turn
from .live import LOCK
from .worker import Job, activity_of

if TYPE_CHECKING:
    from ..engine import Analysis
    from .board import Board

Values: TypeAlias = Mapping[Any, float]

LINES = 3
_PEG_SECONDS = 1.5
#: A reader who steps quickly should not start a search at every turn.
_SETTLING_SECONDS = 0.08
#: The first depths come faster than anyone can read them.
_SECONDS_BETWEEN_LINES = 0.15


class Insight:
    """Results are dropped as the position changes, and are sent with the position they are for."""

    def __init__(self, board: "Board") -> None:
        self._board = board
        self._position: Position | None = None
        self._jobs: dict[str, Job] = {}
        self._results: Data = {}
        self._hint: tuple[Turn, int] | None = None
        self._own_values: tuple[Callable[[Position], Heat | None], str] | None = None

    def sync(self) -> None:
        board, position = self._board, self._board._session.position
        if position != self._position:
            hint = self._rest_of_hint(position)
            self.cancel()
            self._position, self._hint = position, hint
            self._evaluate_own_values()
        playing = not position.winner
        self._keep("lines", board.analysis and playing, "Analysing", self._analyse)
        self._keep("pegs", board.layer == "pegs" and playing, "Valuing pegs", self._value_pegs)

    def cancel(self) -> None:
        for job in self._jobs.values():
            job.cancel()
        self._jobs, self._results, self._hint = {}, {}, None

    def show_values(self, source: Callable[[Position], Heat | None] | None, label: str) -> None:
        self._own_values = None if source is None else (source, label)
        self._evaluate_own_values()

    def hint(self) -> None:
        """The piece at the first asking, and the turn at the second."""
        position = self._board._session.position
        if self._hint:
            self._hint = self._hint[0], 2
        elif not position.winner and not activity_of(self._jobs.get("hint")):

            def work(job: Job) -> None:
                job.prepare_engine()
                turn = self._board._find_hint(position, job.stop)
                with job.changing():
                    self._hint = (turn, 1) if turn else None

            self._jobs["hint"] = Job(self._board, "Looking for a hint", work)

    def data(self) -> Data:
        data = dict(self._results)
        if activities := {n: job.activity for n, job in self._jobs.items() if job.is_active}:
            data["busy"] = activities
        if self._hint:
            data["hint"] = {"turn": str(self._hint[0]), "stage": self._hint[1]}
        if self._board.layer == "threats" and self._position:
            data["threats"] = _threats_data(self._position)
        return {**data, "position": str(self._position)} if data else {}

    def _keep(
        self, name: str, wanted: bool, activity: str, work: Callable[[Job, Position], None]
    ) -> None:
        position = self._board._session.position

        def settled_work(job: Job) -> None:
            if not job.stop.wait(_SETTLING_SECONDS):
                job.prepare_engine()
                work(job, position)

        if wanted and name not in self._jobs:
            self._jobs[name] = Job(self._board, activity, settled_work)
        elif not wanted and name in self._jobs:
            self._jobs.pop(name).cancel()
            self._results.pop(name, None)

    def _analyse(self, job: Job, position: Position) -> None:
        from ..engine import analyze

        unshown: list[Analysis] = []

        def show() -> None:
            with LOCK:
                if job.is_active and unshown:
                    with self._board._changing():
                        self._results["lines"] = _lines_data(unshown[-1])
                unshown.clear()

        def show_soon(analysis: "Analysis") -> None:
            with LOCK:
                if not unshown:
                    Timer(_SECONDS_BETWEEN_LINES, show).start()
                unshown.append(analysis)

        seconds = self._board.analysis_seconds
        show_soon(analyze(position, seconds, lines=LINES, stop=job.stop, on_update=show_soon))
        show()

    def _value_pegs(self, job: Job, position: Position) -> None:
        from ..analysis import peg_values

        result = peg_values(position, _PEG_SECONDS, stop=job.stop, progress=False)
        label = f"{result.side.title()}'s chance to win with that peg"
        with job.changing():
            self._results["pegs"] = _heat_data(Heat.of(result.values, ".0%"), label)

    def _evaluate_own_values(self) -> None:
        self._results.pop("values", None)
        if self._own_values:
            source, label = self._own_values
            try:
                heat = source(self._board._session.position)
            except Exception as error:
                self._board._report(error)
                return
            if heat and heat.values:
                self._results["values"] = _heat_data(heat, label)

    def _rest_of_hint(self, position: Position) -> tuple[Turn, int] | None:
        """A hint lasts for as long as the player follows it."""
        if self._hint and self._position:
            turn, stage = self._hint
            legal = self._position.legal_actions()
            for action in turn:
                rest = Turn(other for other in turn if other != action)
                if action in legal and self._position.play(action) == position:
                    return (
                        (rest, stage) if stage == 2 and len(rest) and not position.winner else None
                    )
        return None


def _lines_data(analysis: "Analysis") -> Data:
    darks_turn = analysis.position.side is Side.DARK
    lines = []
    for line in analysis.lines:
        forced = line.win_in or (line.loss_in and -line.loss_in)
        lines.append(
            {
                "score": line.score if darks_turn else 1 - line.score,
                "forced": forced and (forced if darks_turn else -forced),
                "turns": [str(turn) for turn in line.turns],
            }
        )
    return {"depth": analysis.depth, "lines": lines}


def _heat_data(heat: Heat, label: str) -> Data:
    cells = {k: [heat_color(part), heat.label(k), part] for k, part in heat.fractions().items()}
    return {"cells": cells, "label": label, "range": heat.extremes() if cells else ["", ""]}


def _threats_data(position: Position) -> Data:
    from ..analysis import threats

    found = threats(position)
    return {
        "control": {str(side): dict(found.control[side]) for side in Side},
        "attacked": list(found.attacked),
        "undefended": list(found.undefended),
        "onePegAway": {str(near.peg): near.target for near in found.one_peg_away},
    }
