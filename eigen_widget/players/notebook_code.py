"""Runs a student's notebook as Jupyter's Run All does: every cell, by IPython."""

import os
import re
from collections.abc import Collection
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

#: Blank lines at the top of a cell. Jupyter shows them, but IPython drops them before it numbers
#: the lines.
_BLANK_LINES_ABOVE = re.compile(r"\A\s*\n(?=[^\s%])")
#: A notebook's `%pip install` must not change the teacher's Python.
_DRY_RUNS = {"PIP_DRY_RUN": "1", "PIP_NO_INDEX": "1", "CONDA_DRY_RUN": "1"}


class _Compiler(CachingCompiler):
    """IPython's compiler, but with our own name for each cell, which tracebacks then show."""

    cell_name = ""

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        return self.cell_name


class _Shell(InteractiveShell):
    """IPython with no screen."""

    def enable_gui(self, gui: object = None) -> None:
        pass

    def _showtraceback(self, etype: Any, evalue: Any, stb: Any) -> None:
        print(f"{etype.__name__}: {evalue}")


def run_cells(cells: dict[str, str], may_raise: Collection[str], home: str) -> dict[str, Any]:
    """The notebook's variables, or its first error. IPython keeps its files in `home`."""
    os.environ.update(_DRY_RUNS)
    config = Config(
        {"HistoryManager": {"enabled": False}, "InteractiveShell": {"xmode": "Minimal"}}
    )
    shell: Any = _Shell.instance(config=config, ipython_dir=home, compiler_class=_Compiler)
    # Nobody sees a cell's result, and drawing it would take most of the time.
    shell.display_formatter.format = lambda *shown, **options: ({}, {})
    shell.displayhook.write_output_prompt = lambda: None
    for name, source in cells.items():
        shell.compile.cell_name = name
        numbered = _BLANK_LINES_ABOVE.sub(lambda blank: "#\n" * blank[0].count("\n"), source)
        result = shell.run_cell(numbered, store_history=True)
        if name not in may_raise:
            result.raise_error()
    return dict(shell.user_ns)
