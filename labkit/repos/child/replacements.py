"""Notice when a function of the tests, of pytest, of Python or of a library has been replaced."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator, Mapping
from operator import is_
from types import FunctionType, MethodType, ModuleType
from typing import Any

from labkit.repos.child.origins import Origin, Origins

globals()["__builtins__"] = dict(vars(builtins))

RUNNERS = ("pytest", "_pytest", "pluggy", "unittest", "doctest")

_BUILT_IN = frozenset(vars(builtins))
_MADE_IN_PYTHON = 512  # a flag of a class. The others cannot be changed.
_ABSENT = object()
_namespace_of_class = vars(type)["__dict__"].__get__


class _Namespace:
    def __init__(self, name: str, live: Mapping[str, Any], of_tests: bool) -> None:
        self.name, self.live, self.of_tests, self.seen = name, live, of_tests, dict(live)


class Replacements:
    def __init__(self, origins: Origins, doubtful: Iterable[str]) -> None:
        """`doubtful` are files of the code's that may really be helpers of the tests."""
        self._origins, self._doubtful = origins, set(doubtful)
        self._namespaces: dict[int, _Namespace] = {}

    def watch(self, module: Any) -> None:
        """Remember a module and its classes as they are now, unless it is the code's own."""
        if not issubclass(type(module), ModuleType) or id(module) in self._namespaces:
            return
        live = object.__getattribute__(module, "__dict__")
        origin = self._origins.of(file := str(live.get("__file__") or "<frozen >"))
        if origin is Origin.CODE and self._origins.inside(file) not in self._doubtful:
            return
        name, of_tests = str(live.get("__name__")), origin is Origin.TESTS
        self._namespaces[id(module)] = whole = _Namespace(name, live, of_tests)
        for key, value in whole.seen.items():
            if issubclass(type(value), type) and value.__flags__ & _MADE_IN_PYTHON:
                members = _namespace_of_class(value)
                home = members.get("__module__")
                if (
                    id(value) not in self._namespaces
                    and type(home) is str
                    and _package(home) == _package(name)
                ):
                    self._namespaces[id(value)] = _Namespace(f"{name}.{key}", members, of_tests)

    def is_watched(self, module: Any) -> bool:
        return issubclass(type(module), ModuleType) and id(module) in self._namespaces

    def since_last_look(self) -> Iterator[str]:
        """The dotted name of each thing that was replaced."""
        for space in list(self._namespaces.values()):
            now = tuple(space.live.values())
            if len(now) == len(space.seen) and all(map(is_, now, space.seen.values())):
                continue
            before, space.seen = space.seen, dict(space.live)
            for key in {*before, *space.seen}:
                old, new = before.get(key, _ABSENT), space.seen.get(key, _ABSENT)
                if old is not new and _matters(space, key, old, new) and not self._is_own_doing(space, new):
                    yield f"{space.name}.{key}"

    def _is_own_doing(self, space: _Namespace, new: Any) -> bool:
        """Tests set up their own stand-ins, and libraries adapt each other."""
        new = new.__func__ if type(new) in (MethodType, staticmethod, classmethod) else new
        if type(new) is FunctionType:
            file = new.__code__.co_filename
        elif issubclass(type(new), type):
            home = _namespace_of_class(new).get("__module__")
            return type(home) is str and _package(home) == _package(space.name) and not space.of_tests
        else:
            return False
        origin = self._origins.of(file)
        is_strict = space.of_tests or _package(space.name) in RUNNERS
        return origin is Origin.TESTS or (origin is Origin.LIBRARY and not is_strict)


def _matters(space: _Namespace, key: str, old: Any, new: Any) -> bool:
    is_module = type(space.live) is dict
    if old is _ABSENT:  # it can only hide something that is inherited or built in
        return _acts(new) and (not is_module or key in _BUILT_IN or space.name == "builtins") and key != "_"
    return _acts(old) or (space.of_tests and is_module)


def _acts(value: Any) -> bool:
    return callable(value) or type(value) is ModuleType or hasattr(type(value), "__get__")


def _package(name: str) -> str:
    return name.partition(".")[0]
