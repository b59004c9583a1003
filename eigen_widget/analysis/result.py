"""What every result of analysis can do, and small things that several need."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, TypeAlias

from .._extras import require
from ..rules import Drawable, IllegalActionError, Phase, Position, Turn

Row: TypeAlias = dict[str, Any]


class Result(Drawable, ABC):
    """Data that draws itself in a cell and gives its rows to pandas."""

    #: The keys of each row, so that a table with no rows still has its columns.
    COLUMNS: ClassVar[tuple[str, ...]]

    @abstractmethod
    def _records(self) -> list[tuple[Any, ...]]: ...

    def rows(self) -> list[Row]:
        """The data as dicts of plain numbers and text."""
        return [dict(zip(self.COLUMNS, record, strict=True)) for record in self._records()]

    def to_pandas(self) -> Any:
        """The rows as a DataFrame. Needs the `pandas` extra."""
        return require("pandas", "pandas").DataFrame(self._records(), columns=self.COLUMNS)


def is_mid_turn(position: Position) -> bool:
    return position.phase in (Phase.PEG1, Phase.PEG2)


def legal_part(position: Position, line: tuple[Turn, ...]) -> tuple[Turn, ...]:
    """A line as far as it can be played, since a stored one may have been edited by hand."""
    for index, turn in enumerate(line):
        try:
            position = position.play(turn)
        except IllegalActionError:
            return line[:index]
    return line
