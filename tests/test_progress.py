import sys
from types import SimpleNamespace

import pytest
from IPython import display

from eigen_widget._progress import Progress


def test_text_is_written_over_and_then_cleared(capsys):
    with Progress(3, "Review", show=True, done=1) as bar:
        bar.advance(2, "done")
    first, *_, last, cleared = capsys.readouterr().err.strip("\r").split("\r")
    assert first.startswith("Review |")
    assert "| 1 of 3, " in first
    assert "| 3 of 3, done, " in last
    assert cleared.isspace()


@pytest.mark.parametrize(("total", "shown"), [(2, "&lt;b&gt;: 2 of 2"), (None, "0 so far")])
def test_a_notebook_shows_no_widget_and_keeps_nothing(monkeypatch, capsys, total, shown):
    outputs = []
    monkeypatch.setattr(sys.modules["IPython"], "get_ipython", lambda: SimpleNamespace(kernel=1))
    for method in ("display", "update"):
        monkeypatch.setattr(display.DisplayHandle, method, lambda _, d, raw: outputs.append(d))
    with Progress(total, "<b>") as bar:
        bar.advance(2)
    assert shown in "".join(output.get("text/html", "") for output in outputs)
    assert {kind for output in outputs for kind in output} == {"text/html", "text/plain"}
    assert outputs[-1] == {"text/plain": ""}
    assert capsys.readouterr() == ("", "")
