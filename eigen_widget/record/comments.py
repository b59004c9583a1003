"""What stands between a comment's braces: its text, and commands such as `[%cal Gc1c3]`."""

import re
from collections.abc import Iterator

from ..rules import Turn
from ..rules.errors import quoted
from .annotations import Arrow, Color, Evaluation, Mark, Notes
from .escapes import escape, read_prose, read_value, reference, write_prose
from .tree import Outcome

_OPENER = r"\[(?=%(?:before|cal|csl|eval)\b)"
_COMMAND = re.compile(rf"{_OPENER}%(\w+)([^\[\]]*)(\]?)", re.IGNORECASE)
_COLORS = {color[0].upper(): color for color in Color}
_ARROW = re.compile(r"([GRBY]?)([a-z]\d)[-–x]?([a-z]\d)", re.IGNORECASE)
_MARK = re.compile(r"([GRBY]?)([a-z]\d)(?::?([a-z]+))?", re.IGNORECASE)
_FIELD = re.compile(r'\s+(\w+)=(?:["“”]([^"“”]*)["“”]|([^\s"“”]+))')
# Any other [%result] is somebody else's command.
_OUTCOME = re.compile(r'\[%result\s+(1-0|0-1|1/2-1/2|\*)(?:\s+termination="([^"\[\]]*)")?\s*\]')
_LOSSES = ("move_loss", "peg_loss")


def write_before(notes: Notes) -> str:
    return f"{{[%before] {_write_text(notes.comment_before)}}}" if notes.comment_before else ""


def write_after(notes: Notes, outcome: Outcome | None = None) -> str:
    inside = " ".join(_parts(notes, outcome))
    return f"{{{inside}}}" if inside else ""


def _write_text(text: str) -> str:
    written = re.sub(_OPENER, reference("["), write_prose(text), flags=re.IGNORECASE)
    return _OUTCOME.sub(lambda match: reference("[") + match[0][1:], written)


def _parts(notes: Notes, outcome: Outcome | None) -> Iterator[str]:
    if notes.comment:
        yield _write_text(notes.comment)
    if notes.arrows:
        arrows = (f"{a.color[0].upper()}{a.origin}{a.target}" for a in notes.arrows)
        yield f"[%cal {','.join(arrows)}]"
    if notes.marks:
        marks = (f"{m.color[0].upper()}{m.square}:{m.hole or ''}".rstrip(":") for m in notes.marks)
        yield f"[%csl {','.join(marks)}]"
    if notes.evaluation:
        yield f"[%eval {' '.join(_evaluation_fields(notes.evaluation))}]"
    if outcome:
        how = (
            "" if outcome.termination is None else f" {_field('termination', outcome.termination)}"
        )
        yield f"[%result {outcome.result}{how}]"


def _field(name: str, text: str) -> str:
    value = escape(text, '"“”[]{}')
    return f'{name}="{value}"'


def _evaluation_fields(evaluation: Evaluation) -> Iterator[str]:
    yield repr(evaluation.score)
    for name in _LOSSES:
        if loss := getattr(evaluation, name):
            yield f"{name}={loss!r}"
    if evaluation.best:
        yield f'best="{", ".join(map(str, evaluation.best))}"'
    for name in ("engine", "limit"):
        if text := getattr(evaluation, name):
            yield _field(name, text)


def take_outcome(typed: str) -> tuple[str, Outcome | None]:
    """A comment without its [%result], and how that says that the line ended."""
    if not (match := _OUTCOME.search(typed)):
        return typed, None
    rest = f"{typed[: match.start()]} {typed[match.end() :]}"
    return rest, Outcome(match[1], match[2] and read_value(match[2]))


def read_comment(typed: str, *, before: bool) -> tuple[Notes, bool]:
    """A comment's notes, and whether they belong to the turn that follows. Or `ValueError`."""
    arrows: list[Arrow] = []
    marks: list[Mark] = []
    evaluation = None
    for name, body, closer in _COMMAND.findall(typed):
        if not closer:
            raise ValueError(f"the command [%{name} is not closed with ]")
        match name.lower():
            case "cal":
                found = _shapes(_ARROW, body, "an arrow, such as Gc1c3")
                arrows += [Arrow(origin, target, color) for color, origin, target in found]
            case "csl":
                found = _shapes(_MARK, body, "a mark, such as Gc3 or Rc3:NE")
                marks += [Mark(square, hole or None, color) for color, square, hole in found]
            case "eval" if evaluation:
                raise ValueError("a comment holds one [%eval] at most")
            case "eval":
                evaluation = _read_evaluation(body)
            case _ if body.strip():
                raise ValueError("write the text after [%before], not inside it")
            case _:
                before = True
    text = read_prose(_COMMAND.sub(" ", typed))
    texts = (text, "") if before else ("", text)
    return Notes(*texts, "", tuple(arrows), tuple(marks), evaluation), before


def _shapes(pattern: re.Pattern[str], body: str, what: str) -> Iterator[tuple[Color, str, str]]:
    for word in read_value(body).replace(",", " ").split():
        if not (match := pattern.fullmatch(word)):
            raise ValueError(f"{quoted(word)} is not {what}")
        yield _COLORS[match[1].upper() or "G"], match[2], match[3]


def _read_evaluation(body: str) -> Evaluation:
    words = body.split(maxsplit=1)
    rest = " " + "".join(words[1:]).rstrip().replace("\n", " ")
    fields, at = {}, 0
    while match := _FIELD.match(rest, at):
        fields[match[1].lower()], at = read_value(match[2] or match[3] or ""), match.end()
    known = (*_LOSSES, "best", "engine", "limit")
    if stray := rest[at:].strip() or next((name for name in fields if name not in known), ""):
        raise ValueError(f"[%eval] takes a score, then {', '.join(known)}: not {quoted(stray)}")
    return Evaluation(
        _number("".join(words[:1])),
        fields.get("engine", ""),
        fields.get("limit", ""),
        tuple(map(Turn, fields["best"].split(","))) if "best" in fields else (),
        *(_number(fields.get(name, "0")) for name in _LOSSES),
    )


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ValueError(f"[%eval] needs a number from 0 to 1, not {quoted(text)}") from None
