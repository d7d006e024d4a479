"""The grader's end of the wire: which of a test's own objects a student's code may use, and how far.

An attribute can lead anywhere (`f.__globals__` holds the expected values), so only this much is lent.
"""

import enum
import io
import random
import sys
from collections.abc import Callable, ItemsView, Iterator, KeysView, ValuesView
from contextlib import suppress
from functools import reduce
from types import ModuleType
from typing import Any

from grading.engine.boundary.handles import SPECIALS, Remote, Unprotectable
from grading.engine.boundary.owner import OPERATIONS
from grading.engine.boundary.wire import Wire
from labkit.sandbox.codec import plain, values

_OF_ANYTHING = ("__name__", "__qualname__", "__doc__")
_OF_A_STREAM = """read readline readlines write writelines flush seek tell truncate close closed getvalue
readable writable seekable isatty encoding errors name mode buffer"""
_GENERATORS = ("random.Random", "numpy.Generator", "numpy.RandomState")
_SPECIALS = {*SPECIALS, "__repr__", "__str__", "__format__"} - {"__await__"}
_OURS = ("__main__", "grading")


class StudentGone(BaseException):
    """The student's process hung, died or broke a limit. No `except Exception` in a test may swallow this."""


class Lender(Wire):
    def __init__(self, ask: Callable[..., Any]) -> None:
        super().__init__(first_number=0)
        self.typed = True
        self.given_modules: frozenset[str] = frozenset()  # their classes are as much the test's as its own
        self.ask = ask
        self.rely: Callable[..., bool] = lambda *claim: False

    def use(self, number: int, operation: str, args: tuple[Any, ...]) -> Any:
        try:
            return self.ask("use", number, operation, args)
        except StopIteration:  # it would end a test's `all(map(...))` early, as a pass
            if args[:1] == ("__next__",) or self.may_rely("StopIteration"):
                raise
            raise RuntimeError("the student's code raised StopIteration") from None

    def may_rely(self, *claim: Any) -> bool:
        return self.rely(*claim)

    def number_of_handle(self, found: Remote) -> int:
        if found.owner is not self:
            raise StudentGone("had to be restarted, which lost an object from an earlier test")
        return found.number

    def parts_of(self, value: Any) -> values.Parts | None:
        return super().parts_of(value) or values.named_parts(value)

    def tag_other(self, value: Any) -> Any:
        kind = type(value)
        if name := library_name(value):
            return {"named": list(name)}
        if issubclass(kind, int | float | str) and not self._is_own(kind):
            return plain.Codec.tag(self, value)
        if value is NotImplemented or isinstance(value, BaseException) or self._may_lend(value):
            return super().tag_other(value)
        raise Unprotectable(f"the test hands the notebook a {values.name_of(kind)}, which cannot be copied")

    def tag_arguments(self, arguments: tuple[Any, ...]) -> Any:
        return self.tag(tuple(item if type(item) in (int, float, bytes) else str(item) for item in arguments))

    def own(self, number: int) -> Any:
        found = super().own(number)  # the classes of what was lent are in the table too, to describe it
        if isinstance(found, type) and not self._is_own(found):
            raise ValueError(number)
        return found

    def perform(self, number: int, operation: str, args: tuple[Any, ...]) -> Any:
        """Do what the student's code asks of a lent object, or refuse."""
        target = self.own(number)
        match operation, args:
            case "special", (str(name), tuple(), tuple()) if name in _SPECIALS:
                pass
            case "getattr", (str(name),) if name in _OF_ANYTHING or self._may_read(target, name):
                pass
            case ("setattr", (str(name), _)) | ("delattr", (str(name),)) if self._may_write(target, name):
                pass
            case ("copy" | "deepcopy", ()) if self._is_own(type(target)):
                pass
            case "content", ():
                pass
            case "equals", _:
                return False
            case _:
                raise AttributeError(f"that part of the test's {type(target).__name__} cannot be used")
        return OPERATIONS[operation](target, *args)

    def _is_own(self, kind: type) -> bool:
        return kind.__module__ == "__main__" or kind.__module__.partition(".")[0] in self.given_modules

    def _may_lend(self, value: Any) -> bool:
        if isinstance(value, type):
            return self._is_own(value)
        simple = (Iterator, io.IOBase, KeysView, ValuesView, ItemsView, range)
        return (
            callable(value)
            or isinstance(value, simple)
            or _is_generator(value)
            or _is_mock(value)
            or self._is_own(type(value))
        )

    def _may_read(self, target: Any, name: str) -> bool:
        if _is_mock(target):  # its own methods could wipe its record, or set any attribute of anything
            return not name.startswith("_") and not _is_part_of_mock(name)
        kind = target if isinstance(target, type) else type(target)
        if self._is_own(kind) and not name.startswith("__"):
            holder = next((base for base in kind.__mro__ if name in vars(base)), kind)
            return (
                self._is_own(holder)
                or holder in (list, dict, set, enum.Enum)
                or issubclass(holder, io.IOBase)
            )
        if isinstance(target, io.IOBase):
            return name in _OF_A_STREAM.split()
        return _is_generator(target) and not name.startswith(("_", "seed", "set", "bit_"))

    def _may_write(self, target: Any, name: str) -> bool:
        """Data, never a method: the test may be about to call that."""
        if _is_mock(target):
            return self._may_read(target, name) and not name.startswith("assert")
        kind = type(target)
        return self._is_own(kind) and not name.startswith("__") and not callable(getattr(kind, name, None))


def library_name(value: Any) -> tuple[str, str] | None:
    """How the student's process finds its own copy of a library's function, class or module."""
    if isinstance(value, ModuleType):
        return None if value.__name__.partition(".")[0] == "grading" else (value.__name__, "")
    if callable(value) and not _is_mock(value):
        with suppress(AttributeError, KeyError, TypeError):
            module, name = value.__module__, getattr(value, "__qualname__", None) or value.__name__
            if (
                module.partition(".")[0] not in _OURS
                and reduce(getattr, name.split("."), sys.modules[module]) is value
            ):
                return module, name
    return None


def _is_generator(value: Any) -> bool:
    return values.name_of(type(value)) in _GENERATORS or isinstance(value, random.Random)


def _is_mock(value: Any) -> bool:
    return any(base.__name__ == "NonCallableMock" for base in type(value).__mro__)


def _is_part_of_mock(name: str) -> bool:
    from unittest.mock import AsyncMock

    return name == "method_calls" or hasattr(AsyncMock, name)
