"""New inputs from known ones: each corner in turn, and then random edits."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import islice, pairwise, permutations, product
from random import Random
from typing import Any

from labkit.redteam.inputs import scalars
from labkit.redteam.inputs.clues import STOCK, Clues
from labkit.redteam.inputs.nearby import IMPOSSIBLE, NUMBERS, in_turn, like, nearby
from labkit.redteam.inputs.scalars import LONG, MOMENTS, moved, other_items
from labkit.redteam.inputs.slots import COLLECTIONS, Columns, Slots, unpacked
from labkit.redteam.inputs.text import Texts
from labkit.redteam.tasks.literals import literal
from labkit.redteam.tasks.records import MEMBER
from labkit.redteam.tasks.signature import UNKNOWN, Parameter, Signature, Step, Steps

HUGE = 2**53 + 1  # The first whole number that a float cannot hold.
_COUNTED = 130


class Editor:
    def __init__(self, signature: Signature, clues: Clues, slots: Slots, starts: list[Steps], rng: Random):
        self._signature, self._clues, self._slots, self._rng = signature, clues, slots, rng
        self._texts = Texts(clues, rng)
        self._constants = clues.numbers + clues.goal_numbers
        self._methods = list(signature.methods)[1:]
        self._pools = slots.columns([step for steps in starts for step in steps])
        for parameter in (each for parameters in signature.methods.values() for each in parameters):
            self._stock_up(parameter)

    def _stock_up(self, parameter: Parameter) -> None:
        """Add what the hint and the default offer and the examples lack."""
        offered = [parameter.default] if parameter.default is not UNKNOWN else []
        offered += self._clues.hinted(parameter.hint)
        if all(value is None for value in offered + self._pools.get(parameter.name, [])):
            offered += [values[0] for values in self._pools.values()] + [5, "a"]
        for slot, values in self._slots.columns([("", {parameter.name: value}) for value in offered]).items():
            pool = self._pools.setdefault(slot, [])
            known = set(map(type, pool)) - {dict, bool}
            every = self._clues.lists_its_values(parameter.hint)
            pool += [value for value in values if every or type(value) not in known]

    def corners(self, steps: Steps) -> Iterator[Steps]:
        given = self._slots.columns(steps)
        for method in self._methods:
            yield from ([*steps, self._step(method, {})], [steps[0], self._step(method, {})])
        for place, (method, named) in enumerate(steps):
            for each in self._signature.methods.get(method, ()):
                if each.name not in named:
                    pool = self._pools[each.name]
                    for value in (*pool[:4], *self._corners(each.name, pool[0], given)):
                        yield [*steps[:place], (method, named | {each.name: value}), *steps[place + 1 :]]
        yield from in_turn(
            self._each_in_turn(steps, slot, len(values) - 1, self._corners(slot, values[-1], given))
            for slot, values in given.items()
        )

    def neighbours(self, steps: Steps) -> Iterator[Steps]:
        """Small changes that random edits would seldom make, most of them to two values at once."""
        given = self._slots.columns(steps)
        largest = max(_of_type(given, int, float), default=0)
        for scale, shift in ((0, 0), (0, 1), (0, -1), (-1, 0), (1, -largest), (1, -largest // 2)):
            with suppress(*IMPOSSIBLE):  # Every number at once, so that none is positive, say.
                yield self._slots.mapped(steps, partial(_moved_number, scale, shift))
        for day in _of_type(given, dt.date, dt.datetime)[:3]:
            yield from (self._all_dates_moved(steps, by) for by in scalars.to_calendar_corners(day))
        yield [(method, {name: _dozenfold(it) for name, it in named.items()}) for method, named in steps]
        yield from self._nine_and_ten(steps, given)
        whole = [slot for slot, values in given.items() if type(values[-1]) is int][:4]
        yield from islice(self.counted(steps), _COUNTED)
        for (part, total), share in product(permutations(whole, 2), (29, 57)):  # 29 / 100 * 100 < 29
            yield self._slots.put(self._slots.put(steps, part, 0, share), total, 0, 100)
        yield from in_turn(
            self._each_in_turn(steps, slot, len(values) - 1, self._near(slot, values[-1], given))
            for slot, values in given.items()
        )

    def _nine_and_ten(self, steps: Steps, columns: Columns) -> Iterator[Steps]:
        """Two texts that differ in one number, whose order as text is not its order as a number."""
        texts = [(slot, at, it) for slot in columns for at, it in enumerate(columns[slot]) if type(it) is str]
        for (slot, at, one), (other, to, two) in islice(pairwise(texts), 2):
            for digits in islice(re.finditer("[0-9]+", text := max(one, two, key=len)), 6):
                nine, ten = (text[: digits.start()] + new + text[digits.end() :] for new in ("9", "10"))
                with suppress(*IMPOSSIBLE):
                    yield self._slots.put(self._slots.put(steps, slot, at, nine), other, to, ten)

    def _near(self, slot: str, value: Any, columns: Columns) -> Iterator[Any]:
        if type(value) in (float, Decimal):
            yield from (like(value, float(each)) for each in scalars.INEXACT)
        elif type(value) is str:
            yield from (other + other[-1:] for other in _of_type(columns, str)[:6])  # The same start.
            yield from self._texts.neighbours(value, self._known_texts(slot)[:12])

    def _each_in_turn(self, steps: Steps, slot: str, place: int, values: Iterable[Any]) -> Iterator[Steps]:
        for value in values:
            with suppress(*IMPOSSIBLE):
                yield self._slots.put(steps, slot, place, value)

    def _known_texts(self, slot: str) -> list[str]:
        return [each for each in self._pools.get(slot, ()) if type(each) is str]

    def _all_dates_moved(self, steps: Steps, by: dt.timedelta) -> Steps:
        for slot in self._slots.columns(steps):
            with suppress(*IMPOSSIBLE):
                steps = self._slots.changed(steps, slot, lambda _, v: v + by if isinstance(v, dt.date) else v)
        return steps

    def cuts(self, steps: Steps) -> Iterator[Steps]:
        """The same text in two calls, cut once between each two kinds of character."""
        for place, (method, named) in enumerate(steps[1:], 1):
            for name, text in named.items():
                if len(named) == 1 and type(text) in (str, bytes):
                    kinds = re.sub(r"\w", "a", text if type(text) is str else text.decode("latin-1"))
                    for at in {kinds[at - 1 : at + 1]: at for at in range(1, len(text))}.values():
                        halves = [(method, named | {name: half}) for half in (text[:at], text[at:])]
                        yield [*steps[:place], *halves, *steps[place + 1 :]]

    def _corners(self, slot: str, value: Any, columns: Columns) -> Iterator[Any]:
        pool = self._pools.get(slot, [])
        yield from {type(other): other for other in pool if type(other) is not type(value)}.values()
        if not isinstance(value, COLLECTIONS):
            yield from [other for other in _of_type(columns, type(value)) if other is not value][:4]
        sizes = [len(each) for each in _of_type(columns, str, list, tuple)][:4]
        marks = [*self._constants[:14], *sizes, *_of_type(columns, *NUMBERS)[:3]]
        if self._slots.is_record(slot, value):
            yield from (value + value[-1:], value + value[:1], value[:-1]) if type(value) is tuple else ()
            return
        yield from nearby(value, marks, depth=0)
        with suppress(*IMPOSSIBLE):
            if type(value) in NUMBERS:
                yield from (like(value, number) for number in (1024, 12345, 10**7 + 19, HUGE))
                if type(value) is int and self._clues.takes_fractions:
                    yield from (value + 0.5, value + 0.25, 1.5, 0.1)
            elif type(value) is str:
                for run in (run for name, run in columns.items() if name != slot and len(run) > 1):
                    if type(run[0]) is type(run[1]) is str:  # A text that spans two items of another.
                        yield from (run[0][-1:] + between + run[1][:1] for between in ("", " ", ","))
                yield from self._texts.corners(value, self._known_texts(slot))
            elif isinstance(value, COLLECTIONS):
                if isinstance(value, list | tuple) and value and not isinstance(value[0], COLLECTIONS):
                    # Only a reference that never looks into its items answers these.
                    mixed = [None, (value[0], value[-1]), value[0]]
                    yield from (type(value)(mixed), type(value)([*mixed, [value[0]]]))
                yield type(value)([self._item(slot, value, {}) for _ in range(LONG)])
                yield type(value)(self._slots.items(slot, value)[:1] * LONG)
                if whole := [each for each in self._slots.items(slot, value) if type(each) is int]:
                    rising: list[Any] = [whole[0] + 3 * place for place in range(LONG)]
                    yield type(value)(rising)

    def vary(self, steps: Steps) -> Steps:
        """Raises one of IMPOSSIBLE now and then."""
        rng = self._rng
        for _ in range(rng.choice((1, 1, 1, 2, 2, 3, 5))):
            columns, choice = self._slots.columns(steps), rng.random()
            if self._methods and choice < 0.2:
                return self._with_a_walk(steps, columns)
            if self._methods and choice < 0.6:
                steps = self._with_other_steps(steps, columns)
            elif choice > 0.88 and (optional := self._with_an_option(steps, columns)):
                steps = optional
            elif columns:
                values = columns[slot := rng.choice(list(columns))]
                place = rng.randrange(len(values))
                if rng.random() < 0.2:
                    steps = self._with_twins(steps, columns, slot, place)
                else:
                    steps = self._slots.put(steps, slot, place, self._other(slot, values[place], columns))
        return steps

    def shifted(self, steps: Steps, gap: float) -> Steps:
        """Move one value by `gap`, which is how far some comparison in the reference was from a tie."""
        rng, columns = self._rng, self._slots.columns(steps)
        slot = rng.choice([slot for slot, values in columns.items() if _is_a_quantity(values[0])])
        value = columns[slot][place := rng.randrange(len(columns[slot]))]
        if type(value) is str:
            digits = rng.choice([*re.finditer("[0-9]{1,18}", value)])
            new = abs(int(digits[0]) + round(rng.choice((-1, 1)) * gap) + rng.choice((0, 0, 1, -1)))
            text = value[: digits.start()] + str(new).zfill(len(digits[0]) * (digits[0] < "1"))
            return self._slots.put(steps, slot, place, text + value[digits.end() :])
        scales = [1, 1, 1, 2, 0.9, *_of_type(columns, int)[:3], *(c for c in self._constants if 1 < c < 1000)]
        gap = rng.choice((-1, 1)) * gap / rng.choice(scales) + rng.choice((0, 0, 0, 1, -1))
        gap *= 86400 if type(value) is dt.date else 1
        value = moved(value, gap) if type(value) in MOMENTS else like(value, float(value) + gap)
        return self._slots.put(steps, slot, place, value)

    def counted(self, steps: Steps) -> Iterator[Steps]:
        """Each whole-number argument in turn at 0, at 1, and so on without end."""
        method, named = steps[-1]
        names = [name for name, value in named.items() if type(value) is int]
        for number in range(10**5 if names else 0):
            yield from ([*steps[:-1], (method, named | {name: number})] for name in names)

    def remixed(self, steps: Steps, negative: bool) -> Steps:
        """An input of the same shape, all drawn anew. Few different values make ties and matches common."""
        rng = self._rng
        few, stretch = rng.choice((2, 3, 4, 9, 0, 0, 0)), rng.choice((1, 1, 2, 4, 20))
        sign = rng.choice((-1, 0, 0)) if negative else 1
        one_size = rng.randint(2, 6) if rng.random() < 0.3 else 0  # For every collection in the input.
        drawn_texts: dict[str, list[str]] = {}

        def drawn(slot: str, original: Any) -> Any:
            value, pack = unpacked(original)
            alike = [each for each in self._pools.get(slot, ()) if type(each) is type(value)] or [value]
            if type(value) in NUMBERS:
                top = few or stretch * min(1e15, max(abs(float(each)) for each in alike)) + 3
                low = -top if sign < 1 or min(alike) < 0 else 0
                return like(value, rng.uniform(low, 0 if sign < 0 else top))
            if type(value) is str:
                if len(texts := drawn_texts.setdefault(slot, [])) >= (few or 99):
                    return rng.choice(texts)
                known = "[" in slot and rng.random() < 0.7
                texts.append(rng.choice(alike) if known else self._texts.remixed(value, alike, few or 12))
                return texts[-1]
            if not isinstance(value, COLLECTIONS) or not (parts := self._slots.parts(slot, value)):
                return self._other(slot, original, {})
            if not self._slots.is_record(slot, value):
                width = 2 if type(value) is dict else 1
                size = rng.randint(2, min(12, max(map(len, alike)) + (4 if "[" not in slot else 1)))
                places = rng.choices(range(0, len(parts), width), k=one_size or size)
                parts = [part for place in places for part in parts[place : place + width]]
            new = self._slots.rebuilt(slot, value, [drawn(*part) for part in parts])
            return pack(new) if pack else new

        return [
            (method, {name: drawn(name, value) for name, value in named.items()}) for method, named in steps
        ]

    def _with_other_steps(self, steps: Steps, columns: Columns) -> Steps:
        def new() -> Step:
            return self._step(self._rng.choice(self._methods), columns)

        later = other_items(steps[1:], self._rng, new) + [new() for _ in range(self._rng.randint(0, 2))]
        return [steps[0], *later[:20]]

    def _with_a_walk(self, steps: Steps, columns: Columns) -> Steps:
        """Many calls with few different arguments, so that each meets what the earlier ones left behind."""
        rng, few = self._rng, Columns()
        for slot, pool in self._pools.items():
            known = [*pool, *columns.get(slot, ())]
            values = [*rng.sample(known, len(known))[:4], *(self._some(slot, {}) for _ in range(4))]
            if type(other := rng.choice(values)) is str and rng.random() < 0.3:
                values.insert(1, other.swapcase())
            few[slot] = list({literal(value): value for value in values}.values())[: rng.randint(2, 4)]
        methods = self._methods + rng.choices(self._methods, k=2)
        walk = [self._step(rng.choice(methods), {}) for _ in range(rng.randint(8, 20))]
        made, given = steps[0]
        if rng.random() < 0.5:  # A small object is soon full.
            given = given | {name: rng.randint(2, 3) for name in given if type(given[name]) is int}
        calls = [(method, {name: rng.choice(few[name]) for name in named}) for method, named in walk]
        return [(made, given), *calls]

    def _step(self, method: str, columns: Columns) -> Step:
        names = [it.name for it in self._signature.methods[method] if it.required or self._rng.random() < 0.5]
        return method, {name: self._some(name, columns) for name in names}

    def _with_an_option(self, steps: Steps, columns: Columns) -> Steps | None:
        method, named = steps[place := self._rng.randrange(len(steps))]
        if not (options := [it.name for it in self._signature.methods.get(method, ()) if not it.required]):
            return None
        name, named = self._rng.choice(options), dict(named)
        if named.pop(name, UNKNOWN) is UNKNOWN:
            named[name] = self._some(name, columns)
        return [*steps[:place], (method, named), *steps[place + 1 :]]

    def _with_twins(self, steps: Steps, columns: Columns, slot: str, place: int) -> Steps:
        """Make two values equal, or equal but for one detail: that is where ties and orders go wrong."""
        rng, value = self._rng, columns[slot][place]
        alike = [name for name, values in columns.items() if type(values[0]) is type(value) and name != slot]
        if isinstance(value, COLLECTIONS):
            alike = [name for name in alike if name.count("[") == slot.count("[")]
        other = slot if len(columns[slot]) > 1 and rng.random() < 0.7 else rng.choice(alike or [slot])
        twin = value if rng.random() < 0.4 else self._other(other, value, columns)
        if type(value) is str and rng.random() < 0.6:
            where = rng.choice((rng.random(), 0.999))
            value, twin = (self._texts.with_token(value, where, [value]) for _ in range(2))
        elif (
            type(value) in (str, list, tuple) and rng.random() < 0.5
        ):  # A part of it, or its items reordered.
            at, to = sorted(rng.randint(0, len(value)) for _ in range(2))
            twin = rng.choice((value[at:to], value[at:] + value[:at], value[::-1], value[::2]))
        steps = self._slots.put(steps, slot, place, value)
        return self._slots.put(steps, other, rng.randrange(len(columns[other])), twin)

    def _some(self, slot: str, columns: Columns) -> Any:
        rng = self._rng
        known = columns.get(slot) if rng.random() < 0.6 else None
        value = rng.choice(known or self._pools.get(slot) or [1, 2, 3])
        with suppress(*IMPOSSIBLE):
            return self._other(slot, value, columns) if rng.random() < 0.6 else value
        return value

    def _item(self, slot: str, collection: Any, columns: Columns) -> Any:
        """Something to add to `collection`: an item, or for a dict a pair."""
        one = {0: 0} if isinstance(collection, dict) else type(collection)([0])
        found = [self._some(name, columns) for name, _ in self._slots.parts(slot, one)]
        return tuple(found) if isinstance(collection, dict) else found[0]

    def _other(self, slot: str, value: Any, columns: Columns) -> Any:
        rng, kind, pool = self._rng, type(value), self._pools.get(slot, [])
        if self._slots.nested and kind is not str and rng.random() < 0.25:  # Graft a whole tree in here.
            trees = _of_type(self._pools, *{type(each) for each in pool if isinstance(each, COLLECTIONS)})
            return rng.choice(trees + _of_type(columns, *map(type, trees)) or [value])
        if self._clues.types and not isinstance(value, COLLECTIONS) and rng.random() < 0.08:
            return rng.choice(STOCK[rng.choice(self._clues.types)])
        if value is None or (kind is dict and MEMBER in value) or rng.random() < 0.1:
            return rng.choice(pool or [value])
        if kind is bool:
            return not value
        if kind in NUMBERS:
            around = _of_type(columns, *NUMBERS) + [len(each) for each in _of_type(columns, str, list)[:4]]
            return scalars.other_number(value, rng, self._constants, around)
        if kind is str:
            return self._texts.vary(value, self._known_texts(slot), _of_type(columns, str))
        if kind is bytes:
            return bytes(other_items(value, rng, lambda: rng.choice((0, 10, 97, 255, rng.randrange(256)))))
        if isinstance(value, MOMENTS):
            return scalars.other_moment(value, rng)
        if not isinstance(value, COLLECTIONS):
            return value
        if not self._slots.is_record(slot, value):
            items = self._slots.items(slot, value)
            return kind(other_items(items, rng, lambda: self._item(slot, value, columns)))
        parts = self._slots.parts(slot, value)
        fields = [self._other(*part, columns) if rng.random() < 0.6 else part[1] for part in parts]
        if kind is tuple and fields and rng.random() < 0.15:
            fields.append(self._other(*rng.choice(parts), columns))
        return self._slots.rebuilt(slot, value, fields)


def _moved_number(scale: int, shift: float, _: str, value: Any) -> Any:
    return like(value, value * scale + shift) if type(value) in (int, float) else value


def _dozenfold(value: Any) -> Any:
    return value * 12 if type(value) in (str, list, int) else value


def _is_a_quantity(value: Any) -> bool:
    return type(value) in NUMBERS + MOMENTS or (type(value) is str and any(map(str.isdigit, value)))


def _of_type(columns: Columns, *kinds: type) -> list[Any]:
    return [value for values in columns.values() for value in values[:12] if type(value) in kinds]
