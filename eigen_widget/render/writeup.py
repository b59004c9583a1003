"""The former home of the write-up."""

from os import PathLike

from ..record import Game
from .pages import writeup_page


def save_html(game: Game, path: str | PathLike[str], *, engine: bool = True) -> None:
    writeup_page(game, engine=engine).save(path)
