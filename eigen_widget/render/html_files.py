"""The page that `save_html` writes for each kind of value. `rules/drawable.py` calls this."""

from functools import singledispatch

from ..analysis.search_tree import SearchTree
from ..matches import TournamentResult
from ..record import Game, Study
from .pages import study_page, writeup_page
from .search_view import search_page
from .standings import standings_page


@singledispatch
def page_html(value: object, **options: bool) -> str:
    raise TypeError(f"a {type(value).__name__} has no page")


page_html.register(Game, lambda game, engine: writeup_page(game, engine=engine).html())
page_html.register(Study, lambda study, engine: study_page(study, engine=engine).html())
page_html.register(SearchTree, search_page)
page_html.register(TournamentResult, standings_page)
