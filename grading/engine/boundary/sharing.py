"""Lists, dicts, arrays and frames that both processes hold, kept alike as either side changes them.

Python tells nobody when a list changes, so each message compares the values with snapshots. To keep a long
test linear, that has a budget. Past it, a message looks only at what it names and at the ends of growing
lists, and the rest waits its turn. A test that then reads a stale value differs from its native run.
"""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterator
from itertools import compress, count
from operator import is_, is_not
from types import SimpleNamespace
from typing import Any, NamedTuple

from labkit.sandbox.codec.values import name_of

_MAPPINGS = (dict, Counter, OrderedDict, defaultdict)
_MUTABLE = (list, set, deque, bytearray, SimpleNamespace, *_MAPPINGS)
_TABLES = ("pandas.DataFrame", "pandas.Series")
ARRAY = "numpy.ndarray"
# The budget, in items compared: at the start, for each message, and for each item that is newly shared.
_AT_FIRST, _PER_MESSAGE, _PER_NEW_ITEM = 2_000_000, 1000, 100
_OVERHEAD = 40  # looking at a value at all takes as long as so many items
_RECENT = (
    8  # so many of the lists that changed last are watched, and an unused value is kept so many messages
)


class Tail(NamedTuple):
    """A change to a list: its first `kept` items stay, and `items` follow them."""

    kept: int
    items: list[Any]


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
        self._budget, self._cost = _AT_FIRST, 0  # the cost is that of looking at everything
        self._named: set[int] = set()  # since the last message that we sent
        self._messages, self._last_named = 0, dict[int, int]()
        self._growing: deque[int] = deque(maxlen=_RECENT)
        self._saw_everything = True

    def name(self, number: int) -> None:
        """A message mentions this value, so the next one will say whether it has changed."""
        if number in self._entries:
            self._named.add(number)
            self._last_named[number] = self._messages

    def named(self) -> set[int]:
        return set(self._named)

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
            self._keep_original(number, value)
            _refill(value, content)
            self.updates += 1
        self._put(number, value)
        return value

    def receive_tail(self, number: int, tail: Tail) -> None:
        value, snapshot = self._entries[number]
        if type(value) is not list or not 0 <= tail.kept <= len(snapshot):
            raise ValueError(number)
        self._keep_original(number, value)
        value[tail.kept :] = snapshot[tail.kept :] = tail.items
        self.updates += 1

    def changed(self) -> Iterator[tuple[int, Any]]:
        """Each changed value, or for a list its Tail. Call it once for each message."""
        self._messages += 1
        self._budget += _PER_MESSAGE
        self._saw_everything = self._budget >= self._cost
        if self._saw_everything:
            self._budget -= self._cost
            self._cost = sum(_cost(value) for value, _ in self._entries.values())
        looked_at = dict.fromkeys(self._entries) if self._saw_everything else self._named_and_their_parts()
        for number in [*looked_at, *set(self._growing).difference(looked_at)]:
            if not (entry := self._entries.get(number)):
                continue
            value, snapshot = entry
            if type(value) is list:
                if tail := _tail(value, snapshot, only_the_end=number not in looked_at):
                    snapshot[tail.kept :] = tail.items
                    if number not in self._growing:
                        self._growing.append(number)
                    yield number, tail
            elif _differs(value, snapshot):
                entry[1] = _snapshot(value)
                yield number, value
        self._named.clear()

    def _named_and_their_parts(self) -> dict[int, None]:
        found, waiting = dict[int, None](), list(self._named)
        while waiting:
            if (number := waiting.pop()) not in found and number in self._entries:
                found[number] = None
                if type(parts := self._entries[number][1]) is list and parts and _may_nest(parts):
                    waiting += map(self._numbers.__getitem__, self._numbers.keys() & map(id, parts))
        return found

    def drop_unused(self) -> list[int]:
        """Forget what nothing on this side refers to any more."""
        dropped = []
        for number in sorted(self._entries) if self._saw_everything else ():  # a container before its parts
            is_recent = self._messages - self._last_named[number] <= _RECENT
            if sys.getrefcount(self._entries[number][0]) <= 2 and not (is_recent and self._is_long(number)):
                self.drop(number)
                dropped.append(number)
        return dropped

    def _is_long(self, number: int) -> bool:
        """Such a list is worth keeping: `stack.items[-1]`, in a loop, would send all of it each time."""
        return type(value := self._entries[number][0]) is list and len(value) > _OVERHEAD

    def drop(self, number: int) -> None:
        if entry := self._entries.pop(number, None):
            del self._numbers[id(entry[0])], self._last_named[number]

    def _keep_original(self, number: int, value: Any) -> None:
        if self._parity == number % 2 == 0 and id(value) not in self._originals:
            self._originals[id(value)] = value, _copy(value)

    def undo(self) -> None:
        """Put back what the student changed of the grader's: it may be used for the next submission."""
        for value, content in self._originals.values():
            _refill(value, content)
        self._originals.clear()

    def _put(self, number: int, value: Any) -> None:
        if number not in self._entries:
            self._cost += _cost(value)
            self._budget += _PER_NEW_ITEM * _cost(value)
        self._entries[number], self._numbers[id(value)] = [value, _snapshot(value)], number
        self.name(number)


def _cost(value: Any) -> int:
    if type(value) is SimpleNamespace:
        return _OVERHEAD + len(vars(value))
    return _OVERHEAD + (len(value) if type(value) in _MUTABLE else int(value.size))


def _may_nest(items: list[Any]) -> bool:
    return not {type(items[0]), type(items[-1])} <= {int, float, str}


def _tail(value: list[Any], snapshot: list[Any], *, only_the_end: bool) -> Tail | None:
    kept = min(len(value), len(snapshot))
    if not only_the_end or (kept and value[kept - 1] is not snapshot[kept - 1]):
        kept = next(compress(count(), map(is_not, value, snapshot)), kept)
    return None if kept == len(value) == len(snapshot) else Tail(kept, value[kept:])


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
        now = _snapshot(value)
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
