"""What stands between a comment's braces: its text, and commands such as `[%cal Gc1c3]`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..rules import Turn
from ..rules.errors import quoted
from .annotations import Arrow, Color, Evaluation, Mark, Notes, Reason, ReviewMark
from .escapes import escape, read_prose, read_value, write_prose
from .tree import RESULTS, Outcome

_STRICT_COMMANDS = re.compile(r"\[%(before|cal|csl|eval)\b([^\[\]]*)(\]?)", re.IGNORECASE)
# If one of these does not read, it is taken to be another program's command and stays as text.
_LENIENT_COMMANDS = re.compile(r"\[%(result|why|review|clk)\s+([^\s\[\]]++)([^\[\]]*+)\]")
_COLORS = {color[0].upper(): color for color in Color}
_ARROW = re.compile(r"([GRBY]?)([a-z]\d)[-–x]?([a-z]\d)", re.IGNORECASE)
_MARK = re.compile(r"([GRBY]?)([a-z]\d)(?::?([a-z]+))?", re.IGNORECASE)
_FIELD = re.compile(r'\s+(\w+)=(?:["“”]([^"“”]*)["“”]|([^\s"“”]+))')
# This matches only the form that we write, so that a clock in any other form is saved unchanged.
_CLOCK = re.compile(r"(0|[1-9][0-9]{0,3}):([0-5][0-9]):([0-5][0-9]\.[0-9])")
_LOSSES = ("move_loss", "peg_loss")
_Later = Outcome | Reason | ReviewMark | float


class Comment(NamedTuple):
    """What one comment in braces was read as."""

    notes: Notes
    #: Whether the notes belong to the turn that follows.
    before: bool
    outcome: Outcome | None


def write_before(notes: Notes) -> str:
    text = notes.comment_before
    return f"{{[%before] {_write_text(text, has_evaluation=False)}}}" if text else ""


def write_after(notes: Notes, outcome: Outcome | None = None) -> str:
    inside = " ".join(_parts(notes, outcome))
    return f"{{{inside}}}" if inside else ""


def _write_text(text: str, *, has_evaluation: bool) -> str:
    def is_foreign(command: str) -> bool:
        if match := _LENIENT_COMMANDS.match(command):
            return _read_lenient(match, has_evaluation) is None
        return not _STRICT_COMMANDS.match(command)

    return write_prose(text, is_foreign)


def _parts(notes: Notes, outcome: Outcome | None) -> Iterator[str]:
    if notes.comment:
        yield _write_text(notes.comment, has_evaluation=bool(notes.evaluation))
    if notes.arrows:
        yield f"[%cal {_arrows_text(notes.arrows)}]"
    if notes.marks:
        yield f"[%csl {_marks_text(notes.marks)}]"
    if evaluation := notes.evaluation:
        losses = (f" {name}={loss!r}" for name in _LOSSES if (loss := getattr(evaluation, name)))
        rest = _fields(
            best=_line_text(evaluation.best), engine=evaluation.engine, limit=evaluation.limit
        )
        yield f"[%eval {evaluation.score!r}{''.join(losses)}{rest}]"
        for why in evaluation.reasons:
            words = _fields(kind=why.kind, text=why.text, line=_line_text(why.line))
            shapes = _fields(cal=_arrows_text(why.arrows), csl=_marks_text(why.marks))
            yield f"[%why 1{words}{shapes}]"
    if mark := notes.review_mark:
        count, line = str(mark.words or ""), "yes" if mark.line else ""
        yield f"[%review 1{_fields(glyph=mark.glyph, words=count, check=mark.check, line=line)}]"
    if notes.clock is not None:
        minutes, tenths = divmod(round(notes.clock * 10), 600)
        yield f"[%clk {minutes // 60}:{minutes % 60:02}:{tenths / 10:04.1f}]"
    if outcome:
        how = "" if outcome.termination is None else _field("termination", outcome.termination)
        yield f"[%result {outcome.result}{how}]"


def _arrows_text(arrows: Iterable[Arrow]) -> str:
    return ",".join(f"{a.color[0].upper()}{a.origin}{a.target}" for a in arrows)


def _marks_text(marks: Iterable[Mark]) -> str:
    return ",".join(f"{m.color[0].upper()}{m.square}:{m.hole or ''}".rstrip(":") for m in marks)


def _line_text(turns: Iterable[Turn]) -> str:
    return ", ".join(map(str, turns))


def _fields(**texts: str) -> str:
    return "".join(_field(name, text) for name, text in texts.items() if text)


def _field(name: str, text: str) -> str:
    value = escape(text, '"“”[]{}')
    return f' {name}="{value}"'


def read_comment(typed: str, *, before: bool) -> Comment:
    """What a comment holds, or `ValueError`."""
    arrows: list[Arrow] = []
    marks: list[Mark] = []
    evaluation = None
    for name, body, closer in _STRICT_COMMANDS.findall(typed):
        if not closer:
            raise ValueError(f"the command [%{name} is not closed with ]")
        match name.lower():
            case "cal":
                arrows += _read_arrows(read_value(body))
            case "csl":
                marks += _read_marks(read_value(body))
            case "eval" if evaluation:
                raise ValueError("a comment holds one [%eval] at most")
            case "eval":
                evaluation = _read_evaluation(body)
            case _ if body.strip():
                raise ValueError("write the text after [%before], not inside it")
            case _:
                before = True
    later: list[_Later] = []

    def take(match: re.Match[str]) -> str:
        if (value := _read_lenient(match, bool(evaluation))) is None:
            return match[0]
        later.append(value)
        return " "

    text = read_prose(_STRICT_COMMANDS.sub(" ", _LENIENT_COMMANDS.sub(take, typed)))
    if evaluation and (reasons := [value for value in later if isinstance(value, Reason)]):
        evaluation = replace(evaluation, reasons=tuple(reasons))
    mark = next((value for value in later if isinstance(value, ReviewMark)), None)
    outcome = next((value for value in later if isinstance(value, Outcome)), None)
    clock = next((value for value in later if isinstance(value, float)), None)
    texts = (text, "") if before else ("", text)
    return Comment(
        Notes(*texts, "", tuple(arrows), tuple(marks), evaluation, mark, clock), before, outcome
    )


def _read_lenient(match: re.Match[str], has_evaluation: bool) -> _Later | None:
    name, first, rest = match.groups()
    try:
        if name == "result" and first in RESULTS:
            return Outcome(first, _read_fields(rest, "termination").get("termination"))
        if name == "why" and first == "1" and has_evaluation:
            found = _read_fields(rest, "kind", "text", "line", "cal", "csl")
            shapes = _read_arrows(found.get("cal", "")), _read_marks(found.get("csl", ""))
            line = _read_line(found.get("line"))
            return Reason(found.get("kind", ""), found.get("text", ""), line, *shapes)
        if name == "review" and first == "1":
            found = _read_fields(rest, "glyph", "words", "check", "line")
            words, added = int(found.get("words", "0")), found.get("line") == "yes"
            return ReviewMark(found.get("glyph", ""), words, found.get("check", ""), added)
        if name == "clk" and not rest and (time := _CLOCK.fullmatch(first)):
            return 3600 * int(time[1]) + 60 * int(time[2]) + float(time[3])
    except ValueError:
        pass
    return None


def _read_arrows(text: str) -> tuple[Arrow, ...]:
    found = _shapes(_ARROW, text, "an arrow, such as Gc1c3")
    return tuple(Arrow(origin, target, color) for color, origin, target in found)


def _read_marks(text: str) -> tuple[Mark, ...]:
    found = _shapes(_MARK, text, "a mark, such as Gc3 or Rc3:NE")
    return tuple(Mark(square, hole or None, color) for color, square, hole in found)


def _shapes(pattern: re.Pattern[str], text: str, what: str) -> Iterator[tuple[Color, str, str]]:
    for word in text.replace(",", " ").split():
        if not (match := pattern.fullmatch(word)):
            raise ValueError(f"{quoted(word)} is not {what}")
        yield _COLORS[match[1].upper() or "G"], match[2], match[3]


def _read_line(text: str | None) -> tuple[Turn, ...]:
    return () if text is None else tuple(map(Turn, text.split(",")))


def _read_fields(text: str, *known: str) -> dict[str, str]:
    rest = " " + text.strip().replace("\n", " ")
    fields, at = {}, 0
    while match := _FIELD.match(rest, at):
        fields[match[1].lower()], at = read_value(match[2] or match[3] or ""), match.end()
    if stray := rest[at:].strip() or next((name for name in fields if name not in known), ""):
        raise ValueError(f"{', '.join(known)}: not {quoted(stray)}")
    return fields


def _read_evaluation(body: str) -> Evaluation:
    words = body.split(maxsplit=1)
    try:
        fields = _read_fields("".join(words[1:]), *_LOSSES, "best", "engine", "limit")
    except ValueError as error:
        raise ValueError(f"[%eval] takes a score, then {error}") from None
    return Evaluation(
        _number("".join(words[:1])),
        fields.get("engine", ""),
        fields.get("limit", ""),
        _read_line(fields.get("best")),
        _number(fields.get("move_loss", "0")),
        _number(fields.get("peg_loss", "0")),
    )


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ValueError(f"[%eval] needs a number from 0 to 1, not {quoted(text)}") from None
