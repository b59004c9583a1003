"""Every released name, import path and argument still works."""

import dataclasses
import inspect
import subprocess
import sys
from importlib import import_module

import pytest

from ..support import cases
from .snapshot import parameters

SURFACE = cases("released-6f175d2/surface.json")
EXTRAS = {"openspiel_game": "pyspiel", "pettingzoo_env": "pettingzoo"}
BY_PLACE = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def assert_accepts(old, new):
    """Every call that fitted the old parameters fits the new, and means the same."""
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        if kind.startswith("VAR_"):
            assert kind in [other for _, other, _ in new]
            continue
        assert name in now
        if kind in BY_PLACE:
            assert now[name][0] == place, name
        assert now[name][1] in (kind, "POSITIONAL_OR_KEYWORD"), name
        if default != "required":
            assert now[name][2] == default, name
    added = [p for p in new if p[0] not in [name for name, _, _ in old]]
    assert all(default != "required" or kind.startswith("VAR_") for _, kind, default in added)


@pytest.mark.parametrize("key", SURFACE)
def test_a_released_name_is_where_it_was_and_takes_what_it_took(key):
    entry, (home, name) = SURFACE[key], key.split(":")
    if extra := EXTRAS.get(home.rpartition(".")[2]):
        pytest.importorskip(extra)
    value, *others = (getattr(import_module(path), name) for path in entry["paths"])
    assert all(other is value for other in others)
    if entry.get("parameters"):
        assert_accepts(entry["parameters"], parameters(value))
    fields = [f.name for f in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    for member, old in entry.get("members", {}).items():
        assert member in fields or hasattr(value, member), member
        if old and inspect.isroutine(getattr(value, member)):
            assert_accepts(old, parameters(getattr(value, member)))


def test_each_path_imports_first_in_a_new_process():
    paths = sorted({path for entry in SURFACE.values() for path in entry["paths"]})
    paths = [path for path in paths if path.rpartition(".")[2] not in EXTRAS]
    script = f"""
import sys
for path in {paths}:
    for name in [name for name in sys.modules if name.startswith("eigen_widget")]:
        del sys.modules[name]
    exec(f"import {{path}}")
    import eigen_widget.players, eigen_widget.analysis
    assert callable(eigen_widget.players.match) and callable(eigen_widget.analysis.review), path
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_changed_call_is_noticed():
    old = parameters(lambda a, b=1: None)
    assert_accepts(old, parameters(lambda a, b=1, c=2: None))
    for changed in (lambda a, b=2: None, lambda b, a=1: None, lambda a, b=1, *, c: None):
        with pytest.raises(AssertionError):
            assert_accepts(old, parameters(changed))
