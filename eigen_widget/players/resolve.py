"""Makes a player of a level, a name or a function, and holds its answers to the rules."""

import random
import re
import threading
from collections.abc import Callable
from functools import partial
from numbers import Integral
from typing import TypeAlias

from ..record.editing import split_turns
from ..rules import IllegalActionError, Phase, Playable, Position, Turn
from ..rules.errors import quoted
from .simple import greedy_player, random_player
from .terms import Terms, under

Player: TypeAlias = Callable[[Position], Playable]
PlayerLike: TypeAlias = Player | int | str

_BY_NAME = {"random": random_player, "greedy": greedy_player}


class PlayerError(Exception):
    """A player raised, or did not answer with a legal turn. What it raised is `__cause__`."""


def as_player(spec: PlayerLike) -> Player:
    """A player from a level 1 to 8, "random", "greedy", or a function of a position."""
    if isinstance(spec, type):
        raise TypeError(f"{spec.__name__} is a class: a player is one of its instances")
    if callable(spec):
        return spec
    if isinstance(spec, str):
        name = spec.strip().lower()
        if name in _BY_NAME:
            return _BY_NAME[name]
        if level := re.fullmatch(r"(?:level ?)?([0-9]{1,3})", name):
            return as_player(int(level[1]))
    elif isinstance(spec, Integral) and not isinstance(spec, bool):
        from .levels import Level

        return Level(int(spec))
    raise (ValueError if isinstance(spec, str) else TypeError)(
        f'{quoted(spec)} is not a player: give a level from 1 to 8, "random", "greedy", '
        "or a function from a position to a turn"
    )


def player_name(spec: PlayerLike) -> str:
    """A player's `name` if it has one, or else the name of its function or class."""
    player = as_player(spec)
    if isinstance(name := getattr(player, "name", None), str) and name:
        return name
    if isinstance(player, partial):
        given = [_brief(value) for value in player.args]
        given += [f"{key}={_brief(value)}" for key, value in player.keywords.items()]
        return f"{player_name(player.func)}({', '.join(given)})"
    return str(getattr(player, "__name__", type(player).__name__)).strip("<>")


def _brief(value: object) -> str:
    """The same in every run, which a repr with an address in it is not."""
    return quoted(value, 20) if isinstance(value, str | int | float | None) else "…"


def ask(
    player: Player,
    position: Position,
    *,
    rng: random.Random | None = None,
    stop: threading.Event | None = None,
) -> Turn:
    """The rest of the turn as a player answers it, or `PlayerError`.

    `rng` and `stop` go to every built-in player that is called on the way.
    """
    with under(Terms(rng, stop)):
        return _checked_answer(player, position)


def _checked_answer(player: Player, position: Position) -> Turn:
    try:
        answer = player(position)
    except (Exception, SystemExit) as error:
        raise PlayerError(_raised(player, error)) from error
    try:
        turns = split_turns(position, answer)
    except IllegalActionError as error:
        raise _wrong(player, answer, f"which is not legal: {error}") from None
    except Exception as error:
        # A generator only runs once it is read.
        raise PlayerError(_raised(player, error)) from error
    if len(turns) != 1:
        raise _wrong(player, answer, f"which is {'more than one turn' if turns else 'no turn'}")
    turn, after = turns[0]
    if after.phase not in (Phase.MOVE, Phase.OVER):
        lacking = "two pegs" if after.phase is Phase.PEG1 else "a peg"
        raise _wrong(player, answer, f"which leaves {lacking} to place: answer with the whole turn")
    return turn


def _raised(player: Player, error: BaseException) -> str:
    message = str(error)
    shown = message if len(message) <= 500 else f"{message[:500]}…"
    return f"{player_name(player)} raised {type(error).__name__}{': ' if shown else ''}{shown}"


def _wrong(player: Player, answer: object, why: str) -> PlayerError:
    shown = quoted(str(answer) if isinstance(answer, Turn) else answer, 60)
    return PlayerError(f"{player_name(player)} answered {shown}, {why}")
