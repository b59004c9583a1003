import nbformat
from nbclient import NotebookClient

from eigen_widget._progress import Progress

CELL = """
from eigen_widget.players import match, random_player
import ipywidgets

seen = set()
def typed(position):
    widgets = ipywidgets.widgets.widget._instances.values()
    seen.update(widget.value for widget in widgets if isinstance(widget, ipywidgets.Label))
    return random_player(position)

match(typed, "greedy", games=2)
print(sorted(seen)[0], len(ipywidgets.widgets.widget._instances))
"""


def test_text_is_written_over_and_then_cleared(capsys):
    with Progress(3, "Review", show=True, done=1) as bar:
        bar.advance(2, "done")
    first, last, cleared = capsys.readouterr().err.strip("\r").split("\r")
    assert first == f"[{'#' * 8}{'.' * 16}] Review · 1 of 3"
    assert last == f"[{'#' * 24}] Review · 3 of 3 · done"
    assert cleared == " " * len(last)


def test_a_notebook_shows_a_widget_and_keeps_none():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)])
    bar, printed = NotebookClient(notebook, timeout=60).execute().cells[0].outputs
    assert printed.text == "typed v Greedy · 0 of 2 0\n"
    assert bar.data == {"text/plain": ""}
