"""Who did best in a lobby."""

from collections import Counter
from collections.abc import Iterable
from html import escape

from .wire import Score

_HEADINGS = ("", "Name", "Points", "Wins", "Draws", "Losses")
_ALIGNMENTS = ("right", "left", "right", "right", "right", "right")


class Standings:
    """Each student's points, the most first: 1 for a win and a half for a draw."""

    def __init__(self, students: Iterable[tuple[str, list[float]]]) -> None:
        """Each student is a name, and its points in each finished game."""
        counted = [(name, sum(points), Counter(points)) for name, points in students]
        counted.sort(key=lambda row: (-row[1], -row[2][1], row[2][0], row[0].casefold()))
        self.scores: list[Score] = []
        ranks: dict[float, int] = {}
        for place, (name, points, games) in enumerate(counted, 1):
            rank = ranks.setdefault(points, place)
            self.scores.append(Score(rank, name, float(points), games[1], games[0.5], games[0]))

    def rows(self) -> list[dict[str, str | float]]:
        """A dict for each student, as `pandas.DataFrame` and `csv.DictWriter` take them."""
        names = ("name", "points", "wins", "losses", "draws")
        return [{name: getattr(score, name) for name in names} for score in self.scores]

    def _cells(self) -> list[tuple[str, ...]]:
        return [
            (str(s.rank), s.name, f"{s.points:g}", str(s.wins), str(s.draws), str(s.losses))
            for s in self.scores
        ]

    def _repr_html_(self) -> str:
        def row(tag: str, cells: tuple[str, ...]) -> str:
            aligned = (
                f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
                for side, cell in zip(_ALIGNMENTS, cells, strict=True)
            )
            return f"<tr>{''.join(aligned)}</tr>"

        body = "".join(row("td", cells) for cells in self._cells())
        return (
            '<table class="tex2jax_ignore mathjax_ignore" style="font-size:1.4em">'
            f"<thead>{row('th', _HEADINGS)}</thead><tbody>{body}</tbody></table>"
        )

    def __repr__(self) -> str:
        width = max([len(score.name) for score in self.scores] + [len("Name")])
        return "\n".join(
            f"{rank:>3}  {name:<{width}}{''.join(f'{number:>8}' for number in numbers)}"
            for rank, name, *numbers in (_HEADINGS, *self._cells())
        )
