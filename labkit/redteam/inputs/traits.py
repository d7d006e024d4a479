"""What is notable about an input, in words that an author can say yes or no to."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise
from typing import Any

from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.forms import Form
from labkit.redteam.inputs.scalars import MOMENTS, NUMBERS, WEEKDAYS
from labkit.redteam.inputs.slots import Slots
from labkit.redteam.inputs.text import CLOCK, DATE, read_date
from labkit.redteam.signature import Signature, Steps
from labkit.redteam.task import Task

Trait = tuple[str, str]  # A subject and what is said of it: ("xs[i]", "is negative").

NEW_FORM = "has a form that you have not allowed"
OTHER_PATTERN = "has another pattern"
REPEATS_A_WORD = "has a word twice"
BEYOND_ASCII = "has an accent or another character beyond ASCII"

_CHARACTERS = {
    "has a capital": "[A-Z]",
    "has a small letter": "[a-z]",
    "has a digit": "[0-9]",
    "has a space": " ",
    "has a tab or a line break": r"[\t\n\r]",
    "has a line break": r"[\n\r]",
    BEYOND_ASCII: r"[^\0-\x7f]",
    "has a space at an end, or two together": r"\A | \Z|  ",
}
_FORM = {
    "has an empty part": r"\A[^\w\s]|[^\w\s]\Z|[^\w\s]{2}",
    "has a leading zero": "(?<![0-9])0[0-9]",
    "has letters and digits together": "[0-9][A-Za-z]|[A-Za-z][0-9]",
}
OF_TEXT = {*_CHARACTERS, *_FORM, "has other punctuation", OTHER_PATTERN, "is no real date or time"}
OF_TEXT |= {
    "has a character that the examples lack",
    "has an unmatched bracket or quote",
    "starts differently",
}
OF_FORM = {*_FORM, OTHER_PATTERN, "starts differently", "has a capital", "has a small letter", "has a digit"}
_WORD = re.compile("[a-z][a-z_-]*")
_LEAD = re.compile(r"\w*(?:([^\w\s])\w*(?:\1\w*)*)?")
_SIZED = (str, list, tuple, dict, set)
_BEYOND_FORM = ("is no real date or time", "has an unmatched bracket or quote")
_LEFT_TO_THE_FORM = (OTHER_PATTERN, "has other punctuation")  # One field may take what another does not.
_NAMED_LIMITS = {"month": [12], "day": [31], "weekday": [6, 7], "hour": [23], "minute": [59], "second": [59]}
_NAMED_LIMITS |= {name: [1, 100] for name in ("percent", "percentage", "rate", "discount", "score")}


class Traits:
    """`bounds` are numbers that the goal may mean as limits."""

    def __init__(
        self,
        signature: Signature,
        clues: Clues,
        slots: Slots,
        starts: Sequence[Steps],
        bounds: Sequence[Any],
        task: Task,
    ) -> None:
        answers = self._answers = task.answers
        self._goal = task.goal
        self._signature, self._clues, self._slots, self._bounds = signature, clues, slots, bounds
        self.seen = slots.columns(
            [(step[0], signature.with_defaults(step)) for steps in starts for step in steps]
        )
        self._texts = {
            slot: [each for each in values if type(each) is str] for slot, values in self.seen.items()
        }
        leads = {slot: _shared(_lead, texts) for slot, texts in self._texts.items()}
        # Arguments of one form, such as two versions, are one subject, and pool their examples.
        shapes = {slot: set(map(_skeleton, texts)) for slot, texts in self._texts.items()}
        alike = {
            slot: [other for other in leads if leads[other] == lead and shapes[other] & shapes[slot]]
            for slot, lead in leads.items()
            if lead
        }
        self._subjects = {slot: " or ".join(others) for slot, others in alike.items()}
        self._texts |= {
            slot: [t for other in others for t in self._texts[other]] for slot, others in alike.items()
        }
        self.forms = {
            (subject := self._subjects.get(slot, slot)): Form(subject, texts, answers, clues)
            for slot, texts in self._texts.items()
            if any(texts) and not self._tables_of(texts)
        }
        counted = (Counter(_WORD.findall(t.lower())) for texts in self._texts.values() for t in texts)
        self._often = {word for counts in counted for word, count in counts.items() if count > 1}
        self._of_leaf: dict[tuple[str, type, Any], list[Trait]] = {}
        self._runs = {
            slot for steps in starts for slot, values in slots.columns(steps).items() if len(values) > 1
        }
        self.usual = {trait for steps in starts for trait in self.of(steps)}

    def of(self, steps: Steps) -> set[Trait]:
        filled = [(step[0], self._signature.with_defaults(step)) for step in steps]
        columns = self._slots.columns(filled)
        found = {trait for _, named in filled for trait in _relations(named)}
        given = {name for method, named in steps for name in (method, *named)}
        found.update((name, "is used") for name in given & self._signature.unnamed)
        for slot, values in columns.items():
            for value in values:
                if isinstance(value, list | tuple | dict | set | frozenset):
                    found.update(self._of_collection(slot, value))
                    continue
                if not isinstance(value, Hashable):
                    continue
                if (key := (slot, type(value), value)) not in self._of_leaf:
                    self._of_leaf[key] = [
                        (self._subjects.get(slot, slot), said) for said in self._leaf(slot, value)
                    ]
                found.update(self._of_leaf[key])
            if len(values) > 1 and not self._slots.nested:
                found.update((slot, said) for said in self._of_run(slot, values))
        return found

    def forget(self) -> None:
        self._of_leaf.clear()

    def texts_in(self, steps: Steps) -> list[tuple[str, str]]:
        """Each text that has a `Form`, with its subject."""
        found = (
            (self._subjects.get(slot, slot), value)
            for slot, values in self._slots.columns(steps).items()
            for value in values
            if type(value) is str and value
        )
        return [pair for pair in dict.fromkeys(found) if pair[0] in self.forms]

    def _tables_of(self, texts: Sequence[str]) -> list[list[str]]:
        return [table for table in self._clues.tables if {*texts} <= {*table}]

    def is_structured(self, slot: str) -> bool:
        text = "".join(self._texts.get(slot, ()))
        return any(mark in text for mark in self._clues.marks if not mark.isspace()) or bool(
            DATE.search(text)
        )

    def _leaf(self, slot: str, value: Any) -> Iterator[str]:
        yield "is None" if value is None else f"is of type {type(value).__name__}"
        if type(value) is str:
            form = self.forms.get(subject := self._subjects.get(slot, slot))
            if len(words := _WORD.findall(value.lower())) > 1:
                words = [word for word in words if word not in self._often]
                yield from [REPEATS_A_WORD] * (len(set(words)) < len(words))
            if not (value and form and form.is_strict):
                yield from self._text(slot, value)
                return
            # The form is the finer rule, so of the broad kinds only those that were refused still count.
            for said in self._text(slot, value):
                if said in _BEYOND_FORM or (
                    said not in _LEFT_TO_THE_FORM and f"{subject} {said}" in self._answers
                ):
                    yield said
            yield from () if form.admits(value) else (NEW_FORM,)
        elif type(value) is dt.timedelta and value.days < 0:
            yield "is negative"
        elif getattr(value, "microsecond", 0):
            yield "has a fraction of a second"
        elif isinstance(value, dt.date):
            days = {WEEKDAYS[each.weekday()] for each in self.seen.get(slot, ()) if isinstance(each, dt.date)}
            if len(days) == 1 and WEEKDAYS[value.weekday()] not in days and min(days) in self._goal:
                yield f"is not a {min(days)}"
        elif type(value) in NUMBERS and value == value:
            usual = [each for each in self.seen.get(slot, ()) if type(each) in NUMBERS] or [1]
            if value not in usual and re.search(
                rf"\b{re.escape(slot)} is (one of )?\d+(,| \(| or )", self._goal
            ):
                yield from ["is none of the numbers in the goal"] * (value not in self._clues.goal_numbers)
            if value <= 0:
                yield "is negative" if value else "is 0"
            if abs(value) > max(10**9, 1000 * abs(max(usual)), 10 * max(self._clues.numbers, default=0)):
                yield "is huge"
            ends = [*self._bounds, *_NAMED_LIMITS.get(re.findall("[a-z]+", f"a {slot}")[-1], ())]
            yield from (f"is above {end}" for end in ends if value > end >= max(usual))
            below = (end for end in self._bounds if value < end <= min(usual) and (end < 0 or value > 0))
            yield from (f"is below {end}" for end in below if end != 1)
            for number in map(int, re.findall(r"(?:divides|divisor of) ([1-9]\d{0,8})", self._goal)):
                if value > 0 and number % value and all(each and not number % each for each in usual):
                    yield f"is no divisor of {number}"
            for number in map(int, re.findall(r"multiple of ([1-9]\d{0,8})", self._goal)):
                if abs(value) < 1e18 and value % number and not any(each % number for each in usual):
                    yield f"is no multiple of {number}"

    def _text(self, slot: str, text: str) -> Iterator[str]:
        if not text:
            yield "is empty"
            return
        usual = self._texts.get(slot) or [""]
        letters = "".join(usual)
        if tables := self._tables_of(usual):
            if not any(text in table for table in tables):
                yield (
                    f"is {text!r}" if text in self._clues.quoted else "is none of the words in the reference"
                )
            return
        if len(text) > 1 and {*map(len, usual)} == {1} and not letters.isalnum():
            yield "is longer than one character"
        yield from (said for said, pattern in _CHARACTERS.items() if re.search(pattern, text))
        if set(re.findall(r"[!-/:-@\[-`{-~]", text)) - {*letters, *self._clues.marks}:
            yield "has other punctuation"
        if len(set(letters)) <= min(4, len(letters) // 2) and set(text) - {*letters, *self._clues.words}:
            yield "has a character that the examples lack"
        if re.search(r'[][(){}"]', letters) and not _is_balanced(text):
            yield "has an unmatched bracket or quote"
        if any(self._is_unreal(text, each) for each in (DATE, CLOCK) if all(map(each.search, usual))):
            yield "is no real date or time"
        if self.is_structured(slot):
            yield from (said for said, pattern in _FORM.items() if re.search(pattern, text))
            if any((same := _shared(form, usual)) and form(text) != same for form in (_skeleton, _lead)):
                yield OTHER_PATTERN
            if _shared(lambda each: each[:1], usual) not in ("", text[0]):
                yield "starts differently"

    def _is_unreal(self, text: str, pattern: re.Pattern[str]) -> bool:
        with suppress(ValueError):
            return not [
                read_date(each, self._clues.month_first) if pattern is DATE else dt.time.fromisoformat(each)
                for each in pattern.findall(text)
            ]
        return True

    def _of_collection(self, slot: str, value: Any) -> Iterator[Trait]:
        yield slot, f"is of type {type(value).__name__}"
        if self._slots.is_record(slot, value) or (type(value) is list and len(value) == 2 and "[" in slot):
            fields = value.values() if type(value) is dict else value
            if type(value) is not dict or sum(isinstance(each, MOMENTS) for each in fields) > 1:
                names = [
                    f"{slot}[{name!r}]" for name in (value if type(value) is dict else range(len(value)))
                ]
                yield from _relations(dict(zip(names, fields, strict=True)))
        if not (value or self._slots.is_record(slot, value)):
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


def _relations(named: dict[str, Any]) -> Iterator[Trait]:
    pairs = combinations(named.items(), 2) if len(named) <= 4 else pairwise(named.items())
    for first, second in pairs:
        (a, x), (b, y) = (
            (second, first) if type(second[1]) is int and type(first[1]) in _SIZED else (first, second)
        )
        if type(x) is type(y) and type(x) in NUMBERS + MOMENTS:
            with suppress(TypeError, ArithmeticError):
                yield a, f"{_sign(x, y)} {b}"
        elif type(x) is int and type(y) in _SIZED:
            yield a, f"{_sign(x, len(y))} len({b})"
            inside = [int(each) for each in re.findall("[0-9]{1,18}", y)] if type(y) is str else []
            yield from ((a, f"{_sign(x, each)} a number in {b}") for each in inside if x != each)
        elif type(x) is type(y) is str and x == y:
            yield a, f"== {b}"
        elif type(x) is type(y) and type(x) in (str, list, tuple) and len(x) != len(y):
            yield f"len({a})", f"!= len({b})"
        for (name, item), (other, items) in ((first, second), (second, first)):
            if type(item) is str and type(items) in (list, dict, set) and item not in items:
                yield name, f"is not in {other}"


def _sign(x: Any, y: Any) -> str:
    return "<" if x < y else ">" if x > y else "=="


def _skeleton(text: str) -> str:
    return re.sub("[0-9]+", "9", re.sub(r"[^\W0-9]+", "a", text))


def _lead(text: str) -> str:
    """The pattern up to the second kind of separator: `9.9.9` for `1.0.0-rc.1`."""
    found = _LEAD.match(text)
    return _skeleton(found[0]) if found else ""


def _shared(form: Any, texts: Sequence[str]) -> str:
    """The form that all of `texts` have, if it holds a separator."""
    forms = set(map(form, texts))
    return str(*forms) if len(forms) == 1 and re.search(r"[^\w\s]", str(*forms)) else ""


def _is_balanced(text: str) -> bool:
    marks, count = re.sub(r'[^][(){}"]', "", text), 1
    while count:
        marks, count = re.subn(r'\(\)|\[\]|\{\}|""', "", marks)
    return not marks
