import shutil

import nbformat
import pytest

import eigen_widget as ew
from scripts.run_notebooks import NOTEBOOKS, run

ALL = sorted(NOTEBOOKS.glob("*.ipynb"))


def pictures(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    return sum("image/png" in output.get("data", {}) for output in outputs)


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_a_notebook_runs_and_is_saved_with_its_pictures(path, tmp_path, monkeypatch):
    ew.perft(ew.Position(), 1)  # Compiled here, so that no notebook prints the notice.
    monkeypatch.setenv("STUDY_GAMES", "60")
    for record in NOTEBOOKS.glob("*.eigen"):
        shutil.copy(record, tmp_path)
    assert pictures(run(path, tmp_path)) == pictures(nbformat.read(path, as_version=4)) > 0
