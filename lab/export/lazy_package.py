"""Shipped to the browser as the top-level module `lazy_package`, for the packages that lazy.py rewrites."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any


class _LazyPackage(ModuleType):
    _origins: dict[str, tuple[str, str]]

    def __getattr__(self, name: str) -> Any:
        if name not in self._origins:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        module, attribute = self._origins[name]
        value = import_module(module, self.__name__)
        self.__dict__[name] = value = getattr(value, attribute) if attribute else value
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        # After `from .state import state`, the name means the object and not the module that holds it.
        if not (isinstance(value, ModuleType) and self._origins.get(name, ("", ""))[1]):
            super().__setattr__(name, value)


def defer(package: str, origins: dict[str, tuple[str, str]]) -> None:
    """Make a package import each name, from its (module, attribute), when it is first used."""
    module = sys.modules[package]
    module.__dict__["_origins"] = origins
    module.__class__ = _LazyPackage
