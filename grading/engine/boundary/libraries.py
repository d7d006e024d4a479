"""Teach `inspect`, `unittest`, `mock` and the random generators about the student's process.

This changes them for good, so it is only for a worker, which does nothing but run hidden tests.
"""

import inspect
import random
import sys
import unittest.case
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any, Protocol
from unittest import mock

from grading.engine.boundary import handles
from grading.engine.boundary.modules import StudentsModule
from grading.engine.boundary.owner import library_name


class Listener(Protocol):
    def about_to_patch(self, holder: Any, name: str) -> None: ...

    def seeded(self, module: str) -> None: ...

    def source_of(self, handle: Any) -> tuple[list[str], int]: ...


listeners: list[Listener] = []  # the session whose test is running, if any


def adapt() -> None:
    for module in (inspect, unittest.case):
        vars(module).update(isinstance=handles.is_an_instance, issubclass=handles.is_a_subclass)
    source_lines, get_original = inspect.getsourcelines, mock._patch.get_original

    def getsourcelines(found: Any) -> Any:
        found = vars(found)["_handle"] if isinstance(found, StudentsModule) else found
        return listeners[-1].source_of(found) if handles.is_handle(found) else source_lines(found)

    def before_patching(patch: Any) -> Any:
        holder = patch.getter()
        is_library = type(holder) is ModuleType or (
            isinstance(holder, type) and not handles.is_handle(holder)
        )
        if listeners and is_library and library_name(holder):
            listeners[-1].about_to_patch(holder, patch.attribute)
        return get_original(patch)

    vars(inspect)["getsourcelines"] = getsourcelines
    mock._patch.get_original = before_patching  # type: ignore[method-assign,assignment]
    random.seed = _announcing("random", random.seed)


def adapt_numpy() -> None:
    import numpy.random

    if not hasattr(numpy.random.seed, "__wrapped__"):
        numpy.random.seed = _announcing("numpy.random", numpy.random.seed)


def _announcing(module: str, seed: Callable[..., None]) -> Any:
    @wraps(seed)
    def announce(*args: Any, **kwargs: Any) -> None:
        seed(*args, **kwargs)
        if listeners:
            listeners[-1].seeded(module)

    return announce


def random_state(module: str) -> tuple[str, Any]:
    """The name of the module's function that sets its state, and the state."""
    generator = sys.modules[module]
    return ("setstate", generator.getstate()) if module == "random" else ("set_state", generator.get_state())
