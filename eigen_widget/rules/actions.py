"""Moves, pegs and turns, and their notation."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from .errors import IllegalActionError, quoted
from .geometry import HOLES, SQUARES, hole_index, square_index


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A jump from one square to another: `c1-c2`, or `c2xd3` when it captures."""

    origin: str
    target: str
    captures: bool = False

    def __str__(self) -> str:
        return f"{self.origin}{'x' if self.captures else '-'}{self.target}"

    def __repr__(self) -> str:
        return f"<Move {self}>"


@dataclass(frozen=True, slots=True, repr=False)
class Pass:
    """The move of a side that has none: `--`."""

    def __str__(self) -> str:
        return "--"

    def __repr__(self) -> str:
        return "<Pass -->"


@dataclass(frozen=True, slots=True, repr=False)
class Peg:
    """A peg put in a hole of the piece on a square: `c2:NE`."""

    square: str
    hole: str

    def __str__(self) -> str:
        return f"{self.square}:{self.hole}"

    def __repr__(self) -> str:
        return f"<Peg {self}>"


Action: TypeAlias = Move | Pass | Peg
PASS = Pass()
_ACTIONS = (Peg, Move, Pass)


@dataclass(frozen=True, slots=True, repr=False, eq=False, init=False)
class Turn:
    """One side's actions, in the order played. The order of the pegs does not affect equality."""

    actions: tuple[Action, ...]

    def __init__(self, actions: Iterable[Action] | str) -> None:
        try:
            listed = tuple(parse_actions(actions) if isinstance(actions, str) else actions)
        except TypeError:
            if isinstance(actions, Iterable):
                raise
            listed = (actions,)
        for action in listed:
            if action.__class__ not in _ACTIONS:
                listed = _as_actions(listed)
                break
        object.__setattr__(self, "actions", listed)

    @property
    def move(self) -> Move | Pass | None:
        """None for the rest of a turn whose move was already made."""
        return next((action for action in self.actions if not isinstance(action, Peg)), None)

    @property
    def pegs(self) -> tuple[Peg, ...]:
        return tuple(action for action in self.actions if isinstance(action, Peg))

    def __iter__(self) -> Iterator[Action]:
        return iter(self.actions)

    def __len__(self) -> int:
        return len(self.actions)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Turn):
            return NotImplemented
        return len(self) == len(other) and set(self.actions) == set(other.actions)

    def __hash__(self) -> int:
        return hash(frozenset(self.actions))

    def __str__(self) -> str:
        return " ".join(map(str, self.actions))

    def __repr__(self) -> str:
        return f"<Turn {self}>"


_DASHES = "-‐‑‒–—―−"
_PASS = re.compile(f"[{_DASHES}]{{2}}|[–—―]|pass", re.IGNORECASE)
_MOVE = re.compile(rf"([a-z]\d+)([{_DASHES}x×]?)([a-z]\d+)", re.IGNORECASE)
_PEG = re.compile(r"([a-z]\d+)(?::([a-z]+)|([nsew]+))", re.IGNORECASE)


@lru_cache(maxsize=4096)
def parse_action(text: str) -> Action:
    """Read one action, in any letter case and with any kind of dash or none."""
    if not isinstance(text, str):
        raise IllegalActionError(f"an action is written as text, not as {quoted(text)}")
    try:
        if _PASS.fullmatch(text):
            return PASS
        if move := _MOVE.fullmatch(text):
            origin, target = SQUARES[square_index(move[1])], SQUARES[square_index(move[3])]
            return Move(origin, target, move[2] in ("x", "X", "×"))
        if peg := _PEG.fullmatch(text):
            return Peg(SQUARES[square_index(peg[1])], HOLES[hole_index(peg[2] or peg[3])])
    except ValueError as error:
        raise IllegalActionError(f"in {quoted(text)}, {error}") from None
    raise IllegalActionError(
        f"{quoted(text)} is not an action: write a move as c1-c2 or c2xd3, "
        "a passed move as --, and a peg as c2:NE"
    )


def _as_actions(parts: Iterable[object]) -> tuple[Action, ...]:
    actions: list[Action] = []
    for part in parts:
        if not isinstance(part, str | Action):
            raise IllegalActionError(
                f'{quoted(part)} is not an action: give a turn as text, such as "c1-c2 c2:NE d1:NN"'
            )
        actions += parse_actions(part) if isinstance(part, str) else [part]
    return tuple(actions)


def parse_actions(text: str) -> list[Action]:
    """Read actions with spaces or commas between them."""
    if not isinstance(text, str):
        raise IllegalActionError(f"actions are written as text, not as {quoted(text)}")
    return [parse_action(word) for word in text.replace(",", " ").split()]
