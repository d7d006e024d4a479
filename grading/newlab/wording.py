"""Read the goal: its sentences, numbers and quoted words, and where it speaks of a thing."""

import calendar
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from labkit.redteam.tasks.literals import read_literal

_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?(?!\w)")
_QUOTED = re.compile(r"""(?<!\w)(?:'[^'\n]{1,30}'|"[^"\n]{1,30}")(?!\w)""")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_SPELT = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2))


class Wording:
    def __init__(self, goal: str) -> None:
        self.text = " ".join(goal.split())
        self.sentences = re.split(r"(?<=[.!?]) (?=[A-Z`])", self.text)

    def sentence_on(self, pattern: str, near: str = "") -> str:
        """The sentence that `pattern` matches, or "". Of several, one that names `near` is best."""
        found = [each for each in self.sentences if re.search(pattern, each, re.IGNORECASE)]
        named = [each for each in found if near and f"`{near}`" in each]
        return (named or found or [""])[-1]

    @cached_property
    def numbers(self) -> dict[float, str]:
        """Each number, with its sentence."""
        found = {read_number(text): each for each in self.sentences for text in _NUMBER.findall(each)}
        spelt = {n: said for n, word in _SPELT.items() if (said := self.sentence_on(rf"\b{word}\b"))}
        return spelt | found

    @cached_property
    def quoted(self) -> dict[str, str]:
        """Each piece of text in quotes, with its sentence."""
        found = {}
        for sentence in self.sentences:
            for text in _QUOTED.findall(sentence):
                with suppress(ValueError):
                    found[read_literal(text)] = sentence
        return found

    @cached_property
    def days(self) -> dict[tuple[int, int], str]:
        """Each day of the year that it names, as a month and a day, with its sentence."""
        found = {(2, 29): leap} if (leap := self.sentence_on(r"\bleap\b")) else {}
        for month, name in enumerate(_MONTHS, 1):
            for sentence in self.sentences:
                for before, after in re.findall(
                    rf"\b(\d\d?)\w{{0,2}} (?:of )?{name}|{name} (\d\d?)(?!\d)", sentence
                ):
                    if 1 <= (day := int(before or after)) <= calendar.monthrange(2024, month)[1]:
                        found[month, day] = sentence
        return found


def read_number(text: str) -> float:
    text = text.replace(",", "")
    return float(text) if "." in text else int(text)


def day_name(month: int, day: int) -> str:
    return f"{day} {_MONTHS[month - 1]}"


_END = r"(-?\d{1,18})(?![\d^]|\.\d)"
_RANGES = (
    rf"(?:from|between) {_END} (?:to|and) {_END}",
    rf"(?<![-\w'\".:/]){_END}(?: to |-|–|\.\.){_END}(?![-\w'\":/])",
    rf"{_END} ?<=? ?[a-z_]\w*(?: ?<=? ?{_END})?",
    rf"(?:at least|>=) ?{_END}()",
    rf"{_END} or more()",
    rf"()(?:at most|up to|no more than|<=) ?{_END}",
)


def stated_ranges(goal: str) -> Iterator[tuple[int | None, int | None, str]]:
    """Each phrase such as `1 <= n <= 1000`: its low end, its high end, and the words around it."""
    goal = re.sub(r"(?<=\d),(?=\d{3}\b)|`", "", " ".join(goal.split())).replace("≤", "<=").replace("≥", ">=")
    goal = re.sub(r"\b10 ?(?:\^|\*\*) ?(\d\d?)\b", lambda power: str(10 ** int(power[1])), goal)
    for found in (found for pattern in _RANGES for found in re.finditer(pattern, goal)):
        before = re.split(r"[.;:] |\d ", goal[max(0, found.start() - 32) : found.start()])[-1]
        yield int(found[1]) if found[1] else None, int(found[2]) if found[2] else None, before + found[0]
