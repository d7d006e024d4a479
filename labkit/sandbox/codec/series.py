"""Answers that are one long list of integers cut at different places, as `fib(n)` is for many `n`.

Encoding large integers costs several times what computing them does, so each item crosses only once.
"""

from typing import Any

_SHORTEST = 50
LONGEST = 10_000  # items. A forged line of a few bytes can stand for no more than these.


class Series:
    """Each end of a batch of calls has one, and both remember the same list."""

    def __init__(self) -> None:
        self._items: list[Any] = []

    def message(self, value: Any) -> list[Any]:
        """`["value", value]`, or `["series", shared, rest]` for `joined` to undo."""
        if not (type(value) is list and _SHORTEST <= len(value) <= LONGEST and {*map(type, value)} == {int}):
            return ["value", value]
        shared = min(len(value), len(self._items))
        shared = shared if value[:shared] == self._items[:shared] else 0
        if rest := value[shared:]:
            self._items = value[:]
        return ["series", shared, rest]

    def joined(self, shared: int, rest: list[Any]) -> list[Any]:
        value = self._items[:shared] + rest
        if rest:
            self._items = value[:LONGEST]
        return value
