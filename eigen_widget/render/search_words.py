"""A recorded search in words, the same for its picture and its interactive view."""

import math
from collections import Counter

from .._wording import counted, percent
from ..analysis.search_nodes import Scoring, SearchNode
from ..analysis.search_tree import SearchTree


def number_text(value: float | None) -> str:
    if value is None:
        return ""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    written = f"{value + 0.0:.0f}" if 999 < abs(value) < 1e7 else f"{value + 0.0:.3g}"
    return written.replace("-", "−")


def rewards_are_shares(tree: SearchTree) -> bool:
    return all(0 <= reward <= 1 for _, reward in tree.playouts)


def value_text(node: SearchNode, as_share: bool = False) -> str:
    if as_share and node.value is not None:
        return percent(node.value)
    return f"{node.bound()} {number_text(node.value)}".strip()


def turn_names(children: list[SearchNode]) -> list[str]:
    """Each turn by its move alone, where that tells it from its siblings."""
    turns = [child.turn or "…" for child in children]
    moves = Counter(turn.partition(" ")[0] for turn in turns)
    return [turn if moves[move := turn.partition(" ")[0]] > 1 else move for turn in turns]


def title(tree: SearchTree) -> str:
    size = counted(len(tree), "position")
    if tree.playouts:
        return f"{counted(len(tree.playouts), 'playout')} through {size}"
    skipped = sum(node.skipped or 0 for node in tree.nodes)
    cuts = f", {counted(tree.cutoffs, 'cut-off')}" if tree.cutoffs else ""
    return f"{size} searched{cuts}" + (f", {counted(skipped, 'turn')} skipped" if skipped else "")


def subtitle(tree: SearchTree) -> str:
    side = tree.position.side
    score = "score" if rewards_are_shares(tree) else "mean reward"
    said = {
        Scoring.NEGAMAX: "Each value is for the side to move there, as in negamax.",
        Scoring.ROOT_MAXIMISES: f"Values are for {side}, who maximises; {side.opponent} minimises.",
        Scoring.ROOT_MINIMISES: f"Values are for {side.opponent}, so {side} minimises.",
        Scoring.PLAYOUTS: f"Each position has its number of visits, and {side}’s {score} in them.",
        Scoring.UNKNOWN: "Each value is what the function returned.",
    }[tree.scoring if tree.is_scoring_clear else Scoring.UNKNOWN]
    if len(tree) == 1 and not tree.nodes[0].visits:
        return "Nothing is recorded yet: use watching(function) or visit(path, result)."
    if tree.truncated:
        said += " The record is full, and the search went on without it."
    return said
