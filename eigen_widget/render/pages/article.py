"""What a page prints, and shows where there are no scripts: its contents as an article."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...analysis import Review
from ...analysis.reviews import states_verdict
from ...record import Game, Node, Reason, Study
from ...rules import Position
from ..diagram import diagram
from ..display import draw
from ..svg import safe
from ..words import outcome_of, players_of

MAX_DIAGRAMS = 500
#: A page prints only this many tasks, so that it stays small. `worksheet` prints more.
_MAX_TASKS = 12
_DIAGRAM_SIZE = 250
_NOT_DETAILS = ("Title", "Dark", "Light", "Result", "Position")


def game_article(game: Game) -> str:
    """The turns and comments, with a diagram at each annotated turn."""
    writer = _Writer()
    return writer.start(game) + writer.turns(game)


def study_article(study: Study) -> str:
    """Each chapter under its heading. The answers to questions come last, on a new page."""
    writer, chapters, answers = _Writer(), [], []
    for number, chapter in enumerate(study, 1):
        game, name = chapter.game, f"{number}. {safe(chapter.title)}"
        body = writer.start(game, chapter.question)
        if game.root.children and chapter.question:
            body += (
                f'<p class="details"><a href="#answer-{number}">The answer</a> is at the end.</p>'
            )
            answers.append(f'<h3 id="answer-{number}">{name}</h3>{writer.turns(game)}')
        elif game.root.children:
            body += writer.turns(game)
        # A question's tags, such as how the game ended, could give its answer away.
        details = "" if chapter.question else _paragraph(details_of(game, chapter.title), "details")
        chapters.append(f'<section id="chapter-{number}"><h2>{name}</h2>{details}{body}</section>')
    if answers:
        chapters.append(f'<section class="answers"><h2>Answers</h2>{"".join(answers)}</section>')
    return "".join(chapters)


def contents_of(study: Study) -> str:
    items = (
        f'<li><a href="#chapter-{number}">{safe(chapter.title)}</a>'
        f"{' <small>a question</small>' if chapter.question else ''}</li>"
        for number, chapter in enumerate(study, 1)
    )
    listed = f"<h2>Contents</h2><ol>{''.join(items)}</ol>"
    return f'<nav class="contents" aria-label="Contents">{listed}</nav>'


def tasks_article(tasks: Sequence[tuple[Position, str, str]]) -> str:
    """Each task's diagram, title and words, with no answers."""
    figures = [
        _figure(
            diagram(position, caption="", size=_DIAGRAM_SIZE).svg(),
            f"<b>{number}. {safe(title)}</b>{_paragraph(words)}",
        )
        for number, (position, title, words) in enumerate(tasks[:_MAX_TASKS], 1)
    ]
    rest = len(tasks) - len(figures)
    return "".join(figures) + _paragraph(f"{rest:,} more are on the board only." if rest else "")


def details_of(game: Game, title: str) -> str:
    """The players and the tags, as far as a title leaves them unsaid."""
    details = [players_of(game)] if players_of(game) != title else []
    details += [f"{name}: {text}" for name, text in game.tags.items() if name not in _NOT_DETAILS]
    return " · ".join(filter(None, details))


class _Writer:
    """The writer of one article, which counts its diagrams across all of its games."""

    def __init__(self) -> None:
        self._diagrams = 0

    def start(self, game: Game, question: str | None = None) -> str:
        root = game.root
        is_noted = question or root.comment or root.arrows or root.marks
        if not is_noted and root.children and "Position" not in game.tags:
            return ""
        words = _paragraph(root.comment) + _paragraph(question or "", "question")
        return _figure(self._picture(root), words)

    def turns(self, game: Game) -> str:
        return "".join(self._turns(game)) + _paragraph(outcome_of(game), "result") + _review(game)

    def _turns(self, game: Game) -> Iterator[str]:
        stack: list[Node | str] = list(game.root.children[:1])
        while stack:
            item = stack.pop()
            if isinstance(item, str):
                yield item
                continue
            yield self._turn(item, is_end=item is game.end)
            stack += item.children[:1]
            if item.parent and item.parent.children[0] is item:
                for variation in reversed(item.parent.children[1:]):
                    stack += ["</div>", variation, '<div class="variation">']

    def _turn(self, node: Node, *, is_end: bool) -> str:
        name, reasons = f'<span class="turn">{safe(node)}</span>', _reasons(node)
        words = _paragraph(_verdict(node)) + _paragraph(node.comment)
        said = " ".join(node.comment.split())
        words += "".join(_paragraph(reason.text) for reason in reasons if reason.text not in said)
        words += "".join(_line_of(node, reason) for reason in reasons[:1])
        if not (words or node.comment_before or node.arrows or node.marks or is_end):
            return f"{name} "
        # The diagram that matters is the mistake's, just above the line that a review adds.
        if (mark := node.notes.review_mark) and mark.line and not (node.arrows or node.marks):
            return _paragraph(node.comment_before) + name + words
        picture = self._picture(node, *reasons[:1], always=is_end)
        return _paragraph(node.comment_before) + _figure(picture, name + words)

    def _picture(self, node: Node, reason: Reason | None = None, *, always: bool = False) -> str:
        self._diagrams += 1
        if self._diagrams > MAX_DIAGRAMS and not always:
            return ""
        # The author's own arrows and marks are shown in preference to the reason's.
        drawn = reason if reason and not (node.arrows or node.marks) else Reason("", "")
        return diagram(
            node, arrows=drawn.arrows, marks=drawn.marks, caption="", size=_DIAGRAM_SIZE
        ).svg()


def _review(game: Game) -> str:
    stored = (node.evaluation for node in (game.root, *game.main_line()))
    evaluations = tuple(filter(None, takewhile(bool, stored)))
    if len(evaluations) < 2:
        return ""
    return f'<div class="review">{draw(Review(game, evaluations)).svg()}</div>'


def _figure(picture: str, words: str) -> str:
    return f"<figure>{picture}<figcaption>{words}</figcaption></figure>"


def _paragraph(text: str, kind: str = "") -> str:
    opener = f'<p class="{kind}">' if kind else "<p>"
    return text and f"{opener}{safe(text)}</p>"


def _verdict(node: Node) -> str:
    found = node.evaluation
    if not found or not found.judgement or states_verdict(node):
        return ""
    split = f"the move lost {found.move_loss:.0%}, the pegs {found.peg_loss:.0%}"
    return f"{found.judgement.title()}: {split}."


def _reasons(node: Node) -> tuple[Reason, ...]:
    """Every reviewed turn has reasons, and an article gives those of the mistakes."""
    found = node.evaluation
    return found.reasons if found and found.judgement else ()


def _line_of(node: Node, reason: Reason) -> str:
    if reason.line in ((), (node.turn,)) or reason.kind == "positional":
        return ""
    numbered = (
        f"{(count + 1) // 2}{'.' if count % 2 else '...'}\xa0{turn}"
        for count, turn in enumerate(reason.line, node.ply + (node.game.start.side == "light"))
    )
    return _paragraph(f"The line that shows it: {' '.join(numbered)}", "line")
