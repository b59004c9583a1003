"""Lets `pickle` open results whose classes have since moved or gained fields."""

import sys
from collections.abc import Callable
from dataclasses import fields
from importlib import import_module
from types import ModuleType
from typing import Any

#: Each module that stored pickles name, the names that they take from it, and where those are now.
#: A class that has been renamed too is written "Old=New".
_MOVED = [
    ("analysis.control", "PegThreat Threats", "analysis.attacks"),
    ("analysis.findings", "TurnReview", "analysis.reviews.turn_review"),
    ("analysis.judging", "Outcome=VerdictStatus Verdict", "analysis.puzzle_judge"),
    ("analysis.puzzle_answers", "Outcome=VerdictStatus Verdict", "analysis.puzzle_judge"),
    ("analysis.report", "Review", "analysis.reviews.game_review"),
    ("players.results", "Forfeit MatchResult Standing TournamentResult", "matches.results"),
    ("players.storage", "Games MemoryStore", "matches.stores"),
    ("players.storage", "FileStore", "matches.match_file"),
    ("record.node", "Correction _nth_node", "record.game"),
    ("rules.terms", "Ending Phase Side", "rules.enums"),
]


class _FormerModule(ModuleType):
    """Stands for a module that has gone, and has only the names that pickles need."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        #: For each former name, the module and the name that it has now.
        self.homes: dict[str, tuple[str, str]] = {}

    def __getattr__(self, name: str) -> Any:
        if name not in self.homes:
            raise AttributeError(f"{self.__name__} has gone: see CHANGELOG.md for {name!r}")
        module, new_name = self.homes[name]
        return getattr(import_module(module), new_name)


def register_moved_classes() -> None:
    for former, names, home in _MOVED:
        name = f"eigen_widget.{former}"
        module = sys.modules.setdefault(name, _FormerModule(name))
        for old, _, new in (written.partition("=") for written in names.split()):
            module.homes[old] = f"eigen_widget.{home}", new or old


def restore_slots(value: Any, state: list[object]) -> None:
    """The `__setstate__` of a slotted dataclass. Fields that were added last get their defaults."""
    for place, field in enumerate(fields(value)):
        object.__setattr__(value, field.name, state[place] if place < len(state) else field.default)


def restore_with(*added: str) -> Callable[[Any, dict[str, Any]], None]:
    """A `__setstate__` for a class that has gained these attributes, which are dicts."""

    def restore(value: Any, state: dict[str, Any]) -> None:
        vars(value).update({name: {} for name in added} | state)

    return restore
