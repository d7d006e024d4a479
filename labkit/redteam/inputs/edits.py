"""New inputs from known ones: every change in turn, a few at random, or all drawn anew."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, permutations, product
from random import Random
from typing import Any

from labkit.redteam.inputs.changes import Changes, Groups
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.nearby import IMPOSSIBLE, MOMENTS, NUMBERS, in_turn, like, moved, nearby
from labkit.redteam.inputs.slots import COLLECTIONS, Columns, Slots, items_of, of_type
from labkit.redteam.inputs.tokens import MARK, read_token, tokens_in
from labkit.redteam.tasks.signature import UNKNOWN, Signature, Step, Steps

_WORD = re.compile(r"\w+")


class Editor:
    """`shifted` and `remixed` raise one of IMPOSSIBLE now and then."""

    def __init__(self, signature: Signature, clues: Clues, slots: Slots, starts: list[Steps], rng: Random):
        self._parameters, self._clues, self._slots, self._rng = signature.methods, clues, slots, rng
        self._methods = list(signature.methods)[1:]
        self._pools = pools = slots.columns([step for steps in starts for step in steps])
        for each in (parameter for known in signature.methods.values() for parameter in known):
            offered = clues.hinted(each.hint) + ([] if each.default is UNKNOWN else [each.default])
            if all(value is None for value in offered + pools.get(each.name, [])):
                offered += [values[0] for values in pools.values()] + [5, "a"]
            for slot, values in slots.columns([("", {each.name: value}) for value in offered]).items():
                known = set(map(type, pools.setdefault(slot, []))) - {dict, bool}
                pools[slot] += [it for it in values if type(it) not in known or clues.is_listed(each.hint)]
        self._changes = Changes(clues, slots, pools, rng)

    def neighbours(self, steps: Steps) -> Iterator[Steps]:
        """The plainest changes, to the first and the last value in each slot."""
        single = [
            self._each_put(steps, slot, place, chain(nearby(value, depth=0), self._retyped(value)))
            for slot, values in self._slots.columns(steps).items()
            for place, value in {0: values[0], len(values) - 1: values[-1]}.items()
            if not self._slots.is_record(slot, value)
        ]
        return in_turn([*single, *[_possible(self._together(steps))] * 2])

    def survey(self, steps: Steps) -> Iterator[Steps]:
        """One change at a time, so that each can be asked about alone."""
        columns, groups = self._slots.columns(steps), self._of_calls(steps)
        for slot, values in columns.items():
            with suppress(*IMPOSSIBLE):
                changes = in_turn(map(_possible, self._changes.of(slot, values[-1], columns)))
                groups.append(self._each_put(steps, slot, len(values) - 1, changes))
        return in_turn(map(_possible, groups))

    def walk(self, steps: Steps) -> Iterator[Steps]:
        """A few random edits, each made to the one before."""
        rng, slots, changes = self._rng, self._slots, self._changes
        for _ in range(rng.choice((1, 1, 2, 3, 5))):
            columns = slots.columns(steps)
            with suppress(*IMPOSSIBLE):
                if not columns or rng.random() < (0.5 if self._methods else 0.12):
                    [steps] = changes.any_of(self._of_calls(steps))
                else:
                    place = rng.randrange(len(columns[slot := rng.choice(list(columns))]))
                    new, twin = changes.any_of(changes.of(slot, old := columns[slot][place], columns), 2)
                    if rng.random() < 0.3:  # Two that differ in one detail: there ties and orders go wrong.
                        other = rng.choice([name for name in columns if type(columns[name][0]) is type(old)])
                        at = rng.randrange(len(columns[other]))
                        steps = slots.put(steps, other, at, rng.choice((old, new, twin)))
                    steps = slots.put(steps, slot, place, new)
                yield steps

    def shifted(self, steps: Steps, gap: float) -> Steps:
        """Move one value by `gap`, which is how far some comparison in the reference was from a tie."""
        rng, columns = self._rng, self._slots.columns(steps)
        slot = rng.choice([slot for slot in columns if type(columns[slot][0]) in (*NUMBERS, *MOMENTS, str)])
        value = columns[slot][place := rng.randrange(len(columns[slot]))]
        constants = [each for each in self._changes.constants if 1 < each < 1000]
        scales = [1, 1, 1, 1, 1, *of_type(columns, int)[:3], *constants[:3]]
        gap = rng.choice((-1, 1)) * gap / rng.choice(scales) + rng.choice((0, 0, 0, 1, -1))
        if type(value) is not str:
            return self._slots.put(steps, slot, place, _plus(value, gap))
        token = rng.choice([each for each in tokens_in(value) if each[0][0].isdigit()])
        old, write = read_token(token[0], self._clues.month_first)
        new = value[: token.start()] + write(_plus(old, gap)) + value[token.end() :]
        return self._slots.put(steps, slot, place, new)

    def counted(self, steps: Steps) -> Iterator[Steps]:
        """Each whole-number argument in turn at 0, at 1, and so on."""
        method, named = steps[-1]
        names = [name for name, value in named.items() if type(value) is int]
        for number in range(10**5 if names else 0):
            yield from ([*steps[:-1], (method, named | {name: number})] for name in names)

    def remixed(self, steps: Steps) -> Steps:
        """An input of the same shape. Few different values make ties, matches and full objects common."""
        rng, slots, drawn = self._rng, self._slots, Columns()
        few, stretch = rng.choice((2, 3, 4, 9, 99, 99, 99)), rng.choice((1, 1, 2, 4, 20))
        changed = rng.choice((0, 0.3, 1))  # The share of texts and dates that are not the examples' own.
        low, high = rng.choice(((0, 1), (0, 1), (-1, 1), (-1, 1), (-1, 0)))
        letters = rng.choices("".join(of_type(self._pools, str)) or "ab", k=few)
        one_size = rng.randint(2, 6) if rng.random() < 0.3 else 0  # For every collection in the input.

        def resized(slot: str, value: Any) -> Any:
            if not (isinstance(value, COLLECTIONS) and value) or slots.is_record(slot, value):
                return value
            size = one_size or rng.randint(2, min(12, len(value) + (1 if "[" in slot else 4)))
            items = rng.choices(items_of(value), k=size)
            return type(value)(items) if isinstance(value, list | tuple) else self._other(slot, value)

        def redrawn(slot: str, value: Any) -> Any:
            alike = [each for each in self._pools.get(slot, ()) if type(each) is type(value)] or [value]
            if type(value) in NUMBERS:
                top = few if few < 99 else stretch * min(1e15, max(abs(float(each)) for each in alike)) + 3
                return like(value, top * rng.uniform(low, high))
            if isinstance(value, COLLECTIONS):
                return value
            if len(known := drawn.setdefault(f"{slot} {type(value)}", [])) >= few:
                return rng.choice(known)
            new = rng.choice(alike + known)
            if type(new) is str and "[" not in slot and new.isalnum() and rng.random() < 0.5:
                new = "".join(rng.choices(letters, k=rng.choice((len(new), rng.randint(1, 9)))))
            elif rng.random() < changed:
                with suppress(*IMPOSSIBLE):
                    new = self._other(slot, new)
            known.append(new)
            return new

        methods = self._methods
        calls = [self._call(rng.choice(methods), {}) for _ in range(rng.randint(6, 20)) if methods]
        return slots.mapped(slots.mapped([steps[0], *calls], resized), redrawn)

    def _retyped(self, value: Any) -> Iterator[Any]:
        """Only a reference that never looks at a type answers these."""
        if type(value) is int and self._clues.takes_fractions:
            yield from (value + 0.5, value + 0.25, 1.5, 0.1)
        elif type(value) in (list, tuple) and value and not isinstance(value[0], COLLECTIONS):
            mixed = [None, (value[0], value[-1]), value[0]]
            yield from map(type(value), (mixed, [*mixed, [value[0]]]))

    def _other(self, slot: str, value: Any) -> Any:
        return self._changes.any_of(self._changes.of(slot, value, {}))[0]

    def _each_put(self, steps: Steps, slot: str, place: int, values: Iterable[Any]) -> Iterator[Steps]:
        for value in _possible(values):
            with suppress(*IMPOSSIBLE):
                yield self._slots.put(steps, slot, place, value)

    def _call(self, method: str, columns: Columns) -> Step:
        names = [it.name for it in self._parameters[method] if it.required or self._rng.random() < 0.5]
        return method, {name: self._rng.choice(columns.get(name, []) + self._pools[name]) for name in names}

    def _of_calls(self, steps: Steps) -> Groups:
        """The changes that are to no one value."""
        groups: Groups = [self._with_options(steps), self._together(steps)]
        if self._methods:
            columns = self._slots.columns(steps)
            stock = [self._call(method, columns) for method in self._methods * 2]
            later = [*self._changes.of_items(steps[1:], stock), ([call] for call in stock), _cuts(steps[1:])]
            groups += (([steps[0], *calls[:24]] for calls in group) for group in later)
        return groups

    def _with_options(self, steps: Steps) -> Iterator[Steps]:
        def given(place: int, name: str) -> Iterator[Steps]:
            (method, named), pool = steps[place], self._pools[name]
            for value in in_turn([pool, *map(_possible, self._changes.of(name, pool[0], {}))]):
                yield [*steps[:place], (method, named | {name: value}), *steps[place + 1 :]]

        return in_turn(
            given(place, each.name)
            for place, (method, named) in enumerate(steps)
            for each in self._parameters.get(method, ())
            if each.name not in named
        )

    def _together(self, steps: Steps) -> Iterator[Steps]:
        """Several values at once: so that none is positive, say, or all the dates span a new year."""
        slots, columns = self._slots, self._slots.columns(steps)
        zeros = steps  # A 0 in every place at once: it is often taken for "nothing".
        for slot, values in columns.items():
            zeros = slots.put(zeros, slot, len(values) - 1, 0) if type(values[-1]) is int else zeros
        yield zeros
        if slots.nested:  # Every tree one level deeper.
            key = next(chain(*of_type(columns, dict)), "a")
            yield [(name, {each: _inside(it, key) for each, it in named.items()}) for name, named in steps]
        words = Counter(word for it in of_type(columns, str) for word in dict.fromkeys(_WORD.findall(it)))
        for old, count in words.most_common(2):  # A name, wherever it is used.
            for new in ("7", "", old.swapcase()) if count > 1 else ():
                yield slots.mapped(steps, partial(_renamed, old, new))
        for kinds in ((int, float), (dt.date,), (dt.datetime,)):
            ends = [pick(values) for pick in (max, min) if (values := of_type(columns, *kinds))]
            shifts = in_turn([new - old for new in nearby(old)] for old in ends)
            for by in chain((-old for old in ends if int in kinds), shifts):
                yield slots.mapped(steps, lambda _, it: it + by if type(it) in kinds else it)  # noqa: B023
        whole = [name for name, value in steps[-1][1].items() if type(value) is int]
        for (part, total), share in product(permutations(whole, 2), (29, 57)):  # 29 / 100 * 100 < 29
            yield slots.put(slots.put(steps, part, 0, share), total, 0, 100)


def _possible(values: Iterable[Any]) -> Iterator[Any]:
    with suppress(*IMPOSSIBLE):
        yield from values


def _renamed(old: str, new: str, _: str, value: Any) -> Any:
    return re.sub(rf"\b{old}\b", new, value) if type(value) is str else value


def _inside(value: Any, key: Any) -> Any:
    return {key: value} if type(value) is dict else [value] if type(value) is list else value


def _plus(value: Any, gap: float) -> Any:
    if type(value) in MOMENTS:
        return moved(value, gap * (86400 if type(value) is dt.date else 1))
    return like(value, float(value) + gap)


def _cuts(calls: Steps) -> Iterator[Steps]:
    """The same text in two calls, cut beside each mark."""
    for place, (method, named) in enumerate(calls):
        for name, text in named.items():
            if len(named) == 1 and type(text) in (str, bytes):
                marks = MARK.finditer(text if type(text) is str else text.decode("latin-1"))
                for at in sorted({end for mark in marks for end in mark.span()}):
                    halves = [(method, {name: half}) for half in (text[:at], text[at:])]
                    yield [*calls[:place], *halves, *calls[place + 1 :]]
