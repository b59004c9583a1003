"""What a page prints, and shows where there are no scripts: a game or puzzles as an article."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...analysis import Problem, Review
from ...analysis.reviews import states_verdict
from ...record import Game, Node
from ..diagram import diagram
from ..display import draw
from ..svg import safe
from ..words import outcome_of

MOST_DIAGRAMS = 500
#: A page stays small however many it holds. `worksheet` prints any number.
_MOST_PUZZLES = 12
_DIAGRAM_SIZE = 250


def game_article(game: Game) -> str:
    """The turns and comments, with a diagram at each annotated turn."""
    return "".join(_Article(game).parts())


def problems_article(problems: Sequence[Problem]) -> str:
    """Each puzzle's diagram and task, with no answers."""
    figures = []
    for number, problem in enumerate(problems[:_MOST_PUZZLES], 1):
        picture = diagram(problem.position, caption="", size=_DIAGRAM_SIZE).svg()
        words = f"<b>{number}. {safe(problem.title)}</b>{_paragraph(problem.task)}"
        figures.append(f"<figure>{picture}<figcaption>{words}</figcaption></figure>")
    rest = len(problems) - len(figures)
    return "".join(figures) + _paragraph(f"{rest:,} more are on the board only." if rest else "")


class _Article:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._diagrams = 0

    def parts(self) -> Iterator[str]:
        root = self._game.root
        if root.comment or root.arrows or root.marks or "Position" in self._game.tags:
            yield self._figure(root)
        stack: list[Node | str] = list(root.children[:1])
        while stack:
            item = stack.pop()
            if isinstance(item, str):
                yield item
                continue
            yield self._turn(item)
            stack += item.children[:1]
            if item.parent and item.parent.children[0] is item:
                for variation in reversed(item.parent.children[1:]):
                    stack += ["</div>", variation, '<div class="variation">']
        yield f'<p class="result">{safe(outcome_of(self._game))}</p>'
        yield self._review()

    def _turn(self, node: Node) -> str:
        before = _paragraph(node.comment_before)
        noted = node.comment or node.comment_before or node.arrows or node.marks or _verdict(node)
        if noted or node is self._game.end:
            return before + self._figure(node)
        return f'<span class="turn">{safe(node)}</span> '

    def _figure(self, node: Node) -> str:
        self._diagrams += 1
        drawn = self._diagrams <= MOST_DIAGRAMS or node is self._game.end
        picture = diagram(node, caption="", size=_DIAGRAM_SIZE).svg() if drawn else ""
        heading = f'<span class="turn">{safe(node)}</span>' if node.parent else ""
        words = heading + _paragraph(_verdict(node)) + _paragraph(node.comment)
        return f"<figure>{picture}<figcaption>{words}</figcaption></figure>"

    def _review(self) -> str:
        stored = (node.evaluation for node in (self._game.root, *self._game.main_line()))
        evaluations = tuple(filter(None, takewhile(bool, stored)))
        if len(evaluations) < 2:
            return ""
        return f'<div class="review">{draw(Review(self._game, evaluations)).svg()}</div>'


def _paragraph(text: str) -> str:
    return text and f"<p>{safe(text)}</p>"


def _verdict(node: Node) -> str:
    found = node.evaluation
    if not found or not found.judgement or states_verdict(node):
        return ""
    split = f"the move lost {found.move_loss:.0%}, the pegs {found.peg_loss:.0%}"
    return f"{found.judgement.title()}: {split}."
