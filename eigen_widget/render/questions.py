"""Puzzles and mistakes as a worksheet asks and answers them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeAlias

from ..analysis.practice import Exercise, exercises
from ..analysis.problems import Problem, as_problems
from ..analysis.reviews import Review
from ..rules import Position, Turn

MAX_PROBLEMS = 200
_MAX_FOLLOWING = 2

Item: TypeAlias = Problem | Exercise


@dataclass(frozen=True)
class PrintedQuestion:
    """A puzzle or a mistake as a worksheet asks it."""

    position: Position
    task: str
    #: The label is printed beside the question. The name is kept for the answer.
    label: str
    name: str


@dataclass(frozen=True)
class PrintedAnswer:
    """The line and the reason that a worksheet gives as an answer."""

    line: tuple[Turn, ...]
    reason: str


def items_of(given: Any) -> tuple[Item, ...]:
    """Puzzles in any form, or mistakes: a `Practice`, reviews, or their exercises."""
    given = getattr(given, "exercises", given)
    if isinstance(given, Review | Exercise):
        given = [given]
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        return tuple(as_problems(given))
    listed = list(islice(given, MAX_PROBLEMS + 1))
    are_mistakes = [isinstance(item, Review | Exercise) for item in listed]
    if not any(are_mistakes):
        return tuple(as_problems(listed, most=MAX_PROBLEMS))
    if not all(are_mistakes):
        raise TypeError("a worksheet has either puzzles or mistakes: make one for each")
    found = [
        e for item in listed for e in (exercises(item) if isinstance(item, Review) else [item])
    ]
    if not found:
        raise ValueError("these reviews found no mistake, so there is nothing to print")
    if max(len(found), len(listed)) > MAX_PROBLEMS:
        raise ValueError(f"there are too many: give from 1 to {MAX_PROBLEMS} mistakes")
    return tuple(found)


def question(item: Item, themes: bool = False) -> PrintedQuestion:
    if isinstance(item, Exercise):
        return PrintedQuestion(item.position, item.task, item.title, item.title)
    own_title = item.title if item.number is None else ""
    label = " · ".join(filter(None, (own_title, item.grade, item.theme if themes else "")))
    name = " · ".join(filter(None, (item.title, item.theme)))
    return PrintedQuestion(item.position, item.task, label, name)


def answer(item: Item) -> PrintedAnswer:
    if isinstance(item, Problem):
        return PrintedAnswer(item.solution, item.why.text)
    reason = f"Why not {item.mistake.turn}? {item.mistake.why.text}"
    return PrintedAnswer(item.line[: 1 + _MAX_FOLLOWING], reason)
