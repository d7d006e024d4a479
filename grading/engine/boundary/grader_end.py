"""The grader's end of the wire: which of a test's own objects a student's code may use, and how far.

An attribute can lead anywhere (`f.__globals__` holds the expected values), so only this much can be used.
"""

import enum
import io
import random
import sys
from collections.abc import Callable, ItemsView, Iterator, KeysView, ValuesView
from typing import Any

from grading.engine.boundary.handles import SPECIALS, Remote, Unprotectable
from grading.engine.boundary.owner import OPERATIONS, is_mock, library_name
from grading.engine.boundary.wire import Wire
from labkit.sandbox.codec import plain, values

_OF_ANYTHING = ("__name__", "__qualname__", "__doc__")
_OF_A_STREAM = """read readline readlines write writelines flush seek tell truncate close closed getvalue
readable writable seekable isatty encoding errors name mode buffer"""
_GENERATORS = ("random.Random", "numpy.Generator", "numpy.RandomState")
_SPECIALS = {*SPECIALS, "__repr__", "__str__", "__format__"}


class StudentGone(BaseException):
    """The student's process hung, died or broke a limit. No `except Exception` in a test may swallow this."""


class GraderEnd(Wire):
    def __init__(self, ask: Callable[..., Any]) -> None:
        super().__init__(first_number=0)
        self.typed = True
        self.given_modules: frozenset[str] = frozenset()  # their classes are as much the test's as its own
        self.ask = ask
        self.permit: Callable[..., bool] = lambda *claim: False

    def use(self, number: int, operation: str, args: tuple[Any, ...]) -> Any:
        try:
            return self.ask("use", number, operation, args)
        except StopIteration:  # it would end a test's `all(map(...))` early, as a pass
            if args[:1] == ("__next__",) or self.allows("StopIteration"):
                raise
            raise RuntimeError("the student's code raised StopIteration") from None

    def allows(self, *claim: Any) -> bool:
        return self.permit(*claim)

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
        if value is NotImplemented or isinstance(value, BaseException) or self._may_hand_over(value):
            return super().tag_other(value)
        raise Unprotectable(f"the test hands the notebook a {values.name_of(kind)}, which cannot be copied")

    def untag(self, tag: str, body: Any) -> Any:
        value = super().untag(tag, body)
        shown = _with_gaps_shown(value) if self.sharing and tag in ("masked", "series", "frame") else None
        return value if shown is None or self.allows("gaps") else shown

    def tag_arguments(self, arguments: tuple[Any, ...]) -> Any:
        return self.tag(tuple(item if type(item) in (int, float, bytes) else str(item) for item in arguments))

    def own(self, number: int) -> Any:
        found = super().own(
            number
        )  # the classes of what was handed over are in the table too, to describe it
        if isinstance(found, type) and not self._is_own(found):
            raise ValueError(number)
        return found

    def perform(self, number: int, operation: str, args: tuple[Any, ...]) -> Any:
        """Do what the student's code asks of an object of the test, or refuse."""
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

    def _may_hand_over(self, value: Any) -> bool:
        if isinstance(value, type):
            return self._is_own(value)
        simple = (Iterator, io.IOBase, KeysView, ValuesView, ItemsView, range)
        return (
            callable(value)
            or isinstance(value, simple)
            or _is_generator(value)
            or is_mock(value)
            or self._is_own(type(value))
        )

    def _may_read(self, target: Any, name: str) -> bool:
        if is_mock(target):  # its own methods could wipe its record, or set any attribute of anything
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
        if is_mock(target):
            return self._may_read(target, name) and not name.startswith("assert")
        kind = type(target)
        return self._is_own(kind) and not name.startswith("__") and not callable(getattr(kind, name, None))


def _with_gaps_shown(value: Any) -> Any:
    """Comparisons skip what is masked, or is `pd.NA`, but no None. Returns None if there is no such gap."""
    if hasattr(type(value), "filled"):
        numpy = sys.modules["numpy"]
        return numpy.where(value.mask, None, value.data) if value.mask.any() else None
    kinds = [value.dtype] if value.ndim == 1 else value.dtypes
    if any(getattr(kind, "na_value", None) is sys.modules["pandas"].NA for kind in kinds):
        return value.astype(object).where(value.notna(), None) if value.isna().any(axis=None) else None
    return None


def _is_generator(value: Any) -> bool:
    return values.name_of(type(value)) in _GENERATORS or isinstance(value, random.Random)


def _is_part_of_mock(name: str) -> bool:
    from unittest.mock import AsyncMock

    return name == "method_calls" or hasattr(AsyncMock, name)
