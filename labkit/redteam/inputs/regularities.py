"""What all the examples keep to, and how to bring another input into line with it.

A random edit seldom leaves a list sorted, or `n` equal to its length. Without this, few inputs would be sure.
"""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import cycle, islice, permutations
from typing import Any

from labkit.redteam.inputs.nearby import NUMBERS
from labkit.redteam.inputs.slots import Slots
from labkit.redteam.tasks.signature import Steps

_SEQUENCES = (list, tuple, str)


class Rule(Enum):
    NOT_NEGATIVE = auto()
    NOT_ZERO = auto()
    DIGITS = auto()
    DISTINCT = auto()
    SORTED = auto()
    FIXED_LENGTH = auto()
    EVEN_ROWS = auto()
    SQUARE = auto()
    SAME_LENGTH = auto()
    COUNTS = auto()  # One argument is the length of another.


class Regularities:
    def __init__(self, slots: Slots, starts: Sequence[Steps], digits: bool) -> None:
        self._slots, self._digits = slots, digits
        self._where: dict[Rule, set[Any]] = {rule: set() for rule in Rule}
        every = [step for steps in starts for step in steps]
        for slot, values in slots.columns(every).items():
            self._learn(slot, values)
        for a, b in permutations(every[0][1], 2):
            pairs = [(steps[0][1].get(a), steps[0][1].get(b)) for steps in starts]
            with suppress(TypeError):
                if all(type(x) is int and x == len(y) for x, y in pairs):  # type: ignore[arg-type]
                    self._where[Rule.COUNTS].add((a, b))
                elif a < b and all(type(x) in _SEQUENCES and len(x) == len(y) for x, y in pairs):  # type: ignore[arg-type]
                    self._where[Rule.SAME_LENGTH].add((a, b))
        self.rules = [rule for rule in Rule if self._where[rule]]

    def _learn(self, slot: str, values: list[Any]) -> None:
        numbers = [each for each in values if type(each) in NUMBERS]
        lists = [each for each in values if type(each) in (list, tuple) and not self._slots.nested]
        grids = [each for each in lists if each and all(type(row) in (list, tuple) for row in each)]
        holds = {
            Rule.NOT_NEGATIVE: numbers and min(numbers) >= 0,
            Rule.NOT_ZERO: numbers and all(numbers),
            Rule.DIGITS: self._digits and len(numbers) > 5 and set(numbers) <= set(range(10)),
            Rule.FIXED_LENGTH: self._slots.fixed_length(slot),
            Rule.EVEN_ROWS: grids and all(len(set(map(len, grid))) == 1 for grid in grids),
            Rule.SQUARE: grids and all(len(row) == len(grid) for grid in grids for row in grid),
        }
        for rule in holds:
            if holds[rule]:
                self._where[rule].add(slot)
        runs: dict[str, list[list[Any]]] = {}
        for value in (each for each in lists if not self._slots.is_record(slot, each)):
            for subject, run in self._slots.runs(slot, value).items():
                runs.setdefault(subject, []).append(run)
        for subject, found in runs.items():
            if all(len(set(map(repr, run))) == len(run) for run in found):
                self._where[Rule.DISTINCT].add(subject)
            with suppress(TypeError, ValueError):
                if type(found[0][0]) not in (list, tuple) and all(run == sorted(run) for run in found):
                    self._where[Rule.SORTED].add(subject)

    def kept(self, steps: Steps, broken: Rule | None = None) -> Steps:
        """The nearest input that keeps to every rule but `broken`. Raises if that cannot exist."""
        where = self._where if broken is None else {**self._where, broken: set()}
        steps = self._slots.mapped(steps, lambda slot, value: self._mended(slot, value, where))
        method, named = steps[0][0], dict(steps[0][1])
        for a, b in sorted(where[Rule.SAME_LENGTH]):
            size = min(len(named[a]), len(named[b]))
            named[a], named[b] = named[a][:size], named[b][:size]
        for a, b in sorted(where[Rule.COUNTS]):
            named[a] = len(named[b])
        return [(method, named), *steps[1:]]

    def _mended(self, slot: str, value: Any, where: dict[Rule, set[Any]]) -> Any:
        if type(value) in NUMBERS:
            if slot in where[Rule.NOT_NEGATIVE]:
                value = abs(value)
            if slot in where[Rule.DIGITS] and value > 9:
                value %= 10
            return value + 1 if not value and slot in where[Rule.NOT_ZERO] else value
        if type(value) not in (list, tuple) or not value:
            return value
        items = list(value)
        if not self._slots.is_record(slot, value):
            items = self._in_order(slot, items, where)
        if slot in where[Rule.FIXED_LENGTH]:
            items = _resized(items, self._slots.fixed_length(slot))
        if slot in where[Rule.EVEN_ROWS]:
            width = len(items) if slot in where[Rule.SQUARE] and len(items) < 12 else len(items[0])
            items = [type(row)(_resized(row, width)) for row in items]
        return type(value)(items)

    def _in_order(self, slot: str, items: list[Any], where: dict[Rule, set[Any]]) -> list[Any]:
        places = list(range(len(items)))
        for subject, run in self._slots.runs(slot, items).items():
            if len(run) == len(items) and subject in where[Rule.DISTINCT]:
                places = list({repr(run[place]): place for place in places}.values())
            if len(run) == len(items) and subject in where[Rule.SORTED]:
                places.sort(key=run.__getitem__)
        return [items[place] for place in places]


def _resized(items: Sequence[Any], size: int) -> list[Any]:
    return list(islice(cycle(items), size))
