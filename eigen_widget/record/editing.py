"""The edits that change the shape of a game's tree. Each is one step of undo."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from ..rules import Action, IllegalActionError, Phase, Playable, Position, Turn, as_actions
from .journal import Edit

if TYPE_CHECKING:
    from .node import Node, Place


@contextmanager
def edit_at(node: "Node") -> Iterator[Edit]:
    with node._game._journal.edit() as edit:
        if node is not node._game._last_end and not node._is_attached():
            raise ValueError(f"{node} is no longer in its game: it was deleted or undone")
        edit.before = edit.before or node._place()
        edit.after = node._place()
        yield edit


def split_turns(position: Position, actions: Playable) -> list[tuple[Turn, Position]]:
    """Check actions and group them in turns, of which the last may be unfinished."""
    turns: list[tuple[Turn, Position]] = []
    current: list[Action] = []
    for action in as_actions(actions):
        written, position = position._step(action)
        current.append(written)
        if position.phase in (Phase.MOVE, Phase.OVER):
            turns.append((Turn(current), position))
            current = []
    return [*turns, (Turn(current), position)] if current else turns


def advance(place: "Place", action: Action) -> "Place":
    """Play one action at a place, following a turn that is already there where it can."""
    node, step = place
    with edit_at(node) as edit:
        written, position = node._position_at(step)._step(action)
        at_its_end = step == len(node._turn)
        if at_its_end and not node.is_complete:
            played: tuple[Action, ...] = (*node._turn, written)
            reached = _extend(node, Turn(played), position)
        else:
            parent = node if at_its_end else node._parent
            assert parent
            played = (written,) if at_its_end else (*node._turn.actions[:step], written)
            candidates = parent._children if at_its_end else (node, *parent._children)
            alike = (c for c in candidates if c._turn.actions[: len(played)] == played)
            reached = next(alike, None) or _child(parent, Turn(played), position)
        edit.actions += 1
        if edit.before.node is node:
            edit.before = edit.before._replace(step=min(step, edit.before.step))
        after = edit.after = place._replace(node=reached, step=len(played))
        return after


def add_line(node: "Node", actions: Playable) -> "Node":
    with edit_at(node) as edit:
        for turn, position in split_turns(node._position, actions):
            if node.is_complete:
                node = _child(node, turn, position)
            else:
                node = _extend(node, Turn((*node._turn, *turn)), position)
        edit.after = node._place()
        return node


def promote(node: "Node", all_the_way: bool) -> None:
    with edit_at(node), node._game._changing_course():
        for branch in reversed(node.path()):
            parent = branch._parent
            if parent and parent._children[0] is not branch:
                _set_children(parent, branch, *_without(parent, branch))
                if not all_the_way:
                    return


def delete(node: "Node") -> None:
    if not (parent := node._parent):
        raise ValueError("the start cannot be deleted")
    with edit_at(node) as edit, node._game._changing_course():
        _set_children(parent, *_without(parent, node))
        edit.after = parent._place()


def correct(node: "Node", actions: Playable) -> tuple["Node", int, int, tuple[str, ...]]:
    if not (parent := node._parent):
        raise ValueError("the start is not a turn, so it cannot be corrected")
    game = node._game
    with edit_at(node) as edit:
        turns = split_turns(parent._position, actions)
        if len(turns) != 1 or turns[0][1].phase not in (Phase.MOVE, Phase.OVER):
            raise IllegalActionError(f"the correction of {node} must be one whole turn")
        if turns[0][0] == node._turn:
            return node, sum(1 for _ in node.walk()) - 1, 0, ()
        length, seat = game.end._ply, parent._children.index(node)
        _set_children(parent, *_without(parent, node))
        new = _child(parent, *turns[0])
        others = _without(parent, new)
        seat = min(seat, parent._children.index(new))
        _set_children(parent, *others[:seat], new, *others[seat:])
        kept, stops = _graft(node, new)
        if game.end._ply != length or game.position.winner:
            game.resume()
        edit.after = new._place()
        return new, kept, sum(1 for _ in node.walk()) - 1 - kept, tuple(stops)


def _graft(old: "Node", new: "Node") -> tuple[int, list[str]]:
    """Replay what followed `old` after `new`, with its notes, as far as each line is legal."""
    kept, stops = 0, []
    pending = [(old, new)]
    while pending:
        source, copy = pending.pop()
        # Stored analysis was of other positions.
        notes = copy._notes.merged(replace(source._notes, evaluation=None))
        copy._game._journal.set(copy, "_notes", notes)
        copied = []
        for child in source._children:
            try:
                copied.append((child, _child(copy, *_replay(copy, child._turn))))
            except IllegalActionError as error:
                stops.append(f"{child} ({error})")
        first = dict.fromkeys(twin for _, twin in copied)
        _set_children(copy, *first, *(c for c in copy._children if c not in first))
        kept += len(copied)
        pending.extend(reversed(copied))
    return kept, stops


def _replay(parent: "Node", turn: Turn) -> tuple[Turn, Position]:
    """A turn in a new position, cut short if it now ends sooner."""
    if not parent.is_complete:
        raise IllegalActionError("the turn before it now has a peg left to place")
    position, played = parent._position, []
    for action in turn:
        written, position = position._step(action)
        played.append(written)
        if position.phase in (Phase.MOVE, Phase.OVER):
            break
    return Turn(played), position


def _child(parent: "Node", turn: Turn, position: Position) -> "Node":
    child = parent._child(turn)
    if child is None:
        parent._game._check_open(parent)
        child = type(parent)(parent._game, parent, turn, position)
        _set_children(parent, *parent._children, child)
    return child


def _extend(node: "Node", turn: Turn, position: Position) -> "Node":
    """Lengthen an unfinished turn. If it then equals a sibling, the two become one node."""
    journal, parent = node._game._journal, node._parent
    assert parent
    node._game._check_open(node)
    twin = parent._child(turn)
    if twin is None:
        journal.set(node, "_turn", turn)
        journal.set(node, "_position", position)
        if node._notes.evaluation:
            journal.set(node, "_notes", replace(node._notes, evaluation=None))
        return node
    journal.set(twin, "_notes", twin._notes.merged(replace(node._notes, evaluation=None)))
    _set_children(parent, *dict.fromkeys(twin if c is node else c for c in parent._children))
    return twin


def _without(parent: "Node", child: "Node") -> "list[Node]":
    return [other for other in parent._children if other is not child]


def _set_children(parent: "Node", *children: "Node") -> None:
    game = parent._game
    if children[:1] != parent._children[:1]:
        grows_main_line = parent is game._last_end and children
        game._journal.set(game, "_last_end", children[0] if grows_main_line else game.root)
    game._journal.set(parent, "_children", children)
