"""`load_players`: a folder of students' files, each as a player."""

import codecs
import json
import os
from concurrent.futures import ThreadPoolExecutor
from importlib.util import decode_source
from pathlib import Path

from .._progress import Progress
from .._wording import counted
from ..rules.errors import quoted
from .arguments import positive_number
from .failures import Failure, printable
from .notebook_code import code_cells
from .program import Limits, Program

#: A notebook holds its pictures too.
_MOST_BYTES = 50 * 2**20
_SUFFIXES = (".py", ".ipynb")


class Programs(dict[str, Program]):
    """Players by name, which show who is ready."""

    def __repr__(self) -> str:
        ready = [name for name, program in self.items() if not getattr(program, "error", "")]
        lines = [f"{counted(len(ready), 'program')} ready{': ' * bool(ready)}{', '.join(ready)}"]
        lines += [program.error for name, program in self.items() if name not in ready]
        return "\n".join(lines)


def load_players(
    folder: str | os.PathLike[str],
    *,
    seconds_per_turn: float = 10,
    seconds_to_load: float = 20,
    megabytes: float = 1024,
) -> Programs:
    """Each `.py` file and notebook in a folder as a player, by its name without the ending.

    A file defines `player(position)`, and runs in a process of its own. That guards against
    accidents, not against malice. One that does not load has an `.error`, and forfeits its games.

    seconds_per_turn: the clock on a board, and in a match that sets none.
    """
    limits = Limits(
        positive_number("seconds_per_turn", seconds_per_turn),
        positive_number("seconds_to_load", seconds_to_load),
        positive_number("megabytes", megabytes),
    )
    programs = Programs()
    for path in _files(folder):
        # Where there are both ann.py and ann.ipynb, neither replaces the other.
        name = printable(path.name if path.stem in programs else path.stem)
        programs[name] = _program(name, path, limits)
    readable = [program for program in programs.values() if not program.load_failure]
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        with Progress(len(readable), "Loading programs") as bar:
            for _ in pool.map(Program.check, readable):
                bar.advance()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return programs


def _files(folder: str | os.PathLike[str]) -> list[Path]:
    if not isinstance(folder, str | os.PathLike):
        raise TypeError(f"expected a folder's name, not {quoted(folder)}")
    path = Path(folder).expanduser().absolute()
    if path.is_file():
        raise NotADirectoryError(f"{path} is a file: give the folder that holds the programs")
    if not path.is_dir():
        raise FileNotFoundError(f"there is no folder {path}")
    files = [
        file
        for file in path.iterdir()
        if file.suffix.lower() in _SUFFIXES and file.name[0] not in "._" and file.is_file()
    ]
    if not files:
        raise ValueError(f"there is no .py file or notebook in {path}")
    return sorted(files, key=lambda f: (f.stem.casefold(), f.stem, f.suffix.lower() != ".py"))


def _program(name: str, path: Path, limits: Limits) -> Program:
    try:
        return Program.of_sources(name, path, _sources(path), limits)
    except (OSError, ValueError) as error:
        return Program(name, {}, limits, Failure(f"did not load: {error}"))


def _sources(path: Path) -> dict[str, str]:
    """The code, by the name that an error gives for its place."""
    if path.stat().st_size > _MOST_BYTES:
        raise ValueError(f"{path.name} is larger than {_MOST_BYTES // 2**20} MB")
    text = _decoded(path.read_bytes())
    if path.suffix.lower() == ".py":
        return {path.name: text}
    try:
        return {f"{path.name}, cell {n}": source for n, source in code_cells(json.loads(text))}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError(f"{path.name} is not a Jupyter notebook, or is cut short") from None


def _decoded(data: bytes) -> str:
    """As Python reads it, or else as Notepad and PowerShell save it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        try:
            text = decode_source(data)
        except (SyntaxError, UnicodeError, LookupError):
            text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
