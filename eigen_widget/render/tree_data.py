"""A game as the plain data that the front end reads. `js/src/protocol.ts` has the same shapes."""

from typing import Any, TypeAlias

from ..record import Evaluation, Game, Node, writer
from ..record.annotations import NO_NOTES
from .words import outcome_of

Data: TypeAlias = dict[str, Any]


def node_data(node: Node) -> Data:
    position = node.position
    data: Data = {
        "parent": node.parent._id if node.parent else None,
        "children": [child._id for child in node.children],
        "turn": str(node.turn),
        "next": f"{position.side} {position.ending or position.phase}",
    }
    if node._notes is not NO_NOTES:
        data["notes"] = {
            "before": _sendable(node.comment_before),
            "comment": _sendable(node.comment),
            "glyph": node.glyph,
            "arrows": [[arrow.origin, arrow.target, str(arrow.color)] for arrow in node.arrows],
            "marks": [[mark.square, mark.hole, str(mark.color)] for mark in node.marks],
            "evaluation": node.evaluation and _evaluation_data(node.evaluation),
            "written": list(writer.note_text(node)),
        }
    return data


def _evaluation_data(evaluation: Evaluation) -> Data:
    return {
        "score": evaluation.score,
        "best": [str(turn) for turn in evaluation.best],
        "moveLoss": evaluation.move_loss,
        "pegLoss": evaluation.peg_loss,
        "judgement": evaluation.judgement,
        "source": _sendable(f"{evaluation.engine}, {evaluation.limit}"),
    }


def tree_data(game: Game) -> Data:
    nodes = {str(node._id): node_data(node) for node in game.nodes()}
    return {"start": str(game.start), "nodes": nodes}


def game_data(game: Game) -> Data:
    """What belongs to the game as a whole."""
    declared = game.result != "*" and not game.position.winner
    return {
        "header": writer.header(game),
        "tags": {name: _sendable(value) for name, value in game._tags.items()},
        "result": game.result,
        "declared": _sendable(outcome_of(game)) if declared else None,
    }


def _sendable(text: str) -> str:
    """Half of a surrogate pair cannot go on the wire."""
    return text.encode(errors="replace").decode()
