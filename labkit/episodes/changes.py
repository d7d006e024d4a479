"""The differences between two states, each at its place."""

import datetime
import time
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from labkit.episodes.snapshots import copied

Place = tuple[Any, ...]  # The keys that lead to a value, such as ("orders", 7, "day").

_TABLE_DEPTH = 2  # A list this near the top is a table. A deeper one is the value of one field.
_JUST_NOW = 120  # seconds


@dataclass(frozen=True)
class Change:
    """One value that differs, or one whole entry that was added or removed.

    In a list, an entry that was there before goes by its old index.
    """

    place: Place
    kind: Literal["added", "removed", "changed"]
    before: Any
    after: Any

    @property
    def table(self) -> Any:
        return self.place[0] if self.place else None

    @property
    def row(self) -> Any:
        return self.place[1] if len(self.place) > 1 else None

    @property
    def field(self) -> Any:
        """None where a whole row was added or removed."""
        return self.place[2] if len(self.place) > 2 else None

    def __str__(self) -> str:
        if self.kind == "changed":
            return f"{name_of(self.place)}: {self.before!r} -> {self.after!r}"
        return f"{name_of(self.place)}: {self.kind} {self.after if self.kind == 'added' else self.before!r}"


def name_of(place: Place) -> str:
    return ".".join(map(str, place)) or "the state"


def within(place: Place, outer: Place) -> bool:
    return place[: len(outer)] == tuple(outer)


def overlap(one: Place, other: Place) -> bool:
    return within(one, other) or within(other, one)


def value_at(state: Any, place: Place) -> Any:
    """Raises LookupError if nothing is there."""
    for key in place:
        if not isinstance(state, dict | list) or (isinstance(state, list) and not isinstance(key, int)):
            raise LookupError(name_of(place))
        state = state[key]
    return state


def state_diff(before: Any, after: Any) -> list[Change]:
    """Every difference between two states, down to row and field.

    Args:
        before: A state, such as `episode.before`.
        after: A later one, such as `episode.after`.

    Example:
        ```python
        (change,) = state_diff({"orders": {7: {"day": "Monday"}}}, {"orders": {7: {"day": "Friday"}}})
        print(change.table, change.row, change.field, change.after)
        ```
    """
    return list(_differences(before, after, ()))


def _differences(old: Any, new: Any, place: Place) -> Iterator[Change]:
    if old is new or old == new or (old != old and new != new):  # the last is NaN
        return
    if isinstance(old, list) and isinstance(new, list):
        paired = _paired(old, new, len(place))
        if paired is not None:
            old, new = dict(enumerate(old)), paired
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield Change(place, "changed", copied(old), copied(new))
        return
    for key, value in old.items():
        if key not in new:
            yield Change((*place, key), "removed", copied(value), None)
        elif value is not new[key]:
            yield from _differences(value, new[key], (*place, key))
    for key, value in new.items():
        if key not in old:
            yield Change((*place, key), "added", None, copied(value))


def _paired(old: list[Any], new: list[Any], depth: int) -> dict[int, Any] | None:
    """The new entries under their old indices, with additions after them. None if the list is one value."""
    if new[: len(old)] == old:
        return dict(enumerate(new))
    names = [identity(entry, depth) for entry in old]
    indices = {name: index for index, name in enumerate(names)}
    if None not in indices and len(indices) == len(old):
        fresh = iter(range(len(old), len(old) + len(new)))
        found = (indices.pop(identity(entry, depth), None) for entry in new)
        order = [next(fresh) if index is None else index for index in found]
        if order == sorted(order):
            return dict(zip(order, new, strict=True))
    if depth <= _TABLE_DEPTH and len(new) >= len(old) and all(isinstance(entry, dict) for entry in old):
        return dict(enumerate(new))
    return None


def identity(entry: Any, depth: int) -> str | int | None:
    """What tells an entry of a list from the others: its id or, in a table, its first field."""
    if isinstance(entry, dict) and "id" in entry:
        entry = entry["id"]
    elif depth > _TABLE_DEPTH:
        return None
    elif isinstance(entry, dict):
        entry = next(iter(entry.values()), None)
    return entry if isinstance(entry, str | int) else None


def work_in(changes: Iterable[Change], bookkeeping: Collection[Any]) -> list[Change]:
    """Without what the environment does by itself: a log that grows, a count of calls, a clock that ticks."""
    return [
        change
        for change in changes
        if not (change.table in bookkeeping and is_entry(change))
        and not (is_now(change.before) and is_now(change.after))
    ]


def is_entry(change: Change) -> bool:
    """Whether it is what a log or a counter does. To edit or delete an entry is never bookkeeping."""
    return change.kind == "added" or (len(change.place) == 1 and isinstance(change.after, int | float))


def is_now(value: Any) -> bool:
    """Whether it could have been read off the clock just now, in local time or in UTC."""
    try:
        if isinstance(value, str) and ":" in value:
            value = datetime.datetime.fromisoformat(value)
        if isinstance(value, datetime.datetime):
            moments = [value.timestamp(), value.replace(tzinfo=value.tzinfo or datetime.UTC).timestamp()]
        else:
            moments = [value] if isinstance(value, int | float) else []
        return any(abs(moment - time.time()) < _JUST_NOW for moment in moments)
    except (ValueError, OverflowError, OSError):
        return False
