"""The kinds of an input that no example or type hint shows. The goal's words play no part in it.

A kind costs nothing until a program differs on it alone. So whatever a goal might rule out is a kind.
"""

import datetime as dt
import inspect
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any

from labkit.checks.closeness import Closeness
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.nearby import MOMENTS, NUMBERS
from labkit.redteam.inputs.slots import COLLECTIONS, Slots
from labkit.redteam.inputs.text_kinds import COMMON_LIMITS, TextKinds
from labkit.redteam.probing.probe import Sample
from labkit.redteam.tasks.answers import HUGE, OF_TYPE, Fault, Kind, limit_in
from labkit.redteam.tasks.effects import has_effects
from labkit.redteam.tasks.signature import Steps
from labkit.redteam.tasks.task import Task
from labkit.redteam.tasks.watcher_program import RAISES

_USED, _ABOVE = "is used", "is above"
_ORDER = Kind("the answer's order", "counts", excuses="order")  # Its key is ORDER_COUNTS.
_SIZED = (str, list, tuple, dict, set)
_LENGTHS = (5, 10, 20, 50, 100)
_EXACT_IN_A_FLOAT = 10**15
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# A finer kind is worth a question only once the examples have shown the broader one.
_CASE_OF = {
    "is always negative": "is negative",
    "goes down twice": "goes down",
    "has not just one value unpaired": "repeats",
    "has a capital inside a word": "has a capital",
    "has a space at an end, or two together": "has a space",
}
_ENOUGH_TO_BE_A_RULE = 3  # Examples. Fewer keep to almost any pattern by chance.


