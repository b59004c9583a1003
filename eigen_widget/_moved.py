"""Keeps released import paths working after their code has moved. Pickles name them too."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def keep_paths(package: str, moved: dict[str, tuple[str, ...]]) -> None:
    """Give a package its former modules: each old name, with the modules that now hold its code."""
    for name, homes in moved.items():
        module = sys.modules[f"{package}.{name}"] = _MovedModule(f"{package}.{name}", homes)
        vars(sys.modules[package]).setdefault(name, module)


class _MovedModule(ModuleType):
    def __init__(self, name: str, homes: tuple[str, ...]) -> None:
        super().__init__(name)
        self.__spec__ = ModuleSpec(name, None)
        self._homes = homes

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [found for found in dir(self) if not found.startswith("_")]
        # Tools probe every module for names such as __file__, which must import nothing.
        for home in () if name.startswith("__") else self._homes:
            if hasattr(module := import_module(home), name):
                return getattr(module, name)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __dir__(self) -> list[str]:
        return sorted({name for home in self._homes for name in dir(import_module(home))})
