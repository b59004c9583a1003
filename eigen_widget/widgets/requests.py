"""Checks and carries out what the front end asks for. `js/src/protocol.ts` lists the same."""

from base64 import b64decode
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .. import record
from ..record import Arrow, Mark, Node
from ..record.node import Place
from ..record.sources import game_from_text
from ..rules import IllegalActionError, Position, PositionError, Side, as_actions
from ..rules.errors import quoted
from .opponent import HUMAN
from .session import Session, position_at

if TYPE_CHECKING:
    from .board import Board
    from .puzzle import Puzzle

Field = TypeVar("Field")
Drawn = TypeVar("Drawn")


class MalformedRequestError(ValueError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"The board sent a message that Python cannot use: {reason}")


class Request:
    """One message, whose fields are checked as they are read."""

    def __init__(self, board: "Board", content: object) -> None:
        if not isinstance(content, dict):
            raise MalformedRequestError(f"{quoted(content)} is not an object")
        self.board: Board = board
        self.session: Session = board._session
        self._content = content

    def field(self, name: str, kind: type[Field]) -> Field:
        value = self._content.get(name)
        if type(value) is not kind:
            raise MalformedRequestError(f"its {name} is {quoted(value)}")
        return value

    def optional(self, name: str, kind: type[Field]) -> Field | None:
        return None if self._content.get(name) is None else self.field(name, kind)

    def place(self) -> Place:
        node, step = self.board._feed.nodes.get(self.field("node", int)), self.field("step", int)
        if node is None or not min(1, len(node.turn)) <= step <= len(node.turn):
            raise MalformedRequestError("it names no place in this game")
        if node is not self.session.game.end and not node._is_attached():
            raise ValueError(f"{node} is no longer in the game")
        return Place(node, step)

    def node(self) -> Node:
        return self.place().node

    def carry_out(self) -> bool:
        """False if the board has changed since the request was made, which drops it."""
        kind = self.field("type", str)
        if kind not in self.board._accepted_requests:
            raise MalformedRequestError(f"its type is {quoted(kind)}")
        handler, counter = _HANDLERS[kind]
        if counter and self.field(counter, int) != getattr(self.session, counter):
            return False
        handler(self)
        return True


def _go(request: Request) -> None:
    request.session.show(request.place(), jump=False)
    request.board._guide = request.field("client", str)


def _play(request: Request) -> None:
    place, board = request.place(), request.board
    if place == request.session.live and board._opponent.activity:
        raise IllegalActionError(f"it is the computer's turn, as {position_at(place).side}")
    board._play_at(place, request.field("actions", str))


def _add_line(request: Request) -> None:
    """A line of the engine's, as one step of undo. The computer does not answer it."""
    session, place, shown = request.session, request.place(), request.field("shown", int)
    actions, live = as_actions(request.field("actions", str)), session.live
    with session.one_edit():
        session.play(actions[:shown], place)
        session.play(actions[shown:], session.place, follow=False)
    session.play_on_from(live)


def _annotate(request: Request) -> None:
    name = request.field("note", str)
    if name not in ("comment", "comment_before", "glyph"):
        raise MalformedRequestError(f"its note is {quoted(name)}")
    request.node().annotate(**{name: request.field("text", str)})


def _draw(request: Request) -> None:
    node, square, color = request.node(), request.field("square", str), request.field("color", str)
    erases = request.field("erases", bool)
    if target := request.optional("target", str):
        arrow = Arrow(square, target, color)
        others = [a for a in node.arrows if (a.origin, a.target) != (arrow.origin, arrow.target)]
        node.arrows = _toggled(others, arrow, node.arrows, erases)
    else:
        mark = Mark(square, request.optional("hole", str), color)
        rest = [m for m in node.marks if (m.square, m.hole) != (mark.square, mark.hole)]
        node.marks = _toggled(rest, mark, node.marks, erases)


def _toggled(
    others: list[Drawn], drawn: Drawn, now: tuple[Drawn, ...], erases: bool
) -> list[Drawn]:
    if not erases and len(others) < len(now):
        return list(now)
    return others if drawn in now else [*others, drawn]


def _tag(request: Request) -> None:
    name, value = request.field("name", str).strip(), request.field("text", str)
    if value:
        request.session.game.tags[name] = value
    else:
        request.session.game.tags.pop(name, None)


def _keeping_the_place(edit: Callable[[Node], None]) -> Callable[[Request], None]:
    def handler(request: Request) -> None:
        place = request.place()
        request.session.show(place, jump=False)
        edit(place.node)

    return handler


def _correct(request: Request) -> None:
    node = request.node()
    if not node.parent or node.parent.children[0] is node:
        raise ValueError("play the right turn as a variation first, then use it as the correction")
    correction = node.parent.children[0].correct(node.turn)
    request.session.show(correction.node._place())
    request.board._say(str(correction))


def _open(request: Request) -> None:
    data = request.optional("data", str)
    text = request.field("text", str) if data is None else ""
    game = game_from_text(text) if data is None else record.loads(b64decode(data, validate=True))
    request.board.game = game


def _set_up(request: Request) -> None:
    position, analyse = Position.parse(request.field("text", str)), request.field("analyse", bool)
    if position.winner:
        from ..render.words import state_of

        raise PositionError(f"this game would be over before it starts. {state_of(position)}")
    request.board.new_game(position)
    if analyse:
        request.board.analysis = request.board._opponent.paused = True


def _choose_player(request: Request) -> None:
    level = request.optional("level", int)
    setattr(request.board, Side(request.field("side", str)), HUMAN if level is None else level)


def _pause(request: Request) -> None:
    if request.field("on", bool):
        request.board.pause()
    else:
        request.board.resume()


def _choose_layer(request: Request) -> None:
    request.board.layer = request.field("layer", str) or None


def _switch(trait: str) -> Callable[[Request], None]:
    return lambda request: setattr(request.board, trait, request.field("on", bool))


#: Each request's handler, and the session's counter that must not have moved since it was made.
_HANDLERS: dict[str, tuple[Callable[[Request], Any], str | None]] = {
    "go": (_go, "jumps"),
    "play": (_play, "revision"),
    "line": (_add_line, "revision"),
    "undo": (lambda request: request.board.undo(), "revision"),
    "redo": (lambda request: request.board.redo(), "revision"),
    "new": (lambda request: request.board.new_game(), "revision"),
    "open": (_open, "serial"),
    "setup": (_set_up, "serial"),
    "annotate": (_annotate, "serial"),
    "draw": (_draw, "serial"),
    "tag": (_tag, "serial"),
    "promote": (_keeping_the_place(Node.promote), "revision"),
    "mainline": (_keeping_the_place(Node.make_main_line), "revision"),
    "delete": (_keeping_the_place(Node.delete), "revision"),
    "correct": (_correct, "revision"),
    "resign": (lambda request: request.session.game.resign(request.field("side", str)), "serial"),
    "agree": (lambda request: request.session.game.agree_draw(), "serial"),
    "playon": (lambda request: request.session.game.resume(), "serial"),
    "player": (_choose_player, None),
    "pause": (_pause, None),
    "flip": (_switch("flipped"), None),
    "analysis": (_switch("analysis"), None),
    "layer": (_choose_layer, None),
    "hint": (lambda request: request.board._insight.hint(), "revision"),
    "review": (lambda request: request.board._reviewer.switch(request.field("on", bool)), "serial"),
    "next": (
        lambda request: cast("Puzzle", request.board)._turn_to(request.field("by", int)),
        "serial",
    ),
}
REQUESTS = frozenset(_HANDLERS)