class Kinds:
    """`starts` are the examples or, if there are none, the inputs that stand in for them."""

    def __init__(self, task: Task, clues: Clues, slots: Slots, starts: Sequence[Sample]) -> None:
        self._task, self._clues, self._slots = task, clues, slots
        opened = [task._signature.open(sample.args) for sample in starts]
        self._patterns = len(task.examples) >= _ENOUGH_TO_BE_A_RULE
        given = [step for steps in opened for step in steps]
        # A default is one example of its argument, however many calls leave it out.
        defaults = {
            (step[0], name): (step[0], {name: value})
            for step in given
            for name, value in task._signature.with_defaults(step).items()
            if name not in step[1]
        }
        self._seen = slots.columns([*given, *defaults.values()])
        hinted = list(self._hinted())
        for slot, value in hinted:
            self._seen.setdefault(slot, []).append(value)
        self._texts: dict[str, TextKinds] = {}
        self._limits = [*COMMON_LIMITS, *(limit_in(key)[1] for key in task.answers if f" {_ABOVE} " in key)]
        self._of_leaf = lru_cache(maxsize=20_000, typed=True)(self._leaf_kinds)
        sized = {slot: [len(it) for it in seen if type(it) in _SIZED] for slot, seen in self._seen.items()}
        self._longest = {slot: max(lengths, default=0) for slot, lengths in sized.items()}
        self.shown = {kind for steps in opened for kind in self._all(steps)}
        if not task.examples:  # Their types are then a guess, but for the hints.
            self.shown = {kind for kind in self.shown if not kind.is_a_type}
        self.shown.update(kind for slot, value in hinted for kind in self._of_values(slot, [value]))
        if task.valid is None:  # It may not see them, and would then let any value through.
            self.shown.update(Kind(name, _USED) for name in clues.options)
        self.shown.update(kind for sample in starts for kind in _of_result(sample.expected))

    def _hinted(self) -> Iterator[tuple[str, Any]]:
        for parameter in (each for known in self._task._signature.methods.values() for each in known):
            steps = [("", {parameter.name: value}) for value in self._clues.hinted(parameter.hint)]
            for slot, values in self._slots.columns(steps).items():
                known = {type(each) for each in self._seen.get(slot, ()) if self._task.examples}
                listed = self._clues.is_listed(parameter.hint)
                yield from ((slot, value) for value in values if listed or type(value) not in known)

    def new(self, steps: Steps, result: Any) -> frozenset[Kind]:
        new = self._all(steps).union(_of_result(result)) - self.shown
        # What lies inside an item of a new type is no further question.
        inside = tuple(f"{kind.subject}[" for kind in new if kind.is_a_type)
        new = {kind for kind in new if not kind.subject.startswith(inside)}
        by_chance = self._clues.may_follow_a_set and isinstance(self._task.same, Closeness)
        if by_chance and type(result) in (list, tuple) and len(result) > 1:
            new.add(_ORDER)
        return frozenset(kind for kind in new if Kind(kind.subject, _CASE_OF.get(kind.said, "")) not in new)

    def in_doubt(self, kinds: frozenset[Kind]) -> frozenset[Kind]:
        """Those of `kinds` that the task's `valid` or `inputs`, if it has one, leaves open."""
        valid = self._task.valid
        if valid is None and self._task.inputs is None:
            return kinds
        doubts = {kind._replace(excuses="slowness") for kind in kinds if kind.excuses == "error"}
        doubts |= kinds & {_ORDER}
        if valid is not None:
            seen = _parameters(valid) if self._task.effects.kind == "function" else None
            doubts |= {kind for kind in kinds if kind.said == HUGE}
            doubts |= {k for k in kinds if k.said == _USED and seen is not None and k.subject not in seen}
        return frozenset(doubts)

    def _all(self, steps: Steps) -> set[Kind]:
        filled = [(step[0], self._task._signature.with_defaults(step)) for step in steps]
        found = {kind for _, named in filled for kind in _of_pairs(named)}
        found.update(Kind(name, _USED) for method, named in steps for name in (method, *named) if name)
        arguments = {name for _, named in filled for name in named}
        for slot, values in self._slots.columns(filled).items():
            found.update(self._of_values(slot, values))
            if slot in arguments:  # It has several values if a class is called several times.
                found.update(self._of_run(slot, values, ordered=type(values[0]) is not str))
        return found

    def _of_values(self, slot: str, values: list[Any]) -> Iterator[Kind]:
        for value in values:
            if isinstance(value, COLLECTIONS):
                yield from self._of_collection(slot, value)
            elif isinstance(value, Hashable):
                yield from self._of_leaf(slot, value)

    def _leaf_kinds(self, slot: str, value: Any) -> list[Kind]:
        found = [Kind(slot, "is None" if value is None else f"{OF_TYPE} {type(value).__name__}")]
        if type(value) is str:
            if slot not in self._texts:
                texts = [each for each in self._seen.get(slot, ()) if type(each) is str]
                self._texts[slot] = TextKinds(slot, texts, self._clues, self._task.answers)
            found += [*self._texts[slot].of(value), *self._of_length(slot, value)]
        elif type(value) in MOMENTS:
            found += [Kind(slot, said) for said in self._of_moment(slot, value)]
        elif type(value) in NUMBERS and value == value:
            usual = [each for each in self._seen.get(slot, ()) if type(each) in NUMBERS and each == each]
            found += [Kind(slot, said) for said in self._of_number(slot, value, usual or [1])]
            found += self._of_magnitude(slot, value, usual or [1])
        return found

    def _of_moment(self, slot: str, value: Any) -> Iterator[str]:
        if getattr(value, "days", 0) < 0:
            yield "is negative"
        for part, said in (("second", "has seconds"), ("microsecond", "has a fraction of a second")):
            if getattr(value, part, 0):
                yield said
        if getattr(value, "tzinfo", None) and value.utcoffset():
            yield "is not in UTC"
        days = {each.weekday() for each in self._seen.get(slot, ()) if isinstance(each, dt.date)}
        if isinstance(value, dt.date) and len(days) == 1 and value.weekday() not in days:
            yield f"is not a {_WEEKDAYS[min(days)]}"

    def _of_number(self, slot: str, value: Any, usual: list[Any]) -> Iterator[str]:
        if abs(value) > max(10**5, 1000 * max(map(abs, usual)), 10 * max(self._clues.numbers, default=0)):
            yield HUGE
        if value <= 0:
            yield "is negative" if value else "is 0"
        elif value < 1:
            yield "is below one"
        elif type(value) is int and "[" not in slot:
            if value == 1:  # Where primes, ranks and pairs have their exceptions.
                yield "is 1"
            elif self._patterns:
                yield "is odd" if value % 2 else "is even"
            numbers = self._clues.goal_numbers if len(set(usual)) > 1 else []  # One divides by chance.
            for number in (each for each in numbers if type(each) is int and each > 2):
                if number % value and all(each and not number % each for each in usual):
                    yield f"is no divisor of {number}"
                if value % number and not any(each % number for each in usual):
                    yield f"is no multiple of {number}"
            if max(usual) > 100 and set(str(value)) - {"0", "1"}:
                yield "has a digit other than 0 or 1"

    def _of_magnitude(self, slot: str, value: Any, usual: list[Any]) -> Iterator[Kind]:
        """Size is no reason for a wrong answer, except past a number that may well be a limit."""
        most, clues = max(map(abs, usual)), self._clues
        likely = [abs(number) for number in clues.goal_numbers if type(number) is int and abs(number) > 4]
        if len(clues.listed_numbers) > 2:
            likely.append(max(clues.listed_numbers))
        if type(value) is not int:
            likely.append(1)
        elif len(usual) > 5:  # They may be bits or digits.
            likely += [1, 9] if clues.handles_digits else [1]
        said, sign = (_ABOVE, 1) if value > 0 else ("is below", -1)
        groups: dict[Fault, Iterable[int]] = {"difference": likely, "error": self._limits}
        for fault, limits in groups.items():
            if passed := [limit for limit in limits if most <= limit < abs(value) and limit]:
                yield Kind(slot, said, sign * max(passed), fault)

    def _of_length(self, slot: str, value: Any) -> Iterator[Kind]:
        if not value:
            yield Kind(slot, "is empty")
        elif len(value) == 1:
            yield Kind(slot, "has one character" if type(value) is str else "has one item")
        elif passed := [limit for limit in _LENGTHS if self._longest.get(slot, 0) <= limit < len(value)]:
            yield Kind(slot, "is longer than", max(passed), "error")

    def _of_collection(self, slot: str, value: Any) -> Iterator[Kind]:
        yield Kind(slot, f"{OF_TYPE} {type(value).__name__}")
        if value and (fixed := self._slots.lengths.get(slot)) and len(value) != fixed:
            fault: Fault = "difference" if self._slots.fixed_length(slot) else "error"
            yield Kind(slot, f"does not have {fixed} items", excuses=fault)
        is_record = self._slots.is_record(slot, value)
        if is_record or (type(value) is list and self._slots.fixed_length(slot) == 2):
            fields = value.items() if type(value) is dict else enumerate(value)
            yield from _of_pairs({f"{slot}[{name!r}]": each for name, each in fields}, lengths=False)
        if not is_record:
            yield from self._of_length(slot, value)
            for subject, run in () if self._slots.nested else self._slots.runs(slot, value).items():
                yield from self._of_run(subject, run, ordered=isinstance(value, list | tuple))

    def _of_run(self, slot: str, run: list[Any], ordered: bool = True) -> Iterator[Kind]:
        """Of the items of one collection, or of one field of each of its records."""
        said = []
        if len(run) > 1 and len(set(map(repr, run))) < len(run):
            said.append("repeats")
        if len(run) > 1 and isinstance(run[0], COLLECTIONS):
            said += _of_rows(run)
        elif len(run) > 1 and ordered:
            with suppress(TypeError, ValueError):
                falls = sum(a > b for a, b in pairwise(run))
                if falls:
                    said.append("goes down")
                if any(a < b for a, b in pairwise(run)):
                    said.append("goes up")
                if type(run[0]) in NUMBERS and not min(run) < 0 <= max(run):
                    said.append("is always negative" if run[0] < 0 else "is never negative")
                if self._patterns and {*map(type, run)} == {int}:
                    said += _of_whole_numbers(run, falls)
        return (Kind(slot, each) for each in said)


