"""Eigenstate in a notebook: play it, annotate it, analyse it and teach it.

The names in `__all__` are the public interface. Each is imported when it is first used, so that
playing a game loads neither the engine nor anything that draws.
"""

from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Any

from .record import (
    Arrow,
    Color,
    Correction,
    Evaluation,
    Game,
    Mark,
    Node,
    RecordError,
    load,
    load_all,
    loads,
)
from .rules import (
    HOLES,
    SQUARES,
    Action,
    Ending,
    IllegalActionError,
    Move,
    Pass,
    Peg,
    Phase,
    Piece,
    Position,
    PositionError,
    Side,
    Turn,
)
from .rules import Drawable as _Drawable

if TYPE_CHECKING:
    from .analysis import (
        PegValues,
        PieceStory,
        Problem,
        Race,
        Review,
        Summary,
        Threats,
        TurnReview,
        peg_values,
        piece_story,
        puzzles,
        race,
        review,
        summarize,
        threats,
    )
    from .engine import Analysis, Line, Solution, analyze, perft, solve
    from .players import (
        MatchError,
        MatchResult,
        TournamentResult,
        greedy_player,
        match,
        random_player,
        tournament,
    )
    from .players.levels import Engine, Level
    from .render.animation import Animation, animate
    from .render.diagram import diagram, diagram_row
    from .render.display import draw
    from .render.picture import Picture
    from .render.worksheet import Worksheet, worksheet
    from .widgets.board import Board
    from .widgets.canvas import Canvas
    from .widgets.puzzle import Puzzle


__version__ = "0.1.0"

_ON_FIRST_USE = {
    ".engine": "Analysis Line Solution analyze perft solve",
    ".players": "MatchError MatchResult TournamentResult greedy_player match random_player "
    "tournament",
    ".players.levels": "Engine Level",
    ".analysis": "PegValues PieceStory Problem Race Review Summary Threats TurnReview "
    "peg_values piece_story puzzles race review summarize threats",
    ".render.animation": "Animation animate",
    ".render.diagram": "diagram diagram_row",
    ".render.display": "draw",
    ".render.picture": "Picture",
    ".render.worksheet": "Worksheet worksheet",
    ".widgets.board": "Board",
    ".widgets.canvas": "Canvas",
    ".widgets.puzzle": "Puzzle",
}

__all__ = [
    "HOLES",
    "SQUARES",
    "Action",
    "Analysis",
    "Animation",
    "Arrow",
    "Board",
    "Canvas",
    "Color",
    "Correction",
    "Ending",
    "Engine",
    "Evaluation",
    "Game",
    "IllegalActionError",
    "Level",
    "Line",
    "Mark",
    "MatchError",
    "MatchResult",
    "Move",
    "Node",
    "Pass",
    "Peg",
    "PegValues",
    "Phase",
    "Picture",
    "Piece",
    "PieceStory",
    "Position",
    "PositionError",
    "Problem",
    "Puzzle",
    "Race",
    "RecordError",
    "Review",
    "Side",
    "Solution",
    "Summary",
    "Threats",
    "TournamentResult",
    "Turn",
    "TurnReview",
    "Worksheet",
    "analyze",
    "animate",
    "diagram",
    "diagram_row",
    "draw",
    "greedy_player",
    "load",
    "load_all",
    "loads",
    "match",
    "peg_values",
    "perft",
    "piece_story",
    "puzzles",
    "race",
    "random_player",
    "review",
    "solve",
    "summarize",
    "threats",
    "tournament",
    "worksheet",
]


def __getattr__(name: str) -> Any:
    module = next(
        (module for module, names in _ON_FIRST_USE.items() if name in names.split()), None
    )
    if module is None:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(module, __name__), name)
    return value


def __dir__() -> list[str]:
    return list(__all__)


def _paint(value: object) -> Any:
    from .render.display import mimebundle

    return mimebundle(value)


def _write_html(game: Game, path: str | PathLike[str]) -> None:
    from .render.writeup import save_html

    save_html(game, path)


_Drawable._painter = _paint
Game._html_writer = _write_html
