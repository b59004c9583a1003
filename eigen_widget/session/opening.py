"""Makes a game or a study of whatever a board is asked to open."""

import os
from base64 import b64decode
from typing import Any, TypeAlias

from ..record import Game, GameLike, Study, as_game, loads
from ..record.sources import is_position_text, names_a_file
from .commands import Open

Openable: TypeAlias = GameLike | Study | list[Game]


def as_document(source: Any, encoding: str | None = None) -> Game | Study:
    if isinstance(source, Study):
        return source
    if isinstance(source, str | os.PathLike):
        if names_a_file(source):
            return _simplest(Study.load(source, encoding=encoding)) or as_game(source)
        return read_any(str(source))
    # A search's results give a study of themselves.
    if callable(as_study := getattr(source, "study", None)):
        found: Study = as_study()
        return found
    if isinstance(source, list) or hasattr(source, "games"):
        return Study(source)
    return as_game(source)


def read_any(record: str | bytes, *, encoding: str | None = None) -> Game | Study:
    """A position's text, a record, or a file of several games."""
    if isinstance(record, str) and is_position_text(record):
        return Game(record)
    return _simplest(Study.loads(record, encoding=encoding)) or loads(record)


def opened_by(command: Open) -> Game | Study:
    is_text = command.data is None
    return read_any(command.text or "" if is_text else b64decode(command.data or "", validate=True))


def _simplest(study: Study) -> Game | Study | None:
    """None if it is empty, for the reader of one game to say why."""
    if study.is_one_game:
        study[0].game.file_digests |= study.file_digests
        return study[0].game
    return study if len(study) else None
