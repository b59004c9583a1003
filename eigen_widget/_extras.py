"""Imports of optional packages, with an error that says how to install them."""

from importlib import import_module
from types import ModuleType


def require(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This needs {module}, which is in eigen-widget's '{extra}' extra. "
            f'In your clone of eigen-widget, run: pip install ".[{extra}]"',
            name=error.name,
        ) from error
