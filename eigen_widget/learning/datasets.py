"""Games as arrays to learn from, with a row for each action."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from ..engine.limits import MAX_NODES, check_count
from ..engine.toolkit import COLUMNS, row_of
from ..record import Evaluation, Game, GameLike, as_game, load_all
from ..record.sources import names_a_file
from ..record.tree import UNFINISHED
from ..rules import Position, Side
from ..rules.errors import quoted
from ..rules.geometry import MIRRORED_HOLE, MIRRORED_SQUARE
from .arrays import masks_of, observations_of
from .encoding import FIRST_PEG, PASS_NUMBER, encode_action

Games = GameLike | Iterable[GameLike]

_ROW = np.dtype(
    [
        ("positions", np.int64, COLUMNS),
        ("actions", np.int64),
        ("results", np.float32),
        ("scores", np.float32),
        ("finished", np.bool_),
        ("games", np.int64),
        ("mirrored", np.bool_),
    ]
)
# Reflecting the board and turning it half a circle commute, so one table serves both seats.
_PLACES = [len(MIRRORED_HOLE) * to + hole for to in MIRRORED_SQUARE for hole in MIRRORED_HOLE]
_MIRRORED_ACTION = (*_PLACES, *(FIRST_PEG + place for place in _PLACES), PASS_NUMBER)


class Dataset(dict[str, NDArray[Any]]):
    """A dict of arrays of one length, which shows its shapes and not its millions of numbers."""

    def __repr__(self) -> str:
        lines = (
            f"  {name!r}: {array.dtype} {array.shape},"
            if isinstance(array, np.ndarray)
            else f"  {name!r}: {quoted(array)},"
            for name, array in self.items()
        )
        return "\n".join(("Dataset({", *lines, "})"))


@overload
def dataset(
    games: Games, *, mirrors: bool = ..., masks: bool = ..., batch_size: None = ...
) -> Dataset: ...
@overload
def dataset(
    games: Games, *, mirrors: bool = ..., masks: bool = ..., batch_size: int
) -> Iterator[Dataset]: ...
def dataset(
    games: Games, *, mirrors: bool = False, masks: bool = False, batch_size: int | None = None
) -> Dataset | Iterator[Dataset]:
    """A dict of arrays, with a row for each action of each game's main line.

    `games` is a game, a file, a folder, a match, a review, a study, a database or a list of those.
    `mirrors` adds each game's mirror image after it, and `masks` adds the legal actions. With
    `batch_size`, the rows come as an iterator of such dicts, and a file of any size will do.
    """
    size = None if batch_size is None else check_count("batch_size", batch_size, MAX_NODES)
    if isinstance(games, os.PathLike | str) and names_a_file(games):
        # A missing file is reported now, and not when the first batch is taken.
        Path(games).expanduser().stat()
    rows = chain.from_iterable(
        _rows(number, game, evaluations, mirrors)
        for number, (game, evaluations) in enumerate(_each_game(games, "games"))
    )
    return _arrays(np.fromiter(rows, _ROW), masks) if size is None else _batches(rows, size, masks)


def _batches(rows: Iterator[tuple[Any, ...]], size: int, masks: bool) -> Iterator[Dataset]:
    while len(batch := np.fromiter(islice(rows, size), _ROW)):
        yield _arrays(batch, masks)


def _arrays(rows: NDArray[Any], masks: bool) -> Dataset:
    arrays = Dataset(observations=observations_of(rows["positions"]))
    if masks:
        arrays["masks"] = masks_of(rows["positions"])
    arrays.update((name, rows[name].copy()) for name in (_ROW.names or ())[1:])
    return arrays


def _each_game(source: Any, name: str) -> Iterator[tuple[Game, Sequence[Evaluation]]]:
    """Each game, with the evaluations of its review if that is what was given."""
    if isinstance(source, os.PathLike | str) and (names_a_file(source) or _is_folder(source)):
        for file in _files(Path(source).expanduser()):
            yield from ((game, ()) for game in load_all(file))
    elif isinstance(source, str) or isinstance(getattr(source, "game", source), Game):
        try:
            game = as_game(source)
        except ValueError as error:
            error.add_note(f"This is in {name}.")
            raise
        yield game, getattr(source, "evaluations", ())
    elif isinstance(many := getattr(source, "games", source), Iterable) and not isinstance(
        many, bytes | Mapping
    ):
        for index, item in enumerate(many):
            yield from _each_game(item, f"{name}[{index}]")
    else:
        raise TypeError(
            f"{name} is {quoted(source)}: give a game, a file, a match or a list of games"
        )


def _is_folder(path: os.PathLike[str] | str) -> bool:
    # Unlike pathlib, these answer False for text that is too long to be a path.
    return os.path.isdir(os.path.expanduser(path))  # noqa: PTH111, PTH112


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (file for file in sorted(path.rglob("*.eigen")) if file.is_file())
    return [file for file in found if all(part[0] != "." for part in file.relative_to(path).parts)]


def _rows(
    number: int, game: Game, reviewed: Sequence[Evaluation], mirrors: bool
) -> Iterator[tuple[Any, ...]]:
    with game.history.lock:
        main, winner, finished = game.tree.main[:], game.winner, game.result != UNFINISHED
    steps: list[tuple[Position, int, float, float]] = []
    for before, entry in pairwise(main):
        position, side = before.position, before.position.side
        result = 0.0 if winner is None else 1.0 if winner is side else -1.0
        stored = reviewed[before.ply] if before.ply < len(reviewed) else before.notes.evaluation
        score = math.nan if stored is None else stored.score
        for action in entry.turn:
            chance = score if side is Side.DARK else 1 - score
            steps.append((position, encode_action(action, side), result, chance))
            # A stored score is of the position between two turns, and of none within one.
            position, score = position.play(action), math.nan
    for position, code, *labels in steps:
        yield row_of(position), code, *labels, finished, number, False
    for position, code, *labels in steps if mirrors else ():
        yield row_of(position.mirrored()), _MIRRORED_ACTION[code], *labels, finished, number, True
