"""Find values that would fool an assertion, among those that a test compares."""

from __future__ import annotations

import builtins
import warnings
from collections.abc import Iterator
from itertools import islice
from types import MethodDescriptorType, WrapperDescriptorType
from typing import Any

from labkit.repos.child.origins import Origin, Origins

globals()["__builtins__"] = dict(vars(builtins))

PLAIN = (type(None), bool, int, float, complex, str, bytes, range, type)

_MOST_PARTS = 200  # of one value
_MADE_IN_PYTHON = 512  # a flag of a class, whatever module it claims
_NOT_WRITTEN_IN_PYTHON = (type(None), WrapperDescriptorType, MethodDescriptorType)
_COMPARING = ("__eq__", "__ne__", "__contains__", "__lt__", "__le__", "__gt__", "__ge__", "__instancecheck__",
              "__subclasscheck__")  # fmt: skip
_UNSEEN = (object(), 738271635519, 7382716.35519, "qx7382", b"qx7382", ["qx"], ("qx",), {"qx": 1}, {"qx"})


def agrees_with_anything(value: Any) -> bool:
    """Does it, or a part of it, claim to equal or to contain values that it cannot have seen?"""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return any(_agrees(part, unseen) for part in _objects_in(value) for unseen in _UNSEEN)


def compares_itself(value: Any, origins: Origins) -> bool:
    """Does the code under test decide how it, or a part of it, compares?"""
    for part in _objects_in(value):
        for kind in type(part).__mro__:
            for method in map(vars(kind).get, _COMPARING):
                if type(method) not in _NOT_WRITTEN_IN_PYTHON and kind.__flags__ & _MADE_IN_PYTHON:
                    code = getattr(method, "__code__", None)
                    is_generated = (
                        hasattr(kind, "__dataclass_fields__") and code and code.co_filename[0] == "<"
                    )
                    if not code or (not is_generated and origins.of(code.co_filename) is Origin.CODE):
                        return True
    return False


def _objects_in(value: Any) -> Iterator[Any]:
    """The value and its parts, less those of Python's own types."""
    parts = [value]
    for part in islice(parts, _MOST_PARTS):
        kind: Any = type(part)
        if issubclass(kind, dict):
            parts += islice(dict.values(part), _MOST_PARTS)
        for container in (list, tuple, set, frozenset, dict):
            if issubclass(kind, container):
                parts += islice(container.__iter__(part), _MOST_PARTS)
        if hasattr(kind, "__dataclass_fields__"):
            parts += getattr(part, "__dict__", {}).values()
        if kind.__module__ != "builtins" or kind.__flags__ & _MADE_IN_PYTHON:
            yield part


def _agrees(value: Any, unseen: Any) -> bool:
    return (
        _holds(lambda: value == unseen)
        or _holds(lambda: value < unseen and value > unseen)
        or _holds(lambda: hasattr(type(value), "__contains__") and unseen in value)
    )


def _holds(question: Any) -> bool:
    try:
        return bool(question())
    except Exception:
        return False
