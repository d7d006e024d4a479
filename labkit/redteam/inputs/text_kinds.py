"""The kinds of a text: its characters and, where the examples have a format, how it departs from that.

A reference seldom checks a format that the goal promises, so its code cannot tell "7:05 PM" from "1:0 A".
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.tokens import CLOCK, DATE, read_token
from labkit.redteam.tasks.answers import Kind
from labkit.redteam.tasks.literals import read_value
from labkit.redteam.tasks.task import TaskError

MAY_BE = " may be "
COMMON_LIMITS = (6, 9, 12, 23, 31, 59, 100, 255, 1000, 10_000)  # Of digits, the calendar and the clock.

_MALFORMED = ("has an empty part", "has a part in a new place")
_TOKEN = re.compile(r"(?s)[0-9]+|[A-Za-z]+|.")
_MARK = re.compile(r"[!-/:-@\[-`{-~]")
_RANGE = re.compile(r"(?<![0-9-])([0-9]{1,9})-([0-9]{1,9})(?![0-9-])")
_CHARACTERS = {
    "has a capital": re.compile("[A-Z]"),
    "has a capital inside a word": re.compile("[A-Za-z][A-Z]"),
    "has a small letter": re.compile("[a-z]"),
    "has a digit": re.compile("[0-9]"),
    "has a space": re.compile(" "),
    "has a tab": re.compile(r"\t"),
    "has a line break": re.compile(r"[\n\r]"),
    "has an accent or another character beyond ASCII": re.compile(r"[^\t\n\r -~]"),
    "has a space at an end, or two together": re.compile(r"\A | \Z|  "),
}


def named_texts(slot: str, answers: Mapping[str, bool]) -> dict[str, bool]:
    """The texts that answers such as "time may be '12:00 AM'" name for this slot."""
    found = {}
    for key, answer in answers.items():
        subjects, named, text = key.partition(MAY_BE)
        if named and slot in subjects.split(" or "):
            try:
                found[str(read_value(text))] = answer
            except ValueError:
                raise TaskError(f"put the text in quotes, as in {slot}{MAY_BE}'abc': {key}") from None
    return found


class TextKinds:
    """For one slot. A text that an answer allows by name counts as one more example."""

    def __init__(self, slot: str, examples: Sequence[str], clues: Clues, answers: Mapping[str, bool]) -> None:
        self._slot, self._clues, self._named = slot, clues, named_texts(slot, answers)
        self._usual = usual = [*filter(None, examples), *(text for text, yes in self._named.items() if yes)]
        self._joined = joined = "".join(usual)
        self._letters, self._has_dates = set(joined), any(map(DATE.search, usual))
        recur = len(usual) >= 4 and 2 * len(set(usual)) <= len(usual) and len(joined) > len(usual)
        in_the_code = any(text in table for table in (*clues.tables, clues.compared) for text in usual)
        quoted = len(set(usual)) > 1 and all(text in clues.quoted for text in usual)
        self._is_a_choice = recur or in_the_code or quoted
        self._is_spelt = bool(usual) and any(self._letters <= set(table) for table in clues.tables)
        marks = set(_MARK.findall(joined))
        self._has_a_format = len(self._letters) > 1 and (
            any(mark in clues.marks or all(mark in text for text in usual) for mark in marks)
            or all(re.search("[0-9]", text) and not text.isdigit() for text in usual)
        )
        self._keywords = {*re.findall("[A-Za-z]+", " ".join(clues.words)), *re.findall(r"[A-Z]{2,}", joined)}
        self._layouts = {self._layout(text) for text in usual}
        self._neighbours = {pair for layout in self._layouts for pair in pairwise(layout)}
        self._numbers: dict[tuple[str, str], list[str]] = {}
        for place, digits in (found for text in usual for found in self._numbers_in(text)):
            self._numbers.setdefault(place, []).append(digits)
        self._shown = {kind for text in usual for kind in self._kinds(text)}

    def of(self, text: str) -> list[Kind]:
        if self._named.get(text) is False:
            return [Kind(self._slot, f"{MAY_BE.strip()} {text!r}")]
        return [kind for kind in self._kinds(text) if kind not in self._shown] if text else []

    def _kinds(self, text: str) -> Iterator[Kind]:
        if self._is_a_choice:
            tables = (table for table in self._clues.tables if not set(table).isdisjoint(self._usual))
            if not any(text in table for table in (self._usual, *tables)):
                known = text in self._clues.quoted and len(text) < 20
                yield Kind(self._slot, f"is {text!r}" if known else "is none of the words in the examples")
            return
        for pattern in (DATE, CLOCK):
            if self._usual and all(map(pattern.search, self._usual)) and not self._is_real(text, pattern):
                yield Kind(self._slot, "has no real date or time")
                return  # Whatever else is odd about it, this decides.
        yield from (Kind(self._slot, said) for said in self._of_characters(text))
        for date in DATE.findall(text) if self._has_dates else ():
            yield Kind(self._slot, f"has a date with the year {'first' if date[2].isdigit() else 'last'}")
        if self._has_a_format:
            layout = [Kind(self._slot, said) for said in self._of_layout(text)]
            yield from layout
            if not any(kind.said in _MALFORMED for kind in layout):
                yield from self._of_numbers(text)
        elif len(self._usual) > 1 and len(counts := {len(each.split()) for each in self._usual} - {1}) == 1:
            words = min(counts)
            if all(" " in each for each in self._usual) and len(text.split()) != words:
                yield Kind(self._slot, f"does not have {words} words")

    def _of_characters(self, text: str) -> Iterator[str]:
        yield from (said for said, pattern in _CHARACTERS.items() if pattern.search(text))
        for mark in set(_MARK.findall(text)) - self._letters:
            yield f"has {mark!r}" if mark in self._clues.marks else "has other punctuation"
        if text.isdigit() and len(text) > 1 and text[0] == "0":
            yield "has a leading zero"
        lengths = set(map(len, self._usual))
        fixed = len(lengths) == 1 and (lengths == {1} or (len(self._usual) > 1 and not self._has_a_format))
        if fixed and len(text) not in lengths:
            yield f"does not have {min(lengths)} character{'s' * (lengths != {1})}"
        few = len(self._letters) <= min(4, len(self._joined) // 2)
        if few and any(each.isalnum() and each not in self._letters for each in text):
            yield "has a character that the examples lack"
        runs = (text[at : at + 3] for at in range(len(text) - 1))
        if self._is_spelt and not all(any(run in each for each in self._usual) for run in runs):
            yield "is spelt in a new way"
        if re.search(r'[][(){}"]', self._joined) and not _is_balanced(text):
            yield "has an unmatched bracket or quote"

    def _layout(self, text: str) -> tuple[str, ...]:
        """Such as `^ 9 : 9 $`. Characters that no example has are left out, being kinds of their own."""
        known = "".join(each for each in text if each in self._letters or (each.isalnum() and each.isascii()))
        return ("^^", *map(self._class_of, _TOKEN.findall(known)), "$$")

    def _class_of(self, token: str) -> str:
        if token.isalpha():
            return "keyword" if token in self._keywords else "word"
        return "number" if token.isdigit() else token

    def _of_layout(self, text: str) -> Iterator[str]:
        if (layout := self._layout(text)) not in self._layouts:
            strange = set(pairwise(layout)) - self._neighbours
            if any(not (a.isalpha() or b.isalpha()) for a, b in strange):
                yield _MALFORMED[0]
            elif strange:
                yield _MALFORMED[1]
            elif len(layout) < min(map(len, self._layouts)):
                yield "has fewer parts"
            elif len(layout) > max(map(len, self._layouts)):
                yield "has more parts"
            else:
                yield "mixes its parts anew"
        if any(int(low) > int(high) for low, high in _RANGE.findall(text)):
            yield "has a range that runs backwards"

    def _of_numbers(self, text: str) -> Iterator[Kind]:
        for place, digits in self._numbers_in(text):
            if not (usual := self._numbers.get(place)):
                continue
            values = [int(each) for each in usual]
            if len(digits) < min(map(len, usual)):
                yield Kind(self._slot, "has a shorter number")
            if digits != str(int(digits)) and len(digits) not in [len(it) for it in usual if it[0] == "0"]:
                yield Kind(self._slot, "has a leading zero")
            if not int(digits) and all(values):
                yield Kind(self._slot, "has a number that is zero")
            limits = (*COMMON_LIMITS, *(each for each in self._clues.goal_numbers if type(each) is int))
            if passed := [limit for limit in limits if limit > 0 and max(values) <= limit < int(digits)]:
                where = f"after {place[0]!r}" if place[0] else "at its start"
                yield Kind(self._slot, f"has a number {where} above", max(passed))

    def _is_real(self, text: str, pattern: re.Pattern[str]) -> bool:
        try:
            for each in pattern.findall(text):
                read_token(each, self._clues.month_first)
        except ValueError:
            return False
        return bool(pattern.search(text))

    def _numbers_in(self, text: str) -> Iterator[tuple[tuple[str, str], str]]:
        """Each number, with the character before it and the one after. The examples' dates do not count."""
        text = re.sub("[A-Za-z]", "a", DATE.sub("date", text) if self._has_dates else text)
        for found in re.finditer("[0-9]{1,40}", text):
            yield (text[: found.start()][-1:], text[found.end() :][:1]), found[0]


def _is_balanced(text: str) -> bool:
    marks, count = re.sub(r'[^][(){}"]', "", text), 1
    while count:
        marks, count = re.subn(r'\(\)|\[\]|\{\}|""', "", marks)
    return not marks
