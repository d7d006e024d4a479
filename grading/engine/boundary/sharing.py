"""Lists, dicts, arrays and frames that both processes hold, kept alike as either side changes them."""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterator
from operator import is_
from types import SimpleNamespace
from typing import Any

from labkit.sandbox.codec.values import name_of

_MAPPINGS = (dict, Counter, OrderedDict, defaultdict)
_MUTABLE = (list, set, deque, bytearray, SimpleNamespace, *_MAPPINGS)
_TABLES = ("pandas.DataFrame", "pandas.Series")
ARRAY = "numpy.ndarray"


def is_mutable(kind: type) -> bool:
    return kind in _MUTABLE or name_of(kind) in (ARRAY, *_TABLES)


class Shared:
    """Each value has the same number on both sides, and a snapshot of what the other side last saw of it."""

    def __init__(self, first_number: int) -> None:
        self._entries: dict[int, list[Any]] = {}
        self._numbers: dict[int, int] = {}  # by id
        self._parity = self.next_number = first_number  # one side's numbers are even, the other's odd
        self._originals: dict[int, tuple[Any, Any]] = {}
        self.updates = 0  # how many changes have come from the other side

    def number_of(self, value: Any) -> int | None:
        return self._numbers.get(id(value))

    def get(self, number: int) -> Any:
        return self._entries[number][0] if number in self._entries else None

    def add(self, value: Any) -> int:
        self.next_number += 2
        self._put(self.next_number - 2, value)
        return self.next_number - 2

    def receive(self, number: int, content: Any) -> Any:
        """A value from the other side, or the new content of one that we hold."""
        if not is_mutable(type(content)):
            raise TypeError(type(content))
        if (value := self.get(number)) is None:
            if number % 2 == self._parity or self.number_of(content) is not None:
                raise ValueError(number)
            value = content
        else:
            if self._parity == number % 2 == 0 and id(value) not in self._originals:
                self._originals[id(value)] = value, _copy(value)
            _refill(value, content)
            self.updates += 1
        self._put(number, value)
        return value

    def changed(self) -> Iterator[tuple[int, Any]]:
        for number, entry in list(self._entries.items()):
            if _differs(*entry):
                entry[1] = _snapshot(entry[0])
                yield number, entry[0]

    def drop_unused(self) -> list[int]:
        """Forget what nothing on this side refers to any more, so that long tests do not slow down."""
        dropped = []
        for number in sorted(self._entries):  # a container comes before what it holds
            if sys.getrefcount(self._entries[number][0]) <= 2:
                self.drop(number)
                dropped.append(number)
        return dropped

    def drop(self, number: int) -> None:
        if entry := self._entries.pop(number, None):
            del self._numbers[id(entry[0])]

    def undo(self) -> None:
        """Put back what the student changed of the grader's: it may be used for the next submission."""
        for value, content in self._originals.values():
            _refill(value, content)
        self._originals.clear()

    def _put(self, number: int, value: Any) -> None:
        self._entries[number], self._numbers[id(value)] = [value, _snapshot(value)], number


def _copy(value: Any) -> Any:
    return SimpleNamespace(**vars(value)) if type(value) is SimpleNamespace else value.copy()


def _snapshot(value: Any) -> Any:
    kind = type(value)
    if kind is SimpleNamespace:
        return _snapshot(vars(value))
    if kind in _MAPPINGS:
        return [*value, *value.values()]
    return list(value) if kind in (list, set, deque) else value.copy()


def _differs(value: Any, snapshot: Any) -> bool:
    if type(snapshot) is list:
        now = value if type(value) is list else _snapshot(value)
        return len(now) != len(snapshot) or not all(map(is_, now, snapshot))
    if type(value) is bytearray:
        return bool(value != snapshot)
    if name_of(type(value)) == ARRAY:
        return (value.shape, value.dtype, value.tobytes()) != (
            snapshot.shape,
            snapshot.dtype,
            snapshot.tobytes(),
        )
    return _labels(value) != _labels(snapshot) or not value.equals(snapshot)


def _labels(table: Any) -> list[Any]:
    return [table.name if table.ndim == 1 else None, *((type(axis), list(axis.names)) for axis in table.axes)]


def _refill(value: Any, content: Any) -> None:
    kind = type(value)
    if type(content) is not kind:
        raise TypeError(type(content))
    if kind is SimpleNamespace:
        _refill(vars(value), vars(content))
    elif kind in _MUTABLE:
        content = content.copy()
        value.clear()
        (value.extend if kind in (list, deque, bytearray) else value.update)(content)
    elif name_of(kind) == ARRAY:
        if value.shape != content.shape:
            value.shape = content.shape
        if value.flags.writeable:  # else it is a view, and changed with what it is a view of
            value[...] = content
    else:
        value.__init__(content)
