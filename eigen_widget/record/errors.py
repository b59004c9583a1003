"""What reading a record raises, and the limits that it holds records to."""

from typing import Any

from ..rules.errors import quoted

FORMAT_VERSION = 1

#: Limits on one game. A file of many games may be of any length.
MAX_CHARACTERS = 20_000_000
MAX_NESTING = 1_000
MAX_TAGS = 1_000

TOO_LONG = f"a game's record is at most {MAX_CHARACTERS:,} characters long"
TOO_DEEP = f"a record's variations nest at most {MAX_NESTING:,} deep"
TOO_MANY_TAGS = f"a record has at most {MAX_TAGS:,} tags"


class RecordError(ValueError):
    """A record that cannot be read: why, the text at fault, and its line and column from 1."""

    def __init__(self, reason: str, line: int = 1, column: int = 1, text: str = "") -> None:
        super().__init__(reason)
        self.reason, self.line, self.column, self.text = reason, line, column, text[:200]
        #: The file, if the record came from one.
        self.path: str | None = None

    def __str__(self) -> str:
        file = f"{self.path}, " if self.path else ""
        text = f", at {quoted(self.text)}" if self.text else ""
        return f"{file}line {self.line}, column {self.column}{text}: {self.reason}"

    def __reduce__(self) -> tuple[Any, ...]:
        return RecordError, (self.reason, self.line, self.column, self.text), self.__dict__
