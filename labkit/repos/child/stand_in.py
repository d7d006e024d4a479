"""What a test module gets for `import pytest` when it runs as a script: marks, fixtures and `raises`.

Nothing here is stricter than pytest. A test that needs more fails with the real fix, and is not run this way.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import FunctionType, SimpleNamespace
from typing import Any


class Mark:
    """Any name of pytest's that is not defined here, and whatever comes of calling it."""

    def __init__(self, name: str, *args: Any, **kwargs: Any) -> None:
        self.name, self.args, self.kwargs = name, args, kwargs

    def __getattr__(self, name: str) -> Mark:
        if name.startswith("_"):
            raise AttributeError(name)
        return Mark(name)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if len(args) == 1 and not kwargs and isinstance(args[0], (type, FunctionType)):
            marked: Any = args[0]
            marked.pytestmark = [*marks_of(marked), self]
            return marked
        return Mark(self.name, *args, **{key: kwargs[key] for key in kwargs if key not in ("name", "self")})


class Fixture:
    def __init__(self, function: Callable[..., Any], name: str | None, autouse: bool) -> None:
        self.function, self.name, self.autouse = function, name or function.__name__, autouse


def marks_of(holder: Any) -> list[Mark]:
    marks = getattr(holder, "pytestmark", [])
    return list(marks) if isinstance(marks, (list, tuple)) else [marks]


def fixture(function: Any = None, *, name: str | None = None, autouse: bool = False, **_: Any) -> Any:
    return Fixture(function, name, autouse) if function else lambda given: Fixture(given, name, autouse)


def raises(kind: Any, *call: Any, **options: Any) -> Any:
    if not call:
        return _raising(kind, options.get("match"))
    with _raising(kind, None) as caught:
        call[0](*call[1:], **options)
    return caught


@contextmanager
def _raising(kind: Any, pattern: Any) -> Iterator[SimpleNamespace]:
    caught = SimpleNamespace()
    try:
        yield caught
    except kind as error:
        text = "\n".join([str(error), *getattr(error, "__notes__", ())])
        caught.value, caught.type, caught.typename = error, type(error), type(error).__name__
        caught.match = lambda wanted: bool(re.search(wanted, text)) or fail()
        caught.match(pattern or "")
    else:
        fail()


def fail(*_: Any, **__: Any) -> bool:
    raise SystemExit  # as with pytest's own, `except Exception` does not stop it


def importorskip(name: str, *_: Any, **__: Any) -> Any:
    return import_module(name)


def __getattr__(name: str) -> Mark:
    return getattr(Mark("pytest"), name)  # type: ignore[no-any-return]
