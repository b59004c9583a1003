"""The shape of the package, as docs/architecture.md describes it."""

import ast
from graphlib import TopologicalSorter

from scripts import make_wire

from .support import ROOT

MAX_PRIVATE_USES = 20
LAYERS_THAT_DRAW = ("render", "session", "widgets", "room")
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "eigen_widget").rglob("*.py")
}


def imports_of(name, path):
    """Wherever they stand: in functions, and under TYPE_CHECKING too."""
    package = name.split(".") if path.stem == "__init__" else name.split(".")[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            module = ".".join([*base, *filter(None, [node.module])])
            for alias in node.names:
                yield f"{module}.{alias.name}" if f"{module}.{alias.name}" in SOURCES else module


def draws_itself(name, imported):
    layer = [*name.split("."), ""][1]
    return imported.startswith("eigen_widget.render") and layer not in LAYERS_THAT_DRAW


def test_no_files_import_each_other_in_a_circle():
    graph = {
        name: {i for i in imports_of(name, path) if i in SOURCES and not draws_itself(name, i)}
        - {name}
        for name, path in SOURCES.items()
    }
    assert "eigen_widget.session.cursor" in graph["eigen_widget.session.session"]
    TopologicalSorter(graph).prepare()


def test_few_uses_of_private_members_are_excused():
    texts = [path.read_text(encoding="utf-8") for path in SOURCES.values()]
    assert sum(text.count("SLF001") for text in texts) <= MAX_PRIVATE_USES
    assert not any("ruff: noqa" in text and "SLF" in text for text in texts)


def test_typescripts_wire_types_are_pythons():
    assert make_wire.TARGET.read_text(encoding="utf-8") == make_wire.typescript()
