"""All that may take one value's place: its `nearby` values, and what the rest of the task suggests.

The changes come in groups, each made only when it is read. A survey takes from every group in turn, and a
random edit from any one. So a group that is listed twice counts twice.
"""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, pairwise, product
from random import Random
from string import ascii_letters, ascii_lowercase, digits, punctuation
from typing import Any

from labkit.redteam.inputs import strategies
from labkit.redteam.inputs.clues import STOCK, Clues
from labkit.redteam.inputs.nearby import MOMENTS, NUMBERS, in_turn, like, moved, nearby
from labkit.redteam.inputs.slots import COLLECTIONS, Columns, Slots, items_of, of_type
from labkit.redteam.inputs.tokens import MARK, read_token, tokens_in

Groups = list[Iterable[Any]]

LONG = 130  # Items or words. A limit beyond this is the author's to test, and a draft says so.
_LARGE = (1024, 12345, 10**7 + 19, 2**53 + 1)  # The last is the first that a float cannot hold.
_INEXACT = (0.29, 0.07, 1.005, 1.15, 2.675, 4.03, 8.2, 19.99)  # A float holds each just above or below.
_SECONDS = (1, 59, 60, 1800, 3599, 3600, 43200, 86400, 7 * 86400, 30 * 86400, 0.5, 0.999999)
_ZONES = [dt.timezone(dt.timedelta(minutes=minutes)) for minutes in (120, -300, 330, 840, -720)]
_ESCAPED = re.compile(r"(?:(?<=%)|(?<=\\x)|(?<=&#x))[0-9A-Fa-f]{2}")


