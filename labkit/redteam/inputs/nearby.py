"""The values one change away from a value: the first step of every search for inputs.

A repository's probe runs this file as text in the task's own Python. So it imports only the standard
library, and keeps to the syntax of Python 3.8.
"""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import chain, islice, zip_longest
from typing import Any, TypeVar

Item = TypeVar("Item")

NUMBERS = (int, float, Decimal, Fraction)
MOMENTS = (dt.date, dt.datetime, dt.time, dt.timedelta)
# What a change raises when its result cannot exist: 30 February, a ragged array, a list as a key.
IMPOSSIBLE = (ValueError, TypeError, ArithmeticError, LookupError)

_SEQUENCES = (list, tuple, bytes)
_INSERTED = ("A", "7", " ", "-", "é", "'", "_", ".", ",", "!", '"', "\\", "\t", "\n", "É", "0", "  ")
_DAYS = ((2, 29), (12, 31), (1, 1), (1, 31), (2, 28), (3, 1), (3, 31), (8, 31))


def nearby_calls(arguments: Mapping[str, Any], most: int) -> list[dict[str, Any]]:
    """Calls that differ from one call in one argument. The arguments take turns, plainest change first."""
    lengths = [len(value) for value in arguments.values() if type(value) in (str, *_SEQUENCES)]

    def calls(name: str) -> Iterator[dict[str, Any]]:
        return ({**arguments, name: other} for other in nearby(arguments[name], lengths))

    return list(islice(in_turn(map(calls, arguments)), most))


def nearby(value: Any, numbers: Sequence[Any] = (), depth: int = 3) -> Iterator[Any]:
    """Values of the same type, each once and always in the same order. An unknown type has none.

    `numbers` are tried with their neighbours. A collection's items are changed too, `depth` levels down.
    """
    seen = {repr(value)}
    with suppress(*IMPOSSIBLE):
        for other in _changes(value, numbers, depth):
            if repr(other) not in seen:
                seen.add(repr(other))
                yield other


def in_turn(groups: Iterable[Iterable[Item]]) -> Iterator[Item]:
    """The first of each group, then the second of each, and so on."""
    gap: Any = object()
    return (item for row in zip_longest(*groups, fillvalue=gap) for item in row if item is not gap)


def like(model: Any, number: Any) -> Any:
    """`number` in the type of `model`, with few enough digits that no result hangs on a float's last one."""
    if isinstance(model, Decimal):
        return +Decimal(str(round(number, 9))).quantize(model if model.is_finite() else Decimal(1))  # Not -0.
    if isinstance(model, Fraction):
        return Fraction(number).limit_denominator(100)
    return round(float(number), 4) if isinstance(model, float) else round(number)


def moved(value: Any, seconds: float) -> Any:
    if isinstance(value, dt.time):
        return (dt.datetime.combine(dt.date(2000, 1, 1), value) + dt.timedelta(seconds=seconds)).timetz()
    return value + dt.timedelta(seconds=seconds)


def _changes(value: Any, numbers: Sequence[Any], depth: int) -> Iterable[Any]:
    kind = type(value)
    if kind is bool:
        return [not value]
    if kind in NUMBERS:
        return _of_number(value, numbers)
    if kind is str:
        return _of_text(value)
    if kind in (dt.date, dt.datetime):
        return _of_date(value)
    if kind is dt.timedelta:
        return [value + dt.timedelta(seconds=1), value * 0, value * 2, -value, value + dt.timedelta(1)]
    if kind is dict:
        return in_turn([map(dict, _of_items(list(value.items()))), _of_values(value, numbers, depth)])
    if kind in (set, frozenset):
        return map(kind, _changes(sorted(value, key=repr), numbers, depth))
    if kind in _SEQUENCES:
        inner = _of_ends(list(value), numbers, 0 if kind is bytes else depth)
        return map(kind, in_turn([_of_items(list(value)), inner]))
    return ()


def _of_number(value: Any, numbers: Sequence[Any]) -> Iterator[Any]:
    yield from (value + 1, value - 1, like(value, 0), like(value, 1), -value, value + 2, value * 2)
    marks = (like(value, float(mark) + step) for mark in numbers for step in (0, 1, -1))
    yield from chain((like(value, -1), like(value, 2), value * 10), marks)
    yield from (like(value, number) for number in (0.5, 0.001, 10, 100, 1000))


def _of_text(text: str) -> Iterator[str]:
    yield re.sub("[0-9]", lambda digit: str((int(digit[0]) + 1) % 10), text, count=1)
    yield re.sub("[a-z]", lambda letter: chr(97 + (ord(letter[0]) - 96) % 26), text, count=1)
    yield from (text[1:], text[:-1], text + text[-1:], text[:1] + text, "", text.swapcase(), text * 2)
    yield from (text + " ", "a" + text, text[:1], text[:2], text.upper(), text.lower(), text.title())
    yield from (" " + text, text[::-1], text + text[::-1], text + text[-2::-1], " ", text + "\n")
    longest = max(re.finditer(r"[^\W_]+", text), key=lambda word: len(word[0]), default=None)
    middle = (longest.start() + longest.end() + 1) // 2 if longest else len(text) // 2
    yield from (text[:middle] + piece + text[middle:] for piece in _INSERTED)
    yield from (text.replace(" ", other, 1) for other in ("  ", "\t", "\n", ", ", "-"))
    yield re.sub("[0-9]+", r"0\g<0>", text, count=1)


def _of_date(day: dt.date) -> Iterator[dt.date]:
    yield from (day + dt.timedelta(days) for days in (1, -1, 2, 3, 4, 5, 6, 365, -365))
    for month, number in _DAYS:
        yield day.replace(2024 if (month, number) == (2, 29) else day.year, month, number)


def _of_items(items: list[Any]) -> Iterator[list[Any]]:
    yield from (items[1:], items[:-1], items + items[-1:], items[::-1], [], items[:1], items * 2)
    yield from (items[:2], items[:1] * 2, items[:1] * 3, items + items[:1], items + items[::-1])
    with suppress(*IMPOSSIBLE):
        yield from (sorted(items), sorted(items, reverse=True))


def _of_ends(items: list[Any], numbers: Sequence[Any], depth: int) -> Iterator[list[Any]]:
    if items and depth:
        last = ([*items[:-1], other] for other in nearby(items[-1], numbers, depth - 1))
        first = ([other, *items[1:]] for other in nearby(items[0], numbers, depth - 1))
        yield from in_turn([last, first])


def _of_values(table: dict[Any, Any], numbers: Sequence[Any], depth: int) -> Iterator[dict[Any, Any]]:
    def tables(key: Any) -> Iterator[dict[Any, Any]]:
        return ({**table, key: other} for other in nearby(table[key], numbers, depth - 1))

    return in_turn(map(tables, islice(table, 12 if depth else 0)))
