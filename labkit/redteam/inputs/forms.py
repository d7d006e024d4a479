"""The form of a text, learned from the examples and from each text that the author says yes or no to.

A reference seldom checks a format that the goal promises, so its code cannot tell "7:05 PM" from "1:0 A".
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from itertools import chain, pairwise

from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.text import DATE, regrouped, with_other_ends, with_punctuation
from labkit.redteam.tasks.literals import read_literal
from labkit.redteam.tasks.task import TaskError

# Where in the text, and what is found there. Features of one place stand or fall together.
Feature = tuple[str, object]

_MAY_BE = " may be "
_TOKEN = re.compile(rf"({DATE.pattern}|[0-9]{{1,40}}|[A-Za-z]+)")
_RUN = 4  # Letters. A word spelled from a table, as a Roman numeral is, is known by its runs.


def text_key(subject: str, text: str) -> str:
    return f"{subject}{_MAY_BE}{text!r}"


def is_text_key(key: str) -> bool:
    return _MAY_BE in key


class Change(Enum):
    """How a text departs from those allowed. Bugs hide behind each, so each is asked about in turn."""

    VALUES = auto()
    ZERO = auto()
    ENDS = auto()
    PARTS = auto()
    MARKS = auto()  # Punctuation inside a word.
    OTHER = auto()


class Form:
    """Until one text is refused, any may pass. From then on, only those made of features seen allowed."""

    def __init__(self, subject: str, examples: Sequence[str], answers: Mapping[str, bool], clues: Clues):
        mine = (key for key in answers if key.startswith(subject + _MAY_BE))
        self.answered = {_text_in(key): answers[key] for key in mine}
        self.is_strict, self._clues = not all(self.answered.values()), clues
        letters = {*"".join(examples)}
        self._spelled = any(letters <= {*table} for table in clues.tables)
        marks = sorted(mark for mark in letters if not mark.isalnum())
        self._counts = {mark: [text.count(mark) for text in examples] for mark in marks}
        single = (text for text in clues.words if " " not in text.strip())
        self._keywords = {word.lower() for text in single for word in _TOKEN.findall(text)}
        self._openings = {*map(opening, examples)}
        self._usual: dict[tuple[str, str], list[str]] = {}
        for before, token, _ in (part for text in examples for part in _parts(text)):
            self._usual.setdefault((before[-2:], _kind(token)), []).append(token)
        common = (12, 23, 59) if ":" in letters else (12, 31, 100, 255)
        self._limits = sorted({*common, *(n for n in clues.goal_numbers if isinstance(n, int) and n > 3)})
        doubled = [
            it[: at.end()] + it[at.start() :] for it in examples for at in re.finditer(r"\W", it[:200])
        ]
        self._changes = dict.fromkeys(chain(doubled, *map(regrouped, examples)), Change.PARTS)
        self._changes |= dict.fromkeys(with_other_ends(examples), Change.ENDS)
        self._changes |= {it: Change.MARKS for text in examples for it in with_punctuation(text, clues.marks)}
        self.news = cache(self._news)
        allowed = [*examples, *(text for text, answer in self.answered.items() if answer)]
        refused = [text for text, answer in self.answered.items() if not answer]
        self._sources = [*allowed, *clues.words, *clues.marks]
        self._allowed = {feature for text in allowed for feature in self._features(text)}
        self._allowed_runs = {run for text in allowed for run in self._runs(text)}
        # A no to a text with nothing new in it shows that the features are too coarse.
        self._is_exact = any(self._allowed.issuperset(self._features(text)) for text in refused)
        self.refused = [*map(self.news, refused)]

    def _news(self, text: str) -> frozenset[Feature]:
        """What no allowed text has."""
        finer = self.finer_news(text) if self._is_exact else frozenset()
        return frozenset(self._features(text)) - self._allowed | finer

    def finer_news(self, text: str) -> frozenset[Feature]:
        """The neighbouring parts that no allowed text has side by side."""
        return frozenset(self._runs(text)) - self._allowed_runs

    def _runs(self, text: str) -> Iterator[Feature]:
        parts = [(a, self._class_of(token), b) for a, token, b in ([] if self._spelled else _parts(text))]
        return (("run", each) for each in (*parts, *pairwise(parts)))

    def _class_of(self, token: str) -> object:
        if token.lower() in self._keywords:
            return token.lower()
        return min(len(token), 7) if token.isdigit() else _kind(token)

    def admits(self, text: str) -> bool:
        return not self.is_strict or self.answered.get(text, not self.news(text))

    def is_open(self, text: str) -> bool:
        """Whether it is new, and no answer so far speaks against it."""
        news = self.news(text)
        return bool(news) and not any(refused and refused <= news for refused in self.refused)

    def risk(self, news: frozenset[Feature]) -> float:
        """Another number in a known place is allowed more often than a new arrangement of parts is."""
        if self._spelled:
            return sum(len(run) ** 2 / 4 for run, _ in news)
        return len({place for place, _ in news}) + 0.3 * sum(place == "parts" for place, _ in news)

    def is_rearranged(self, text: str) -> bool:
        return any(place in ("parts", "run") for place, _ in self.news(text))

    def change_in(self, text: str) -> Change:
        if self.is_rearranged(text):
            return self._changes.get(text, Change.OTHER)
        return Change.ZERO if any(place.endswith("zero") for place, _ in self.news(text)) else Change.VALUES

    def is_plausible(self, text: str) -> bool:
        """Whether its separators are all in allowed texts, the goal's quotations or the reference."""
        return all(any(piece in each for each in self._sources) for piece in _TOKEN.split(text)[::2])

    def _features(self, text: str) -> Iterator[Feature]:
        if self._spelled:
            runs = (text[at : at + size] for size in range(2, _RUN + 1) for at in range(len(text) - size + 1))
            yield from ((run, "") for run in runs)
            yield from ((letter, "") for letter in text if not any(letter in t for t in self._clues.tables))
            return
        if not (parts := _parts(text)):
            yield "all", text
        if set(re.findall("[0-9]", text)) == {"0"}:
            yield "all zero", ""
        for mark, counts in self._counts.items():
            count = text.count(mark)
            tests = count < min(counts), count > max(counts), count > max(counts) + 3
            yield from (("parts", (mark, n)) for n, holds in enumerate(tests) if holds)
        if len(self._openings) == 1 and any(self._openings):
            yield "parts", re.sub(r"\w", "", opening(text))[:4]
        for before, token, after in parts:
            yield "parts", (before, kind := _kind(token), after)
            usual = self._usual.get((before[-2:], kind), [])
            if kind != "date":
                details = self._of_number(token, usual) if kind == "9" else self._of_word(token, usual)
                yield from ((f"{before[-2:]} {kind} {what}", detail) for what, detail in details)
        if any(int(a) > int(b) for a, b in re.findall(r"(?<![0-9])(?=([0-9]{1,40})-([0-9]{1,40}))", text)):
            yield "range", "runs backwards"

    def _of_number(self, digits: str, usual: list[str]) -> Iterator[Feature]:
        value, most = int(digits), max(map(int, usual), default=0)
        if not value:
            yield "zero", ""
        if {*usual} <= self._keywords and digits not in usual:  # As the 3 of "s3://".
            yield "other", ""
        if digits != str(value):
            yield "padded", min(len(digits), 5)
        if len(digits) < min(map(len, usual), default=0):
            yield "shorter", ""
        width = max(map(len, usual), default=2)
        limits = [*[limit for limit in self._limits if most <= limit < 10 ** (width + 1)][:2], 10**width - 1]
        yield from (("above", limit) for limit in (*limits, 10 ** (width + 2)) if value > limit)

    def _of_word(self, word: str, usual: list[str]) -> Iterator[Feature]:
        if word in usual or any(word in table and {*usual} & {*table} for table in self._clues.tables):
            return
        if word in self._clues.words:
            yield "word", word
            return
        yield "word", ""
        yield "word", (word.islower(), word.isupper())
        lengths = [*map(len, usual)] or [len(word)]
        if not min(lengths) <= len(word) <= max(lengths):
            yield "word", ("longer" if len(word) > max(lengths) else "shorter")


def _parts(text: str) -> list[tuple[str, str, str]]:
    """Each date, number and word, between what separates it from its neighbours."""
    pieces = _TOKEN.split(f"\x02{text}\x03")
    return list(zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False))


def opening(text: str) -> str:
    """The pattern up to the second kind of separator: `9.9.9` for `1.0.0-rc.1`. Empty if there is none."""
    found = re.match(r"\w*([^\w\s])\w*(\1\w*)*", text)
    return re.sub("[0-9]+", "9", re.sub(r"[^\W0-9]+", "a", found[0])) if found else ""


def _text_in(key: str) -> str:
    subject, _, text = key.partition(_MAY_BE)
    try:
        return str(read_literal(text))
    except ValueError:
        raise TaskError(f"put the text in quotes, as in {text_key(subject, 'abc')}: {key}") from None


def _kind(token: str) -> str:
    return "9" if token.isdigit() else "a" if token.isalpha() else "date"
