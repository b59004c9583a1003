import nbformat
import pytest

import eigen_widget as ew


@pytest.mark.parametrize(
    "make", [ew.Position, lambda: ew.threats(ew.Position()), lambda: ew.worksheet(1), ew.Canvas]
)
def test_an_export_to_latex_needs_no_inkscape(make, monkeypatch):
    nbconvert = pytest.importorskip("nbconvert")
    monkeypatch.setenv("PATH", "")
    data, metadata = make()._repr_mimebundle_()
    output = nbformat.v4.new_output("display_data", data=data, metadata=metadata)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    latex, resources = nbconvert.LatexExporter().from_notebook_node(notebook)
    (figure,) = resources["outputs"]
    assert figure.endswith(".png")
    assert f"{{{figure}}}" in latex
