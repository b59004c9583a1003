"""Lets a board whose `position` is linked to another's follow that board through its game."""

import sys
from typing import Any

import traitlets

from ..record import Place
from ..session import commands as c
from ..session.requests import PlayActions, ReplaceGame
from ..session.session import Session

#: How many calls lie between a link and the trait that it sets.
_DEPTH = 8


def linked_to(board: object) -> Any:
    """The other end of the link that is setting this board's position now, if it is a position.

    A link passes only the value, and a position does not say which turns led to it.
    """
    frame = sys._getframe(1)  # noqa: SLF001
    for _ in range(_DEPTH):
        if not (frame := frame.f_back):  # type: ignore[assignment]
            break
        link = frame.f_locals.get("self")
        if isinstance(link, traitlets.link | traitlets.directional_link):
            ends = (link.source, link.target)
            return next(
                (end for end, name in ends if end is not board and name == "position"), None
            )
    return None


def follow(session: Session, leader: Session) -> None:
    """Go where the leader is, adding any turns that lead there."""
    with leader.held():
        game, (node, step) = leader.cursor.game, leader.cursor.place
        actions = [action for each in node.path()[:-1] for action in each.turn]
        actions += node.turn.actions[:step]
    stand_in = game.copy() if session.game.start != game.start else None
    with session.changing():
        if stand_in:
            session.do(ReplaceGame(stand_in))
        place: Place = session.cursor.game.root.place
        for index, action in enumerate(actions):
            if (following := place.follow(action)) is None:
                session.do(PlayActions(actions[index:]), at=place)
                return
            place = following
        session.do(c.Go(), at=place)
