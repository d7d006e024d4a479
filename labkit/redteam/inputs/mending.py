"""Rids an input of kinds that no example shows.

A random edit seldom leaves a list sorted, or `n` equal to its length. Without this, few inputs would be sure.
"""

from collections.abc import Collection, Sequence
from itertools import cycle, islice, permutations
from typing import Any

from labkit.redteam.inputs.nearby import NUMBERS
from labkit.redteam.inputs.slots import Slots
from labkit.redteam.tasks.answers import Kind
from labkit.redteam.tasks.signature import Steps

MENDED = ("is negative", "is 0", "repeats", "goes down", "varies in length", "is not square", "length")


def mended(steps: Steps, slots: Slots, shown: Collection[Kind], but: Collection[str] = ()) -> Steps:
    """The nearest input with no new kind among MENDED, `but` these. Raises if that cannot exist."""

    def is_new(subject: str, said: str) -> bool:
        return said not in but and Kind(subject, said) not in shown

    def mend(slot: str, value: Any) -> Any:
        if type(value) in NUMBERS:
            value = -value if value < 0 and is_new(slot, "is negative") else value
            return value + 1 if not value and is_new(slot, "is 0") else value
        if type(value) not in (list, tuple) or not value or slots.nested:
            return value
        places, has_rows = [*range(len(value))], type(value[0]) in (list, tuple)
        for subject, run in () if slots.is_record(slot, value) else slots.runs(slot, value).items():
            if len(run) == len(value) and is_new(subject, "repeats"):
                places = [*{repr(run[place]): place for place in places}.values()]
            if type(run[0]) not in (list, tuple, dict, set) and is_new(subject, "goes down"):
                places.sort(key=run.__getitem__)
        items = [value[place] for place in places]
        if slots.fixed_length(slot) and "length" not in but:
            items = _resized(items, slots.fixed_length(slot))
        if has_rows and is_new(f"{slot}[i]", "varies in length") and not slots.is_record(slot, value):
            is_square = type(value[0]) is list and is_new(f"{slot}[i]", "is not square") and len(items) < 12
            items = [type(row)(_resized(row, len(items if is_square else items[0]))) for row in items]
        return type(value)(items)

    (method, named), *calls = slots.mapped(steps, mend)
    for a, b in () if "length" in but else permutations(named, 2):
        if type(named[b]) in (list, tuple, str) and type(named[a]) in (int, type(named[b])):
            counts = type(named[a]) is int
            sides = [(a if counts else f"len({a})", b), (f"len({b})", a)]
            if all(is_new(one, f"{sign} len({other})") for one, other in sides for sign in "<>"):
                named[a] = len(named[b]) if counts else named[a][: len(named[b])]
    return [(method, named), *calls]


def _resized(items: Sequence[Any], size: int) -> list[Any]:
    return list(islice(cycle(items), size))
