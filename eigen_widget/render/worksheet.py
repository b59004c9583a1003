"""A page of puzzles to print, with the answers on a page of their own."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle
from os import PathLike
from pathlib import Path

from .._wording import counted
from ..analysis.problems import Problem, ProblemLike, as_problems
from ..record import Color
from ..record.files import write_atomically
from ..rules import HOLES, Drawable
from ..rules.errors import quoted
from .diagram import diagram
from .display import Bundle, mimebundle
from .layout import card, note
from .picture import arrange
from .results.boards import turn_board
from .svg import safe

MOST_PROBLEMS = 200
#: Puzzles to a page, and the columns and the board's width in millimetres that fit A4 and Letter.
_LAYOUTS = {1: (1, 165), 2: (1, 90), 4: (2, 84), 6: (2, 55), 9: (3, 51)}
_STYLE = """
@page { margin: 12mm 14mm }
* { box-sizing: border-box; margin: 0 }
body { font: 10.5pt/1.35 Inter, system-ui, Helvetica, Arial, sans-serif; color: #22262e;
  background: #fff; print-color-adjust: exact; -webkit-print-color-adjust: exact }
section { max-width: 182mm; margin: 0 auto }
section + section { break-before: page }
@media screen { section { padding: 10mm 0 } section + section { border-top: 1px dashed #999 } }
header { display: flex; gap: 8mm; justify-content: space-between; align-items: center;
  padding-bottom: 2mm; margin-bottom: 3mm; border-bottom: 1.5pt solid }
h1 { font-size: 17pt; overflow-wrap: anywhere }
h2 { font-size: 10.5pt; overflow-wrap: anywhere }
header p, small { font-size: 8.5pt; color: #4b515c }
header p { margin-top: 1mm }
header .blank { height: 7mm; padding-top: 2.5mm }
small { font-weight: 400 }
table { border-collapse: collapse; font-size: 6pt; text-align: center; flex: none }
td { border: .5pt solid #999; padding: .3mm .5mm; width: 9mm }
.grid { display: grid; gap: 3mm 7mm; grid-template-columns: repeat(var(--columns), minmax(0, 1fr)) }
article { break-inside: avoid }
article svg { display: block; width: var(--board); max-width: 100%; height: auto; flex: none }
.blank { height: 7mm; border-bottom: .6pt solid #777 }
.answers { --columns: 2; --board: 40mm }
.answers article { display: flex; gap: 2mm; font-size: 8pt }
.answers ol { list-style: none; padding: 1mm 0 }
"""
_HOW = (
    "A turn is a move and then two pegs, such as c1-c2 c2:NE d1:NN. North is up for both sides. "
    "Win by leaving the opponent one piece, or by filling a piece at two against two."
)


@dataclass(frozen=True, repr=False)
class Worksheet(Drawable):
    """One HTML file that needs no network. Open it in a browser, and print."""

    html: str
    title: str
    problems: tuple[Problem, ...]

    def save(self, path: str | PathLike[str]) -> None:
        if Path(path).suffix.lower() == ".pdf":
            raise ValueError("a worksheet is saved as .html: open that and print it to get a PDF")
        write_atomically(path, self.html.encode())

    def __repr__(self) -> str:
        return f"<Worksheet {quoted(self.title)} with {len(self.problems)} puzzles>"


def worksheet(
    problems: Iterable[ProblemLike] | ProblemLike,
    *,
    title: str = "Find the win",
    per_page: int = 4,
    answers: bool = True,
    themes: bool = False,
) -> Worksheet:
    """Lay out puzzles for printing. A number is a shipped puzzle's, and a position is solved.

    `themes` prints each puzzle's theme beside it, which is a hint.
    """
    if not isinstance(title, str):
        raise TypeError(f"a title is text, not {quoted(title)}")
    if isinstance(per_page, bool) or per_page not in tuple(_LAYOUTS):
        choices = ", ".join(map(str, _LAYOUTS))
        raise ValueError(f"per_page is one of {choices}, not {quoted(per_page)}")
    checked = tuple(as_problems(problems, most=MOST_PROBLEMS))
    numbered = list(enumerate(checked, 1))
    columns, board = _LAYOUTS[per_page]
    header = f"<div><h1>{safe(title)}</h1><p>{_HOW}</p><p class=blank>Name</p></div>{_compass()}"
    sections = [
        _section(
            header,
            (_question(*item, themes) for item in numbered[first : first + per_page]),
            f'style="--columns: {columns}; --board: {board}mm"',
        )
        for first in range(0, len(numbered), per_page)
    ]
    if answers:
        caveat = (
            "One solution each, against the longest defence: others may win too. + is a new peg."
        )
        top = f"<div><h1>Answers: {safe(title)}</h1><p>{caveat}</p></div>"
        sections.append(_section(top, (_answer(*item) for item in numbered), 'class="answers"'))
    html = (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{safe(title)}</title>'
        f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style>'
        f"<main>{''.join(sections)}</main></html>\n"
    )
    return Worksheet(html, title, checked)


def _section(header: str, articles: Iterable[str], attribute: str) -> str:
    grid = "".join(f"<article>{article}</article>" for article in articles)
    return f'<section {attribute}><header>{header}</header><div class="grid">{grid}</div></section>'


def _compass() -> str:
    """The holes' names, which pupils need to write an answer."""
    cells = [f"<td>{name}</td>" for name in (*HOLES[:12], "◆", *HOLES[12:])]
    rows = "".join(f"<tr>{''.join(cells[first : first + 5])}</tr>" for first in range(0, 25, 5))
    return f'<table aria-label="The names of the holes">{rows}</table>'


def _question(number: int, problem: Problem, themes: bool) -> str:
    own_title = problem.title if problem.number is None else ""
    labels = " · ".join(filter(None, (own_title, problem.grade, problem.theme if themes else "")))
    return (
        f"<h2>{number}. {problem.task} <small>{safe(labels)}</small></h2>"
        f'{diagram(problem.position, caption="").svg()}<div class="blank"></div>'
    )


def _answer(number: int, problem: Problem) -> str:
    sides = cycle((problem.position.side, problem.position.side.opponent))
    turns = [f"{next(sides).title()}: {turn}" for turn in problem.solution]
    listed = "".join(f"<li>{line}</li>" for line in (f"<b>{turns[0]}</b>", *turns[1:]))
    name = " · ".join(filter(None, (problem.title, problem.theme)))
    board = turn_board(problem.position, problem.solution[0], 300, Color.GREEN).svg()
    return f"{board}<div><h2>{number}. <small>{safe(name)}</small></h2><ol>{listed}</ol></div>"


@mimebundle.register
def _preview(sheet: Worksheet) -> Bundle:
    """The first puzzles and no answers, as a cell may be projected."""
    boards = [
        diagram(problem.position, caption=f"{number}. {problem.task}", size=244)
        for number, problem in enumerate(sheet.problems[:6], 1)
    ]
    saving = 'Write it with .save("worksheet.html"), then open that in a browser and print it.'
    subtitle = f"A worksheet of {counted(len(sheet.problems), 'puzzle')}"
    return mimebundle(card(sheet.title[:200], subtitle, arrange(boards, 3, gap=12), note(saving)))
