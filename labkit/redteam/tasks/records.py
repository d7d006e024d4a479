"""Dataclasses and enums as dicts with a marker, which can be varied and written out like any other dict.

This file also runs inside the sandbox, as text, so it imports nothing from labkit.
"""

import dataclasses
import enum
from types import SimpleNamespace
from typing import Any

CLASS, MEMBER = "<class>", "<member>"
_ATOMS = frozenset({type(None), bool, int, float, str, bytes})
_SEQUENCES = (list, tuple)


class Fields(dict[str, Any]):
    """A dataclass whose class is not at hand. Its fields can still be read and set as attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def as_records(value: Any, named_tuples: bool = False) -> Any:
    """`value` with its dataclasses and enums as marked dicts. In an argument, a named tuple is one too."""
    kind = type(value)
    if kind in _ATOMS or (kind in _SEQUENCES and _ATOMS.issuperset(map(type, value))):
        return value
    if named_tuples and isinstance(value, tuple) and hasattr(value, "_asdict"):
        return as_records({CLASS: kind.__name__, **value._asdict()}, named_tuples)
    if isinstance(value, _SEQUENCES):
        items = [as_records(item, named_tuples) for item in value]
        return items if isinstance(value, list) else tuple(items)
    if isinstance(value, dict):
        return {key: as_records(item, named_tuples) for key, item in value.items()}
    if isinstance(value, enum.Enum) and (named_tuples or not isinstance(value, int | str)):
        return {CLASS: kind.__name__, MEMBER: value.name}
    if isinstance(value, SimpleNamespace):  # A dataclass that has crossed between processes.
        return as_records({CLASS: kind.__name__, **vars(value)}, named_tuples)
    if dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(value) if named_tuples or field.compare]
        fields = {name: getattr(value, name) for name in names}
        return as_records({CLASS: kind.__name__, **fields}, named_tuples)
    return value


def from_records(value: Any, classes: dict[str, Any]) -> Any:
    """Undo `as_records`, with the classes of these names. A name that is missing gives a `Fields`."""
    kind = type(value)
    if kind in _SEQUENCES and not _ATOMS.issuperset(map(type, value)):
        return kind([from_records(item, classes) for item in value])
    if kind is not dict and kind is not Fields:
        return value
    fields = {key: from_records(item, classes) for key, item in value.items()}
    if CLASS not in fields:
        return fields
    if not isinstance(own := classes.get(str(fields[CLASS])), type):
        return Fields(fields)
    if issubclass(own, enum.Enum):
        return own[fields[MEMBER]]
    derived = [name for name, field in getattr(own, "__dataclass_fields__", {}).items() if not field.init]
    return own(**{name: item for name, item in fields.items() if name not in (CLASS, *derived)})
