"""The public searches: the best lines, and scores for given actions and turns."""

import threading
from collections.abc import Callable, Iterable

from ..rules import (
    Action,
    IllegalActionError,
    Playable,
    Position,
    PositionLike,
    as_actions,
    as_position,
)
from ..rules.errors import quoted
from .limits import MOST_NODES, MOST_THREADS, Limit, check_count, check_stop
from .loading import require_ready
from .options import Judgement
from .results import Analysis

#: No position has more moves than this.
MOST_LINES = 144


def analyze(
    position: PositionLike,
    seconds: float | None = None,
    nodes: int | None = None,
    lines: int = 1,
    threads: int = 1,
    *,
    stop: threading.Event | None = None,
    on_update: Callable[[Analysis], None] | None = None,
) -> Analysis:
    """Search for the best ways to finish the turn, for one second if no limit is given.

    The lines have different moves, or different pegs once the move is made. `on_update` is called
    on the calling thread after each depth. Ctrl-C and `stop` return what has been found so far.
    One thread with a limit of nodes always gives the same answer.
    """
    return search(
        as_position(position),
        Limit.of(seconds, nodes),
        Judgement(),
        lines=min(MOST_LINES, check_count("lines", lines, MOST_NODES)),
        threads=check_count("threads", threads, MOST_THREADS),
        stop=stop,
        on_update=on_update,
    )


def search(
    position: Position,
    limit: Limit,
    judgement: Judgement,
    *,
    lines: int = 1,
    threads: int = 1,
    stop: threading.Event | None = None,
    on_update: Callable[[Analysis], None] | None = None,
) -> Analysis:
    """`analyze` with checked arguments and a choice of evaluation, for the players."""
    check_stop(stop)
    if on_update is not None and not callable(on_update):
        raise TypeError(f"on_update must be a function of an analysis, not {quoted(on_update)}")
    if position.winner:
        return Analysis(position, (), 0, 0, 0.0)
    require_ready(stop)
    from .deepening import Deepening

    return Deepening(position, limit, lines, threads, judgement, stop, on_update).run()


def score_actions(
    position: PositionLike,
    seconds: float | None = None,
    nodes: int | None = None,
    *,
    actions: Iterable[Action | str] | None = None,
    stop: threading.Event | None = None,
) -> dict[Action, float]:
    """The chance to win for the side to act after each legal action, or each given one.

    All are searched to the same depth, and share the limit. `stop` keeps the last whole depth.
    """
    position = as_position(position)
    chosen = position.legal_actions() if actions is None else as_actions(actions)
    scores = score_turns(position, chosen, seconds, nodes, stop=stop)
    return dict(zip(chosen, scores, strict=True))


def score_turns(
    position: PositionLike,
    turns: Iterable[Playable],
    seconds: float | None = None,
    nodes: int | None = None,
    *,
    stop: threading.Event | None = None,
) -> list[float]:
    """The chance to win for the side to act after each turn, all searched to the same depth.

    A turn that stops short, such as a move alone, is scored with the best way to finish it.
    """
    position, limit = as_position(position), Limit.of(seconds, nodes)
    check_stop(stop)
    if isinstance(turns, str):
        raise TypeError(f"turns must be a list of turns: write [{turns!r}]")
    outcomes = [_within_turn(position, turn) for turn in turns]
    if not outcomes:
        return []
    require_ready(stop)
    from .deepening import compare

    return compare(position.side, outcomes, limit, stop)


def _within_turn(position: Position, turn: Playable) -> Position:
    side = position.side
    for action in as_actions(turn):
        if position.side is not side and not position.winner:
            raise IllegalActionError(f"{side}'s turn is over before {action}")
        position = position.play(action)
    return position
