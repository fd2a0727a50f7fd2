"""Importing the lab in the browser's worker, without the work that Bokeh and Panel do for servers and notebooks."""

import gc
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from types import ModuleType
from typing import Any

import jinja2


class _Deferred(ModuleType):
    """Stands in for an object until one of its attributes is wanted."""

    def __init__(self, make: Callable[[], object]) -> None:
        super().__init__("deferred")
        self._make = cache(make)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # Python's own tools probe every module for these.
            raise AttributeError(name)
        return getattr(self._make(), name)


def _import_yaml() -> object:
    del sys.modules["yaml"]
    return import_module("yaml")


def start() -> Callable[[str, str], str]:
    """Return the function that answers the page's requests."""
    sys.modules["yaml"] = _Deferred(_import_yaml)
    # They compile some twenty page templates as they are imported, and the lab renders none of them.
    eager = {name: getattr(jinja2.Environment, name) for name in ("get_template", "from_string")}
    for name, method in eager.items():
        setattr(jinja2.Environment, name, lambda *given, method=method: _Deferred(partial(method, *given)))
    import_module("panel.reactive")  # First, as Panel's own index has it: its modules import one another.
    from lab.browser import handle

    for name, method in eager.items():
        setattr(jinja2.Environment, name, method)
    gc.freeze()  # What was imported lives for ever, so later collections need not scan it.
    gc.enable()
    return handle
