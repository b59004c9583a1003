"""Runs a student's notebook for its definitions, without its matches and boards."""

import ast
import contextlib
from collections.abc import Iterator
from typing import Any

#: These take long or need a screen, and no player is built from them.
_EXPERIMENTS = {
    *("load_players", "match", "perft", "review", "tournament"),
    *("Board", "Canvas", "Lobby", "Practice", "Puzzle", "Room", "SearchTree"),
    *("animate", "diagram", "diagram_row", "draw", "embed", "worksheet"),
}
_SKIPPED_TAGS = frozenset({"skip-execution", "raises-exception"})
_PYTHON_MAGICS = ("%%time", "%%capture", "%%prun")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def code_cells(notebook: Any) -> Iterator[tuple[int, str]]:
    """Each cell's Python with its number, counting every cell from 1. Lines keep their places."""
    for number, cell in enumerate(notebook["cells"], 1):
        tags = cell.get("metadata", {}).get("tags", ())
        if cell["cell_type"] == "code" and not _SKIPPED_TAGS.intersection(tags):
            source = "".join(cell["source"])
            magic = source.lstrip()
            if not magic.startswith("%%") or magic.split()[0] in _PYTHON_MAGICS:
                yield number, source


def _parse(source: str, name: str) -> ast.Module:
    with contextlib.suppress(SyntaxError):
        return ast.parse(source, name)
    return ast.parse("\n".join(map(_without_magic, source.split("\n"))), name)


def _without_magic(line: str) -> str:
    code = line.lstrip()
    indent = line[: len(line) - len(code)]
    if code.startswith("%time "):
        return indent + code.removeprefix("%time ").lstrip()
    is_magic = code.startswith(("%", "!", "?")) and not code.startswith(("% ", "!="))
    is_help = code.endswith("?") and code.rstrip("?").replace(".", "").isidentifier()
    return f"{indent}pass" if is_magic or is_help else line


def run_cells(cells: dict[str, str], namespace: dict[str, Any]) -> None:
    """Run every statement but the experiments, and those that need an experiment's result."""
    namespace["display"] = lambda *shown, **options: None
    #: The names that a statement left out would have set, and the functions that experiment.
    missing: set[str] = set()
    experimenters: set[str] = set()
    for name, source in cells.items():
        for statement in _parse(source, name).body:
            nodes = list(ast.walk(statement))
            names = [node for node in nodes if isinstance(node, ast.Name)]
            bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
            called = {getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)}
            experiments = called & experimenters or any(_is_experiment(n, namespace) for n in nodes)
            if isinstance(statement, _DEFINITIONS):
                bound = {statement.name}
                experimenters = experimenters | bound if experiments else experimenters - bound
            elif experiments:
                missing |= bound
                continue
            try:
                exec(compile(ast.Module([statement], []), name, "exec"), namespace)
            except Exception as error:
                needed = {node.id for node in names if isinstance(node.ctx, ast.Load)}
                if not missing & (needed | {getattr(error, "name", "")}):
                    raise
                missing |= bound
            else:
                missing -= bound


def _is_experiment(node: ast.AST, namespace: dict[str, Any]) -> bool:
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        home, name = getattr(namespace.get(node.value.id), "__name__", ""), node.attr
    elif isinstance(node, ast.Name):
        value = namespace.get(node.id)
        home, name = getattr(value, "__module__", ""), getattr(value, "__name__", "")
    else:
        return False
    return str(home).partition(".")[0] == "eigen_widget" and name in _EXPERIMENTS
