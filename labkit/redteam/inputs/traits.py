"""What is notable about an input, in words that an author can say yes or no to."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any

from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.forms import Form, opening
from labkit.redteam.inputs.scalars import MOMENTS, NUMBERS, WEEKDAYS
from labkit.redteam.inputs.slots import COLLECTIONS, Slots
from labkit.redteam.inputs.text import CLOCK, DATE, read_date
from labkit.redteam.tasks.signature import Steps
from labkit.redteam.tasks.task import Task

Trait = tuple[str, str]  # A subject and what is said of it: ("xs[i]", "is negative").

ABOVE = "is above "
NEW_FORM = "has a form that you have not allowed"
OTHER_PATTERN = "has another pattern"
LEADING_ZERO = "has a leading zero"
UNREAL = "is no real date or time"
UNMATCHED = "has an unmatched bracket or quote"
PUNCTUATION = "has other punctuation"
NEW_CHARACTER = "has a character that the examples lack"
UNLISTED = "is none of the numbers in the goal"
REPEATS_A_WORD = "has a word twice"
BEYOND_ASCII = "has an accent or another character beyond ASCII"

_CHARACTERS = {
    "has a capital": "[A-Z]",
    "has a small letter": "[a-z]",
    "has a digit": "[0-9]",
    "has a space": " ",
    "has a tab": r"\t",
    "has a line break": r"[\n\r]",
    BEYOND_ASCII: r"[^\0-\x7f]",
    "has a space at an end, or two together": r"\A | \Z|  ",
}
OF_TEXT = {*_CHARACTERS, OTHER_PATTERN, LEADING_ZERO, UNREAL, UNMATCHED, PUNCTUATION, NEW_CHARACTER}
_WORD = re.compile("[a-z][a-z_-]*")
_SIZED = (str, list, tuple, dict, set)
_COMMON_LIMITS = (1, 6, 7, 12, 23, 31, 59, 100)  # Of a share, the calendar, the clock and a percentage.


class Traits:
    """`bounds` are numbers that the goal may mean as limits."""

    def __init__(self, task: Task, clues: Clues, slots: Slots, starts: list[Steps], bounds: list[int]):
        self._signature, self._answers = task._signature, task.answers
        self._clues, self._slots, self._bounds = clues, slots, bounds
        self.seen = slots.columns(self._filled([step for steps in starts for step in steps]))
        texts = {slot: [each for each in values if type(each) is str] for slot, values in self.seen.items()}
        # Arguments of one form, such as two versions, are one subject, and pool their examples.
        leads = {slot: _common_form(found) or slot for slot, found in texts.items()}
        alike = {slot: [other for other in leads if leads[other] == lead] for slot, lead in leads.items()}
        self._subjects = {slot: " or ".join(others) for slot, others in alike.items()}
        self._texts = {slot: [text for it in others for text in texts[it]] for slot, others in alike.items()}
        self.forms = {
            self._subjects[slot]: Form(self._subjects[slot], found, task.answers, clues)
            for slot, found in self._texts.items()
            if any(found) and not self._tables_of(found)
        }
        counted = (Counter(_WORD.findall(text.lower())) for found in texts.values() for text in found)
        self._often = {word for counts in counted for word, count in counts.items() if count > 1}
        self.of_leaf = lru_cache(maxsize=None, typed=True)(self._of_leaf)
        self._runs = {slot for steps in starts for slot, run in slots.columns(steps).items() if len(run) > 1}
        self.usual = {trait for steps in starts for trait in self.of(steps)}

    def _filled(self, steps: Steps) -> Steps:
        return [(step[0], self._signature.with_defaults(step)) for step in steps]

    def of(self, steps: Steps) -> set[Trait]:
        filled = self._filled(steps)
        found = {trait for _, named in filled for trait in _relations(named)}
        given = {name for method, named in steps for name in (method, *named)}
        found.update((name, "is used") for name in given & self._signature.unnamed)
        for slot, values in self._slots.columns(filled).items():
            for value in values:
                if isinstance(value, COLLECTIONS):
                    found.update(self._of_collection(slot, value))
                elif isinstance(value, Hashable):
                    found.update(self.of_leaf(slot, value))
            if len(values) > 1 and not self._slots.nested:
                found.update((slot, said) for said in self._of_run(slot, values))
        return found

    def texts_in(self, steps: Steps) -> list[tuple[str, str]]:
        """Each text that has a `Form`, with its subject."""
        columns = [(self._subjects.get(slot, slot), run) for slot, run in self._slots.columns(steps).items()]
        found = ((name, text) for name, run in columns for text in run if type(text) is str and text)
        return [pair for pair in dict.fromkeys(found) if pair[0] in self.forms]

    def _tables_of(self, texts: Sequence[str]) -> list[list[str]]:
        return [table for table in self._clues.tables if {*texts} <= {*table}]

    def is_structured(self, slot: str) -> bool:
        text = "".join(self._texts.get(slot, ()))
        return bool(DATE.search(text)) or any(mark in text for mark in "".join(self._clues.marks.split()))

    def _of_leaf(self, slot: str, value: Any) -> list[Trait]:
        subject = self._subjects.get(slot, slot)
        found = ["is None" if value is None else f"is of type {type(value).__name__}"]
        if type(value) is str:
            form, kinds = self.forms.get(subject), [*self._text(slot, value)]
            if value and form and form.is_strict:
                # The form is the finer rule, so of the broad kinds only those that were answered still count.
                kinds = [
                    it for it in kinds if it in (UNREAL, UNMATCHED) or f"{subject} {it}" in self._answers
                ]
                kinds = [it for it in kinds if it not in (OTHER_PATTERN, PUNCTUATION)]
                kinds += [] if form.admits(value) else [NEW_FORM]
            words = [word for word in _WORD.findall(value.lower()) if word not in self._often]
            found += kinds + [REPEATS_A_WORD] * (len(set(words)) < len(words))
        elif type(value) in MOMENTS:
            found += self._moment(slot, value)
        elif type(value) in NUMBERS and value == value:
            found += self._number(slot, value)
        return [(subject, said) for said in found]

    def _moment(self, slot: str, value: Any) -> Iterator[str]:
        yield from ["is negative"] * (getattr(value, "days", 0) < 0)
        yield from ["has a fraction of a second"] * bool(getattr(value, "microsecond", 0))
        days = {each.weekday() for each in self.seen.get(slot, ()) if isinstance(each, dt.date)}
        if isinstance(value, dt.date) and len(days) == 1 and value.weekday() not in days:
            yield f"is not a {WEEKDAYS[min(days)]}"

    def _number(self, slot: str, value: Any) -> Iterator[str]:
        usual = [each for each in self.seen.get(slot, ()) if type(each) in NUMBERS] or [1]
        if value <= 0:
            yield "is negative" if value else "is 0"
        if abs(value) > max(10**9, 1000 * abs(max(usual)), 10 * max(self._clues.numbers, default=0)):
            yield "is huge"
        quoted = self._clues.goal_numbers
        yield from (f"{ABOVE}{end}" for end in (*self._bounds, *_COMMON_LIMITS) if value > end >= max(usual))
        below = (end for end in self._bounds if value < end <= min(usual) and (end < 0 or value > 0))
        yield from (f"is below {end}" for end in below if end != 1)
        yield from [UNLISTED] * ({*usual} <= {*quoted} and value not in quoted)
        for number in (each for each in quoted if each > 1 and {*map(type, (value, each, *usual))} == {int}):
            if value > 0 and number % value and all(each and not number % each for each in usual):
                yield f"is no divisor of {number}"
            if value % number and not any(each % number for each in usual):
                yield f"is no multiple of {number}"

    def _text(self, slot: str, text: str) -> Iterator[str]:
        if not text:
            yield "is empty"
            return
        usual = self._texts.get(slot) or [""]
        letters = "".join(usual)
        if tables := self._tables_of(usual):
            unknown = (
                f"is {text!r}" if text in self._clues.quoted else "is none of the words in the reference"
            )
            yield from [] if any(text in table for table in tables) else [unknown]
            return
        if len(text) > 1 and {*map(len, usual)} == {1} and not letters.isalnum():
            yield "is longer than one character"
        yield from (said for said, pattern in _CHARACTERS.items() if re.search(pattern, text))
        if set(re.findall(r"[!-/:-@\[-`{-~]", text)) - {*letters, *self._clues.marks}:
            yield PUNCTUATION
        if len(set(letters)) <= min(4, len(letters) // 2) and set(text) - {*letters, *self._clues.words}:
            yield NEW_CHARACTER
        if re.search(r'[][(){}"]', letters) and not _is_balanced(text):
            yield UNMATCHED
        if any(self._is_unreal(text, each) for each in (DATE, CLOCK) if all(map(each.search, usual))):
            yield UNREAL
        if self.is_structured(slot):
            yield from [LEADING_ZERO] * bool(re.search("(?<![0-9])0[0-9]", text))
            yield from [OTHER_PATTERN] * self.forms[self._subjects[slot]].is_rearranged(text)

    def _is_unreal(self, text: str, pattern: re.Pattern[str]) -> bool:
        with suppress(ValueError):
            return not [
                read_date(each, self._clues.month_first) if pattern is DATE else dt.time.fromisoformat(each)
                for each in pattern.findall(text)
            ]
        return True

    def _of_collection(self, slot: str, value: Any) -> Iterator[Trait]:
        yield slot, f"is of type {type(value).__name__}"
        is_record = self._slots.is_record(slot, value)
        if is_record or (type(value) is list and len(value) == 2 and "[" in slot):
            fields = dict(value.items() if type(value) is dict else enumerate(value))
            if type(value) is not dict or sum(isinstance(each, MOMENTS) for each in fields.values()) > 1:
                yield from _relations({f"{slot}[{name!r}]": each for name, each in fields.items()})
        if not (value or is_record):
            yield slot, "is empty"
        if type(value) is list and len(value) == 1:
            yield slot, "has one item"
        lengths = [len(each) for each in self.seen.get(slot, ()) if type(each) is type(value) is list]
        if value and len(lengths) > 1 and len({*lengths}) == 1 and len(value) != lengths[0] > 1:
            yield slot, f"does not have {lengths[0]} items"

    def _of_run(self, slot: str, values: list[Any]) -> Iterator[str]:
        if all(type(value) is list for value in values):
            if len(set(map(len, values))) > 1:
                yield "varies in length"
            elif len(values[0]) != len(values):
                yield "is not square"
        with suppress(TypeError):
            if len(set(values)) < len(values):
                yield "repeats"
        with suppress(TypeError, ValueError):
            if slot in self._runs and "key" not in slot and any(a > b for a, b in pairwise(values)):
                yield "goes down"
        with suppress(TypeError, ValueError, IndexError):
            spans = sorted(each for each in values if type(each) is tuple and each[0] < each[-1])
            if any(end > start for (_, end), (start, _) in pairwise(spans)):
                yield "overlaps another"


def _common_form(texts: list[str]) -> tuple[str, set[str]] | None:
    """How all of them open, and the separators that none is without."""
    openings = {*map(opening, texts)}
    if len(openings) != 1 or not any(openings):
        return None
    return openings.pop(), set.intersection(*({*re.findall(r"\W", text)} for text in texts))


def _relations(named: dict[str, Any]) -> Iterator[Trait]:
    pairs = combinations(named.items(), 2) if len(named) <= 4 else pairwise(named.items())
    for first, second in pairs:
        is_reversed = type(second[1]) is int and type(first[1]) in _SIZED
        (a, x), (b, y) = (second, first) if is_reversed else (first, second)
        if type(x) is type(y) and type(x) in NUMBERS + MOMENTS:
            with suppress(TypeError, ArithmeticError):
                yield a, f"{_sign(x, y)} {b}"
        elif type(x) is int and type(y) in _SIZED:
            yield a, f"{_sign(x, len(y))} len({b})"
            inside = [int(each) for each in re.findall("[0-9]{1,18}", y)] if type(y) is str else []
            yield from ((a, f"{_sign(x, each)} a number in {b}") for each in inside if x != each)
            with suppress(TypeError):
                yield from [(a, f"> sum({b})")] * (x > sum(y))
        elif type(x) is type(y) is str and x == y:
            yield a, f"== {b}"
        elif type(x) is type(y) and type(x) in (str, list, tuple) and len(x) != len(y):
            yield f"len({a})", f"!= len({b})"
        for (name, item), (other, items) in ((first, second), (second, first)):
            if type(item) is str and type(items) in (list, dict, set) and item not in items:
                yield name, f"is not in {other}"


def _sign(x: Any, y: Any) -> str:
    return "<" if x < y else ">" if x > y else "=="


def _is_balanced(text: str) -> bool:
    marks, count = re.sub(r'[^][(){}"]', "", text), 1
    while count:
        marks, count = re.subn(r'\(\)|\[\]|\{\}|""', "", marks)
    return not marks