class Changes:
    """`pools` hold what the examples and the hints have in each slot."""

    def __init__(self, clues: Clues, slots: Slots, pools: Columns, rng: Random) -> None:
        self._clues, self._slots, self._pools, self._rng = clues, slots, pools, rng
        self.constants = clues.numbers + clues.goal_numbers
        self._matches = strategies.matches(clues.patterns, rng)

    def of(self, slot: str, value: Any, around: Columns) -> Groups:
        """`around` is the input that `value` stands in."""
        kind, pool = type(value), self._pools.get(slot, [])
        alike = [each for each in pool if type(each) is kind]
        groups: Groups = [self.some(pool if isinstance(value, COLLECTIONS) else pool + of_type(around, kind))]
        if kind in NUMBERS:
            others = [*of_type(around, *NUMBERS), *map(len, of_type(around, str, list, tuple))]
            groups += self._of_number(value, [*map(float, self.some(others, 4))])
        elif kind in MOMENTS:
            groups += self._of_moment(value)
        elif kind is str:
            groups += self._of_text(value, alike, of_type(around, str))
        elif kind is tuple and self._slots.is_record(slot, value):
            groups.append([(*value, *value[-1:]), (*value, *value[:1]), value[:-1]])
        elif not self._slots.is_record(slot, value):
            groups += [nearby(value, depth=0)] * 2
            groups += self._of_collection(value, alike) if isinstance(value, (*COLLECTIONS, bytes)) else ()
        if self._slots.nested and kind is not str:  # Graft a whole tree in here.
            trees = [type(each) for each in pool if isinstance(each, COLLECTIONS)]
            groups.append([*self.some(of_type(self._pools, *trees) + of_type(around, *trees), 4), None])
        if self._clues.types and not isinstance(value, COLLECTIONS):
            groups.append(each for name in self._clues.types for each in STOCK[name])
        return groups

    def any_of(self, groups: Groups, count: int = 1) -> list[Any]:
        """From one group, and most often its plain ones. Raises one of IMPOSSIBLE now and then."""
        return self._rng.choices([*islice(self._rng.choice(groups), self._rng.choice((4, 12, 50)))], k=count)

    def some(self, values: Sequence[Any], most: int = 8) -> Iterator[Any]:
        yield from self._rng.sample(values, min(most, len(values)))

    def of_items(self, items: list[Any], stock: list[Any]) -> Groups:
        """For the items of a collection, the parts of a text, or the calls to an object."""
        rng, places = self._rng, [*self.some(range(len(items)))]
        return [
            (new for at in places for new in (items[:at] + items[at + 1 :], items[at:], items[:at])),
            (items[:at] + [items[at]] * times + items[at:] for times in (1, 2, 10) for at in places),
            ([*items, *rng.choices(stock, k=size)] for size in (1, 1, 1, 1, 2, 3, 4, 6)),
            ([*items[:at], rng.choice(stock), *items[at:]] for at in (0, *places)),
            (new for at in places for new in (items[at:] + items[:at], rng.sample(items, len(items)))),
            (rng.choices([*self.some(stock, few)], k=rng.randint(2, 9)) for few in (2, 3, 9, 2, 3, 9)),
        ]

    def _of_collection(self, value: Any, alike: list[Any]) -> Groups:
        stock = [*self.some([item for each in (value, *alike) for item in items_of(each)], 6)] or [0]
        first = stock[0]
        stock += self.some([it for it in islice(nearby(first), 12) if _shape(it) == _shape(first)], 4)
        rising = [first + 3 * place for place in range(LONG)] if type(first) is int else []
        long = (self._rng.choices(stock, k=LONG), [first] * LONG, rising)
        return [map(type(value), group) for group in (*self.of_items(items_of(value), stock), long)]

    def _of_number(self, value: Any, others: list[float]) -> Groups:
        rng, number, constants = self._rng, float(value), [*self.some(self.constants, 14)] or [10]
        steps = (0, 1, -1) if type(value) is int else (0, 0.01, -0.01, 0.5, 1)
        pairs = product(self.some([number, *others, *constants], 4), repeat=2)
        groups: Groups = [
            range(LONG) if type(value) is int else _INEXACT,
            (mark + step for step in steps for mark in [*others, *constants]),
            (each + rng.choice(steps) for a, b in pairs for each in (a + b, a - b, a * b)),
            (rng.uniform(0, top) for top in (2 * abs(number) + 10, 10, 100, 1000, 10_000) * 4),
        ]
        near = chain(nearby(value), (like(value, each) for each in _LARGE))
        return [near, near, *((like(value, each) for each in group) for group in groups)]

    def _of_moment(self, value: Any) -> Groups:
        rng, unit = self._rng, 86400 if type(value) is dt.date else 60
        zones = _ZONES if type(value) is dt.datetime and value.tzinfo else ()
        years = (value.year + 1, 2000, 1900, 2100, 2023) if isinstance(value, dt.date) else ()
        return [
            (moved(value, rng.randint(-span, span) * unit) for span in (9, 60, 400, 1440) * 4),
            (moved(value, sign * each) for each in self.some(_SECONDS, 12) for sign in (1, -1)),
            chain(self.some([*nearby(value)], 30), (value.replace(year, 2, 28) for year in years)),
            (new for zone in zones for new in (value.astimezone(zone), value.replace(tzinfo=zone))),
        ]

    def _of_text(self, text: str, pool: list[str], others: list[str]) -> Groups:
        clues, used = self._clues, [*dict.fromkeys(MARK.findall("".join([text, *pool])))]
        marks = [*dict.fromkeys([*used, *clues.marks])][:10]
        sizes = [size for size in self.constants if type(size) is int and 8 < size <= 400][:4]
        groups: Groups = [
            *[nearby(text)] * 2,
            in_turn([self._table_of(text), self.some(clues.words, 20), self.some(self._matches, 25)]),
            in_turn(_near(text, *pair) for pair in self.some([*pairwise([*others, text])], 4)),
            chain(*((text + mark, mark + text, mark, text.replace(mark, " " + mark)) for mark in marks)),
            (_ESCAPED.sub(f"{ord(mark):02X}", text) for mark in marks if _ESCAPED.search(text)),
            (ascii_lowercase, ascii_lowercase.upper(), digits, punctuation, text + ' Aa7\té" ', "ñ中🙂"),
            (((text or "a") * (size + 1))[: size + more] for size in sizes for more in (-1, 0, 1)),
            (each + text[1:-1] + each[: len(text) - 1] for each in ascii_letters + digits),
            (mark.join([text] * (LONG // (text.count(mark) or 1) + 1)) for mark in marks[:1] or [""]),
        ]
        for mark in ["", *self.some(used or marks, 2)]:
            groups += [self._of_parts(text, mark, pool)] * 3
        words = [*pool, *others, *clues.words]
        return groups + [self._of_token(each, marks, words) for each in self.some(tokens_in(text), 16)]

    def _of_parts(self, text: str, mark: str, pool: list[str]) -> Iterator[str]:
        texts = (text, *pool, *self.some(self._clues.words, 1))
        parts = [each.split(mark) if mark else [*each] for each in texts]
        groups = self.of_items(parts[0], [*chain(*parts)] or ["a"])
        yield from map(mark.join, in_turn(self.some(groups)))

    def _of_token(self, token: re.Match[str], marks: list[str], texts: list[str]) -> Iterator[str]:
        old, before, after = token[0], token.string[: token.start()], token.string[token.end() :]
        groups: Groups = [self.some(self._table_of(old), 30)]
        if MARK.fullmatch(old):
            groups += [["", old * 2, old + " ", " " + old, "x", "\t", "\n"], marks, (old + m for m in marks)]
        else:
            inside = (old[:1] + each + old[1:] for each in chain(marks, self.some(punctuation)))
            words = re.findall(r"[^\W_]+", " ".join(self.some(texts, 4)))
            groups += [self.some([*nearby(old)], 40), inside, self.some(words, 4)]
            with suppress(ValueError):
                value, write = read_token(old, self._clues.month_first)
                typed = self._of_moment(value) if type(value) in MOMENTS else self._of_number(value, [])
                groups += (map(write, group) for group in typed)
        yield from (before + new + after for new in in_turn(groups))

    def _table_of(self, word: str) -> list[str]:
        """The words that the reference lists beside this one."""
        forms = {word, word.lower(), word.upper()}
        return [each for table in self._clues.tables if not forms.isdisjoint(table) for each in table]


def _shape(value: Any) -> object:
    return [*value] if type(value) is dict else [*map(type, value)] if type(value) is tuple else None


def _near(text: str, other: str, following: str) -> list[str]:
    """Texts that start like another, lie inside it, hold it, or span two."""
    half, spans = len(other) // 2, [other[-1:] + between + following[:1] for between in ("", " ")]
    return [other + other[-1:], *spans, other[:half], other[half:], text + other, other.swapcase()]
