"""The training scripts call the kernel's Python source, so they must follow it."""

from importlib import import_module
from pkgutil import iter_modules

import pytest

import scripts.training


@pytest.mark.parametrize("name", [found.name for found in iter_modules(scripts.training.__path__)])
def test_each_script_finds_what_it_imports(name):
    assert import_module(f"scripts.training.{name}").__doc__
