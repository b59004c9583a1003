"""Runs notebooks and saves them as they are committed: with pictures, and without widgets.

python -m scripts.run_notebooks [notebooks/NAME.ipynb ...]
"""

import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
_WIDGET = "application/vnd.jupyter.widget-view+json"


def run(path: Path, folder: Path) -> Any:
    """The notebook with fresh outputs, run with `folder` as the working directory."""
    notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    options: dict[str, Any] = {"record_timing": False, "store_widget_state": False}
    NotebookClient(
        notebook, resources={"metadata": {"path": folder}}, coalesce_streams=True, **options
    ).execute()
    notebook.metadata.pop("language_info", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _keep_as_picture(output)]
    return notebook


def _keep_as_picture(output: Any) -> bool:
    """A widget's model is gone once the kernel is, so a board stays as its picture alone."""
    if "data" not in output:
        return True
    output.data.pop("image/svg+xml", None)
    was_widget = output.data.pop(_WIDGET, None)
    return "image/png" in output.data or (not was_widget and any(output.data.values()))


def main(names: list[str]) -> None:
    for path in map(Path, names) if names else sorted(NOTEBOOKS.glob("*.ipynb")):
        nbformat.write(run(path, path.parent), path)  # type: ignore[no-untyped-call]
        print(f"Ran {path.name}")


if __name__ == "__main__":
    main(sys.argv[1:])
