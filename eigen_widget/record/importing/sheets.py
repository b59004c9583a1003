"""Rewrites a score sheet, saved from a spreadsheet or typed as a table, as a record's lines."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..escapes import escape
from ..grammar import RESULT
from ..tags import usual_spelling
from .prose import ENDING_WORD, could_be_a_turn
from .spelling import folded

_DELIMITERS = "\t;|,"
_ROLES = {
    "number": re.compile(r"(?:turn|move|ply)? ?(?:n[or]?\.?|number|#)|turn|ply|index"),
    "play": re.compile(
        r"(?:dark|light|black|white|player ?[12])(?:'s)?"
        r"(?: ?\(.*\)|:.*| turn| move| pegs?(?: ?[12])?)?"
        r"|moves?|actions?|(?:first |second )?pegs?(?: ?[12])?|result"
    ),
    "from": re.compile(r"(?:\w+ )?from"),
    "to": re.compile(r"(?:\w+ )?to"),
    "side": re.compile(r"side|player|colou?r|who"),
    "note": re.compile(r"(?:[\w']+ )?(?:comment|note|remark|annotation)s?"),
    "fact": re.compile(r"(?:[\w']+ )?(?:time|clock|date|eval\w*|score)\b.*"),
}
_ACTION = re.compile(r"(?<![a-z])[a-f][1-6] ?(?:[-x>]* ?[a-f][1-6]|: ?[nsew])", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]{1,9})(?:[.,]0+|\.*|\))")
_NOT_A_ROW = re.compile(r"[\s\ufeff]*+(?:[\[{%]|\\\[|sep=.\s*$)")
_SEPARATOR_HINT = re.compile(r"[\s\ufeff]*+sep=.\s*$")
_THE_END = re.compile(rf"(?:{RESULT}|\*)$|(?:[^\W\d]+ ){{0,3}}{ENDING_WORD}", re.IGNORECASE)
_DARKS, _LIGHTS = re.compile("dark|black"), re.compile("light|white")
_RULE = re.compile(r"[-:=+ ]{3,}")


class _Cell(NamedTuple):
    """One cell of a score sheet, with the column at which it starts in its line."""

    text: str
    column: int
    is_quoted: bool


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[list[str], list[_Cell] | None]]:
    """Each row's lines and its cells. A row whose quotes do not pair up has no cells."""
    taken: list[str] = []

    def take(line: str) -> str:
        taken.append(line)
        return line.lstrip("\ufeff")

    reader = csv.reader(
        map(take, lines),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if delimiter == "|" else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    while True:
        try:
            cells = list(_placed(next(reader), taken[0]))
        except csv.Error:
            cells = None
        except StopIteration:
            return
        yield taken[:], cells
        taken.clear()


def _placed(texts: list[str], line: str) -> Iterator[_Cell]:
    at = 0
    for text in texts:
        column = max(line.find(text, at), at)
        # People write ="…" to stop a spreadsheet from taking text for a number or a date.
        words = " ".join(re.sub(r'^="(.*)"$', r"\1", text).split())
        yield _Cell(words, column, line[column - 1 : column] == '"')
        at = column + len(text) + 1


def _cells(line: str, delimiter: str) -> list[_Cell]:
    return next(_rows([line], delimiter))[1] or []


def _role(heading: str) -> str | None:
    name = folded(heading).lower().replace("_", " ").strip("*: ")
    return next((role for role, names in _ROLES.items() if names.fullmatch(name)), None)


def _is_heading(cells: list[_Cell]) -> bool:
    """Whether a row names columns, as "Turn,Ann,Bo" does and "Dark,Ann,Light,Bo" does not."""
    texts = [cell.text for cell in cells if cell.text]
    if len(texts) < 2 or any(_ACTION.search(folded(text)) for text in texts):
        return False
    roles = [_role(text) for text in texts]
    return roles[0] == "number" or (None not in roles[:2] and not _THE_END.match(texts[1]))


def delimiter_of(head: list[str]) -> str | None:
    """What parts the cells, if a file's opening lines are a sheet's. The first turn decides."""
    for count, line in enumerate(head):
        if not _NOT_A_ROW.match(line) and _ACTION.search(folded(line.partition("{")[0])):
            return next((d for d in _DELIMITERS if _is_sheet(head[:count], line, d)), None)
        if "{" in line:
            break
    return None


def _is_sheet(above: list[str], line: str, delimiter: str) -> bool:
    if any(_is_heading(_cells(row, delimiter)) for row in above if not _NOT_A_ROW.match(row)):
        return delimiter in line
    cells = _cells(line, delimiter)
    comment = line.index("{") if "{" in line else len(line)
    if any(c.is_quoted and c.column <= comment and _ACTION.search(folded(c.text)) for c in cells):
        return len(cells) > 1 or (delimiter == _DELIMITERS[-1])
    if any(row.lstrip("\ufeff").startswith('"[') for row in above):
        return len(cells) > 1 or (delimiter == _DELIMITERS[-1])
    return delimiter != "|" and len(cells) > 1 and cells[0].text.isdecimal() and "{" not in line


def as_record(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    """A line for each line, with each action in its column as far as the notes allow."""
    sheet = _Sheet()
    for typed, cells in _rows(lines, delimiter):
        if _SEPARATOR_HINT.match(typed[0]):
            yield "\n"
        elif cells is None or _NOT_A_ROW.match(typed[0]):
            yield from typed
        else:
            yield sheet.rewritten(cells) + "\n"
            yield from "\n" * (len(typed) - 1)


class _Sheet:
    """A score sheet that is being read row by row, with what its columns have held so far."""

    def __init__(self) -> None:
        self._headings: dict[int, tuple[str, str | None]] = {}
        #: The columns that have held an action, where anything else is a slip and not a note.
        self._played: set[int] = set()
        self._number: int | None = None
        self._ranks: list[tuple[int, bool]] = []

    def rewritten(self, cells: list[_Cell]) -> str:
        texts = [cell.text for cell in cells if cell.text]
        if all(_NUMBER.fullmatch(text) or _RULE.fullmatch(text) for text in texts):
            return ""
        if _is_heading(cells):
            self._headings = {n: (cell.text, _role(cell.text)) for n, cell in enumerate(cells)}
            self._ranks = _ranks([cell.text for cell in cells])
            return ""
        names, values = [usual_spelling(text.rstrip(": ")) for text in texts[::2]], texts[1::2]
        if (
            all(names)
            and len(names) == len(values)
            and not _ACTION.search(folded(" ".join(values)))
        ):
            if self._played and names == ["Result"]:
                return values[0]
            if not self._played:
                return " ".join(map(_tag, names, values))
        if any(_NUMBER.fullmatch(t) or _ACTION.search(folded(t)) for t in texts) or (
            self._played and cells[0].text != texts[0]
        ):
            return self._turns(cells)
        return " ".join(texts)

    def _turns(self, cells: list[_Cell]) -> str:
        line, early_notes, number = "", "", None
        ranks = self._ranks + [(3, False)] * len(cells)
        for place, cell in sorted(enumerate(cells), key=lambda found: ranks[found[0]]):
            heading, role = self._headings.get(place, ("", None))
            text = cell.text.removeprefix("'") if role != "note" else cell.text
            simple = folded(text).strip("*") or text
            if not text or (role != "note" and simple.lower() in ("dark", "light", "...")):
                continue
            if not line and role not in ("note", "fact") and (found := _NUMBER.fullmatch(simple)):
                number = int(found[1])
            elif role == "to":
                line += f"-{text}"
            elif self._is_play(place, role, simple):
                line = f"{line} ".ljust(cell.column) + text
            elif role != "side" or len(text) > 1:
                label = f"{heading}: " if heading and role != "note" else ""
                note = f" {{{escape(label + text, '{}')}}}"
                line, early_notes = (
                    (line + note, early_notes) if line else (line, early_notes + note)
                )
        if line and number is not None:
            # The reader is shown a number only if rows are out of order, or this one has no turn.
            if self._number is not None and number - self._number not in (0, 1):
                line = f"{number} {line.lstrip()}"
            elif not _ACTION.search(folded(line)):
                line = f"{number}.".ljust(len(line) - len(line.lstrip())) + line.lstrip()
            self._number = number
        return line + early_notes

    def _is_play(self, place: int, role: str | None, text: str) -> bool:
        if role in ("note", "fact", "side"):
            return False
        if could_be_a_turn(text):
            self._played.add(place)
        return bool(role or place in self._played or _THE_END.match(text) or not text.strip("!?-"))


def _ranks(headings: list[str]) -> list[tuple[int, bool]]:
    """The order to read columns in: the number, dark's and light's, each move before its pegs."""
    ranks, side, is_peg = [], 1, False
    for heading in headings:
        name, role = heading.lower(), _role(heading)
        if role in ("play", "from", "to"):
            side = 2 if _LIGHTS.search(name) else 1 if _DARKS.search(name) else side
            is_peg = "peg" in name
        ranks.append((0, False) if role == "number" else (side, is_peg))
    return ranks


def _tag(name: str | None, value: str) -> str:
    written = escape(value, '"\\')
    return f'[{name} "{written}"]'
