"""The pictures of the engine's best lines, of a proven win, and of a puzzle."""

from ..._wording import counted
from ...analysis import Problem
from ...engine import Analysis, Line, Solution, Status
from ...record import Color, Game
from ...rules import Move, Position, Turn
from .. import shapes
from ..charts import badge, side_label
from ..diagram import diagram
from ..layout import WIDTH, beside, card, icon, small_print, stack, table, unspoken, words
from ..look import PENS
from ..picture import Picture, arrange
from ..words import state_of
from .boards import board, thin_arrow, towards, turn_board, turn_legend

_MAX_LINES, _MAX_ARROWS, _MAX_FOLLOWING = 12, 5, 4
_BOARD, _TEXT = 400, 250


def draw_analysis(analysis: Analysis) -> Picture:
    position, lines = analysis.position, analysis.lines[:_MAX_LINES]
    if not lines:
        return card("The game is over", state_of(position), board(position, _BOARD))
    others = "".join(_numbered_arrow(n, line) for n, line in enumerate(lines[:_MAX_ARROWS], 1))
    shown = turn_board(
        position, lines[0].turns[0], _BOARD, Color.GREEN, others if len(lines) > 1 else ""
    )
    rows = [_row(number, line) for number, line in enumerate(lines, 1)]
    more = len(analysis.lines) - len(lines)
    effort = f"depth {analysis.depth} · {analysis.nodes:,} nodes · engine {analysis.engine}"
    return card(
        f"Best for {position.side}: {analysis.best}",
        f"{state_of(position)} · {effort}",
        beside(
            stack(shown, turn_legend(width=_BOARD + 20), gap=2),
            stack(
                table(("", "Turn, and what may follow", ">Chance"), rows, WIDTH - _BOARD - 20),
                small_print(f"And {more:,} more: rows() has them all.") if more else None,
            ),
        ),
    )


def _pen(number: int) -> str:
    return PENS["green" if number == 1 else "blue"]


def _numbered_arrow(number: int, line: Line) -> str:
    move = line.turns[0].move
    if not isinstance(move, Move):
        return ""
    start, end = (shapes.square_centre(square, False) for square in (move.origin, move.target))
    arrow = thin_arrow(towards(start, end, 44), towards(end, start, 16), _pen(number), 6)
    x, y = towards(end, start, 26)
    across, down = towards((0, 0), (start[1] - end[1], end[0] - start[0]), 30)
    beside_head = x + across, y + down
    return (arrow if number > 1 else "") + badge(str(number), *beside_head, 14, _pen(number))


def _row(number: int, line: Line) -> tuple[Picture, Picture, Picture]:
    following = ", ".join(str(t).replace(" ", "\xa0") for t in line.turns[1:][:_MAX_FOLLOWING])
    turn = words(str(line.turns[0]), bold=True)
    return (
        icon(badge(str(number), 0, 0, 10.5, _pen(number)), description=str(number)),
        stack(turn, small_print(following, _TEXT - 40) if following else None, gap=0),
        words(line.verdict, bold=True),
    )


def draw_solution(solution: Solution) -> Picture:
    position = solution.position
    if solution.status is not Status.WIN or not solution.win_in:
        return card(str(solution).rstrip("."), state_of(position), board(position, _BOARD))
    within, shown = ("in", "the longest") if solution.is_shortest else ("in at most", "one")
    return card(
        f"{position.side.title()} wins {within} {counted(solution.win_in, 'turn')}",
        f"Proven against every defence, and shown against {shown}",
        line_boards(position, solution.line),
        turn_legend(),
    )


def line_boards(position: Position, line: tuple[Turn, ...]) -> Picture:
    """A board for each turn of a line, and one for where it ends."""
    boards, game = [], Game(position)
    columns = 2 if len(line) < 4 else 3
    size = (WIDTH - 8 * (columns - 1)) / columns
    for turn in line:
        before = game.position
        color = Color.GREEN if before.side is position.side else Color.BLUE
        label = side_label(before.side, str(game.play(turn)))
        boards.append(stack(label, unspoken(turn_board(before, turn, size, color)), gap=0))
    end = words(f"{game.position.side.title()} has won", bold=True)
    boards.append(stack(end, unspoken(board(game.position, size)), gap=0))
    return arrange(boards, columns, gap=8)


def draw_problem(problem: Problem) -> Picture:
    name = " · ".join(filter(None, (problem.title[:200], problem.theme, problem.grade)))
    return diagram(problem.position, caption=f"{name}\n{problem.task}".strip())
