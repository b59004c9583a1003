"""One HTML file that replays a game, and reads as an article in print or without scripts."""

import json
from importlib.resources import files
from os import PathLike

from ..record import Game
from ..record.files import write_atomically
from .article import article
from .svg import safe
from .tree_data import game_data, tree_data
from .words import players_of

_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
_IN_THE_HEADING = ("Title", "Dark", "Light")


def save_html(game: Game, path: str | PathLike[str]) -> None:
    write_atomically(path, page(game.copy()).encode())


def page(game: Game) -> str:
    static = files("eigen_widget") / "static"
    board_style, script, style = (
        file.read_text(encoding="utf-8")
        for file in (static / "board.css", static / "page.js", files(__package__) / "writeup.css")
    )
    # With every "<" written as an escape, no comment can end the script element.
    data = json.dumps({"tree": tree_data(game), "game": game_data(game)}).replace("<", "\\u003c")
    title = safe(game.tags.get("Title") or players_of(game) or "A game of Eigenstate")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}{board_style}</style>
</head>
<body>
<main>
<header><h1>{title}</h1>{_details(game)}</header>
<div id="eigen-replay"></div>
<article>{article(game)}</article>
</main>
<script type="application/json" id="eigen-game">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def _details(game: Game) -> str:
    details = [players_of(game)] if game.tags.get("Title") else []
    details += [f"{k}: {value}" for k, value in game._tags.items() if k not in _IN_THE_HEADING]
    return f"<p>{' · '.join(safe(detail) for detail in details if detail)}</p>"
