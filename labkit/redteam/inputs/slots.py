"""The places in an input, named as Python would reach them: `xs`, `xs[i]`, `orders[i].price`."""

import sys
from collections.abc import Callable, Sequence
from itertools import count, repeat
from operator import is_, itemgetter
from typing import Any

from labkit.redteam.tasks.literals import literal
from labkit.redteam.tasks.records import CLASS, MEMBER
from labkit.redteam.tasks.signature import Steps

Columns = dict[str, list[Any]]

COLLECTIONS = (list, tuple, set, frozenset, dict)
_LEAVES = frozenset({int, str, float, bool, type(None)})


def unpacked(value: Any) -> tuple[Any, Callable[[Any], Any] | None]:
    """An array or a series as a list, and a frame as a list of dicts, with the way back."""
    if type(value).__module__ == "builtins":
        return value, None
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    if numpy and isinstance(value, numpy.ndarray):
        return value.tolist(), lambda items: numpy.array(items, value.dtype)
    if pandas and isinstance(value, pandas.Series):
        return value.tolist(), lambda items: pandas.Series(items, dtype=value.dtype, name=value.name)
    if pandas and isinstance(value, pandas.DataFrame):
        types = value.dtypes.to_dict()
        return value.to_dict("records"), lambda rows: pandas.DataFrame(rows, columns=[*types]).astype(types)
    return value, None


class Slots:
    """A record has a slot for each field; the items of any other collection share one."""

    def __init__(self, starts: Sequence[Steps], fields: set[str]) -> None:
        every = [step for steps in starts for step in steps]
        frames = (getattr(value, "columns", ()) for _, named in every for value in named.values())
        self._fields, self._open_ended, self.nested = {CLASS}.union(fields, *frames), set[str](), False
        self.lengths: dict[str, int] = {}  # By slot, where all its lists or tuples have one length.
        arguments = {name for _, named in every for name in named}
        for _ in range(3):  # Each level's names hang on what the level above turned out to be.
            found = self.columns(every)
            self._open_ended = {slot for slot in found if self._has_items(found[slot], slot in arguments)}
        for slot, values in (found := self.columns(every)).items():
            lengths = [len(value) for value in values if type(value) in (list, tuple)]
            if len(set(lengths)) == 1 and (len(lengths) > 1 or type(values[0]) is tuple):
                self.lengths[slot] = lengths[0]
        self._lists = {slot for slot in arguments if type(found[slot][0]) is list}
        # A tree: some place inside it holds a collection in one example and a leaf in another.
        inner = (found[slot] for slot in found.keys() - arguments)
        self.nested = any(len({isinstance(value, COLLECTIONS) for value in values}) > 1 for values in inner)

    def _has_items(self, values: list[Any], is_an_argument: bool) -> bool:
        """Whether the tuples or dicts in a slot hold any number of items, and not fields."""
        tuples = [value for value in values if type(value) is tuple]
        tables = [self._fields.isdisjoint(value) for value in values if type(value) is dict and value]
        lengths, alike = set(map(len, tuples)), all(len(set(map(type, each))) == 1 for each in tuples)
        most = 2 if alike and is_an_argument else 4  # Fields in a tuple.
        return len(lengths) > 1 or max(lengths, default=0) > most or (bool(tables) and all(tables))

    def fixed_length(self, slot: str) -> int:
        """The length that may be part of a slot's meaning, or 0. An argument's list has one by chance."""
        return 0 if slot in self._lists else self.lengths.get(slot, 0)

    def runs(self, slot: str, value: Any) -> Columns:
        """The items of one collection and, if they are records, each field of theirs."""
        found: Columns = {}
        for name, item in self.parts(slot, value):
            found.setdefault(name, []).append(item)
            for field, each in self.parts(name, item) if self.is_record(name, item) else ():
                found.setdefault(field, []).append(each)
        return found

    def is_record(self, slot: str, value: Any) -> bool:
        has_fields = type(value) is tuple or (type(value) is dict and not self._fields.isdisjoint(value))
        return has_fields and slot not in self._open_ended

    def parts(self, slot: str, value: Any) -> list[tuple[str, Any]]:
        if not isinstance(value, COLLECTIONS) or (type(value) is dict and MEMBER in value):
            return []
        stem = slot.partition("…")[0] + "…" if self.nested else slot
        if isinstance(value, dict):
            if self.is_record(slot, value):
                form = "{}.{}" if CLASS in value else "{}[{!r}]"
                return [(form.format(stem, key), item) for key, item in value.items() if key != CLASS]
            keys, items = f"a key of {stem}", f"{stem}[key]"
            return [part for key, item in value.items() for part in ((keys, key), (items, item))]
        if self.is_record(slot, value):
            return [(f"{stem}[{place}]", item) for place, item in enumerate(value)]
        return list(zip(repeat(f"{stem}[i]"), items_of(value)))

    def rebuilt(self, slot: str, value: Any, parts: list[Any]) -> Any:
        """`value` with these in place of its `parts`."""
        if not isinstance(value, dict):
            return type(value)(parts)
        if self.is_record(slot, value):
            return value | dict(zip([key for key in value if key != CLASS], parts, strict=True))
        return dict(zip(parts[::2], parts[1::2], strict=True))

    def mapped(self, steps: Steps, change: Callable[[str, Any], Any]) -> Steps:
        """`steps` with `change(slot, value)` for every value, innermost first. Raises if impossible."""

        def visit(slot: str, original: Any) -> Any:
            if type(original) in _LEAVES:
                return change(slot, original)
            value, pack = unpacked(original)
            parts = self.parts(slot, value)
            items = [change(*part) if type(part[1]) in _LEAVES else visit(*part) for part in parts]
            is_same = all(map(is_, items, map(itemgetter(1), parts)))
            new = change(slot, value if is_same else self.rebuilt(slot, value, items))
            return original if new is value else pack(new) if pack else new

        return [(method, {name: visit(name, named[name]) for name in named}) for method, named in steps]

    def columns(self, steps: Steps) -> Columns:
        """Every value in each slot, in order."""
        found: Columns = {}

        def noted(slot: str, value: Any) -> Any:
            found.setdefault(slot, []).append(value)
            return value

        self.mapped(steps, noted)
        return found

    def put(self, steps: Steps, slot: str, place: int, value: Any) -> Steps:
        places = count()
        return self.mapped(steps, lambda name, old: value if name == slot and next(places) == place else old)


def items_of(value: Any) -> list[Any]:
    """What `type(value)` would be made from."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=literal)
    return list(value.items() if isinstance(value, dict) else value)


def of_type(columns: Columns, *kinds: type) -> list[Any]:
    return [value for values in columns.values() for value in values[:12] if type(value) in kinds]