def _of_rows(rows: list[Any]) -> Iterator[str]:
    lengths = {len(row) for row in rows if type(row) in (list, tuple)}
    if len(lengths) > 1:
        yield "varies in length"
    elif type(rows[0]) is list and lengths != {len(rows)}:
        yield "is not square"
    with suppress(TypeError, ValueError, IndexError):
        spans = sorted(row for row in rows if type(row) is tuple and len(row) == 2 and row[0] < row[1])
        if any(end > start for (_, end), (start, _) in pairwise(spans)):
            yield "overlaps another"


def _of_whole_numbers(run: list[int], falls: int) -> Iterator[str]:
    """What exercises often promise: a rotated list, one number missing, one that has no twin."""
    counts = Counter(run)
    if falls > 1:
        yield "goes down twice"
    if max(run) - min(run) > len(counts):
        yield "skips several numbers"
    if len(counts) < len(run) and sum(count % 2 for count in counts.values()) != 1:
        yield "has not just one value unpaired"
    if len({number % 2 for number in counts}) == 1:
        yield "is always odd" if run[0] % 2 else "is always even"


def _of_pairs(named: dict[str, Any], lengths: bool = True) -> Iterator[Kind]:
    pairs = combinations(named.items(), 2) if len(named) <= 4 else pairwise(named.items())
    for first, second in pairs:
        is_reversed = type(first[1]) in _SIZED and type(second[1]) in (int, str)
        (a, x), (b, y) = (second, first) if is_reversed else (first, second)
        with suppress(TypeError, ValueError, ArithmeticError):
            if type(x) in NUMBERS + MOMENTS and type(y) in NUMBERS + MOMENTS:
                yield Kind(a, f"{_sign(x, y)} {b}")
            elif lengths and type(x) is int and type(y) in _SIZED:
                yield Kind(a, f"{_sign(x, len(y))} len({b})")
            elif lengths and type(x) in _SIZED and type(x) is type(y):
                (a, x), (b, y) = first, second
                if len(x) != len(y):
                    yield Kind(f"len({a})", f"{_sign(len(x), len(y))} len({b})")
                if x == y:
                    yield Kind(a, f"== {b}")
            if lengths and type(x) in (int, str) and type(y) in (list, tuple, dict, set) and x not in y:
                yield Kind(a, f"is not in {b}")


def _sign(x: Any, y: Any) -> str:
    return "<" if x < y else ">" if x > y else "=="


def _of_result(result: Any) -> Iterator[Kind]:
    if has_effects(result) and RAISES in result:
        yield Kind("the reference", "raises")
    elif result is None:
        yield Kind("the reference", "returns None")
    elif not has_effects(result):
        sort = "a number" if type(result) in NUMBERS else f"a {type(result).__name__}"
        yield Kind("the reference", f"returns {sort}")
        for each in result if type(result) in (list, tuple) else [result]:
            if type(each) in (int, float) and not abs(each) < _EXACT_IN_A_FLOAT:
                yield Kind("the answer", "is too large for a float to hold exactly")


def _parameters(function: Any) -> list[str]:
    with suppress(TypeError, ValueError):
        return list(inspect.signature(function).parameters)
    return []
