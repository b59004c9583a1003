"""Scores that can be compared with each other, because all are from one depth."""

import threading
from collections.abc import Iterable, Sequence

from ..rules import (
    Action,
    IllegalActionError,
    Playable,
    Position,
    PositionLike,
    Side,
    as_actions,
    as_position,
)
from .chances import chance
from .kernel.protocol import JobKind
from .limits import Limit, check_stop
from .loading import require_ready
from .running import TimedRun, is_brief

#: The first depth of every position is searched whatever the limit, so only a few are brief.
_MAX_BRIEF_POSITIONS = 16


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
    return score_positions(position.side, outcomes, limit, stop)


def _within_turn(position: Position, turn: Playable) -> Position:
    side = position.side
    for action in as_actions(turn):
        if position.side is not side and not position.winner:
            raise IllegalActionError(f"{side}'s turn is over before {action}")
        position = position.play(action)
    return position


def score_positions(
    side: Side, positions: Sequence[Position], limit: Limit, stop: threading.Event | None
) -> list[float]:
    """One side's chance to win in each position."""
    scores = zip(positions, compare_scores(side, positions, limit, stop), strict=True)
    return [float(p.winner is side) if p.winner else chance(score) for p, score in scores]


def compare_scores(
    side: Side, positions: Sequence[Position], limit: Limit, stop: threading.Event | None
) -> list[int]:
    """One side's score in each position, at the deepest depth that all of them reached."""
    if not positions:
        return []
    kernel = require_ready(stop)
    run, distinct = TimedRun(limit.seconds, stop), list(dict.fromkeys(positions))
    job = kernel.job(JobKind.COMPARE, distinct[0], limit, side=side is Side.LIGHT)
    job.add_alternatives(distinct)
    run.wait_for(
        [job.step], job.halt, brief=is_brief(limit) and len(distinct) <= _MAX_BRIEF_POSITIONS
    )
    scores = dict(zip(distinct, job.alternative_scores, strict=True))
    return [scores[position] for position in positions]
