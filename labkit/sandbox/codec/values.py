"""The fixed list of value types that cross between processes, beyond the built-in ones.

Each is taken apart into simpler values, and rebuilt by the receiver with its own classes. A library is
imported only when one of its values arrives. The parts may be forged, so each builder matches their types.
"""

import sys
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from labkit.sandbox.codec import arrays

Parts = tuple[Any, ...]  # a tag, then what the value is made of

_MAX_FRACTION_BITS = 1_000_000  # reducing a fraction is quadratic


class Record(SimpleNamespace):
    """A dataclass instance from another process: its class's name and its fields, without its methods."""

    def __eq__(self, other: object) -> bool:
        theirs = record_parts(other)
        return theirs is not None and (theirs[1], vars(self)) == (type(self).__name__, dict(theirs[2]))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(vars(self).values()))


def record_parts(value: Any) -> Parts | None:
    if isinstance(value, Record):
        return "record", type(value).__name__, tuple(vars(value).items())
    if hasattr(type(value), "__dataclass_fields__"):
        names = [field.name for field in sys.modules["dataclasses"].fields(value) if field.compare]
        return "record", type(value).__name__, tuple((name, getattr(value, name)) for name in names)
    return None


def revived(value: Any, classes: Mapping[str, Any]) -> Any:
    """`value`, with each Record turned into the dataclass of that name in `classes`, where there is one."""
    if type(value) in (list, tuple, set, frozenset):
        return type(value)(revived(item, classes) for item in value)
    if type(value) is dict:
        return {revived(key, classes): revived(item, classes) for key, item in value.items()}
    if not isinstance(value, Record):
        return value
    fields, kind = revived(vars(value), classes), classes.get(type(value).__name__)
    if not (isinstance(kind, type) and hasattr(kind, "__dataclass_fields__")):
        return type(value)(**fields)
    given = {field.name for field in sys.modules["dataclasses"].fields(kind) if field.init}
    return kind(**{name: item for name, item in fields.items() if name in given})


def zone_of(moment: Any) -> Any:
    """A moment's time zone, as a fixed offset if it is not one of Python's own."""
    if moment.tzinfo is None or name_of(type(moment.tzinfo)) in ANYWHERE:
        return moment.tzinfo
    return sys.modules["datetime"].timezone(moment.utcoffset())


def name_of(kind: type) -> str:
    return f"{str(kind.__module__).partition('.')[0]}.{kind.__name__}"


def _pairs(mapping: Mapping[Any, Any]) -> tuple[Parts, Parts]:
    return tuple(mapping), tuple(mapping.values())


Takers = dict[str, Callable[[Any], Parts | None]]  # by `name_of`. None: this one cannot be copied.

ANYWHERE: Takers = {
    "fractions.Fraction": lambda v: ("fraction", v.numerator, v.denominator),
    "decimal.Decimal": lambda v: ("decimal", sys.modules["decimal"].Decimal.__str__(v)),
    "datetime.date": lambda v: ("date", v.toordinal()),
    "datetime.time": lambda v: ("time", v.replace(tzinfo=None).isoformat(), v.fold, zone_of(v)),
    "datetime.datetime": lambda v: ("datetime", v.replace(tzinfo=None).isoformat(), v.fold, zone_of(v)),
    "datetime.timedelta": lambda v: ("timedelta", v.days, v.seconds, v.microseconds),
    "datetime.timezone": lambda v: ("timezone", *v.__getinitargs__()),
    "zoneinfo.ZoneInfo": lambda v: ("zone", v.key),
    "uuid.UUID": lambda v: ("uuid", v.hex),
    **arrays.PANDAS,
}
# A program's results are plainer than this: there a Counter is a dict, an array a list, and a range refused.
WHEN_TYPED: Takers = {
    **ANYWHERE,
    "builtins.bytearray": lambda v: ("bytearray", bytes(v)),
    "builtins.range": lambda v: ("range", v.start, v.stop, v.step) if not v[arrays.MAX_ITEMS :] else None,
    "builtins.slice": lambda v: ("slice", v.start, v.stop, v.step),
    "builtins.ellipsis": lambda v: ("ellipsis",),
    "collections.Counter": lambda v: ("counter", *_pairs(v)),
    "collections.OrderedDict": lambda v: ("ordered", *_pairs(v)),
    "collections.deque": lambda v: ("deque", tuple(v), v.maxlen),
    "types.SimpleNamespace": lambda v: ("namespace", *_pairs(vars(v))),
    "pathlib.PosixPath": lambda v: ("path", str(v)),
    "pathlib.WindowsPath": lambda v: ("path", str(v)),
    "re.Pattern": lambda v: ("pattern", v.pattern, v.flags),
    **arrays.NUMPY,
}


def default_parts(value: defaultdict[Any, Any]) -> Parts:
    return "defaultdict", *_pairs(value), value.default_factory


def named_parts(value: Any) -> Parts | None:
    fields = getattr(type(value), "_fields", None) if isinstance(value, tuple) else None
    return ("namedtuple", type(value).__name__, fields, tuple(value)) if type(fields) is tuple else None


def build(tag: str, parts: list[Any], as_dict: Callable[[Any, Any], dict[Any, Any]]) -> Any:
    """Undo a taker. `as_dict` pairs keys with values."""
    match tag, *parts:
        case "bytearray", bytes(data):
            return bytearray(data)
        case "range", int(start), int(stop), int(step) if not range(start, stop, step)[arrays.MAX_ITEMS :]:
            return range(start, stop, step)
        case "slice", start, stop, step:
            return slice(start, stop, step)
        case ("ellipsis",):
            return ...
        case "counter", tuple(keys), tuple(items):
            return Counter(as_dict(keys, items))
        case "ordered", tuple(keys), tuple(items):
            return OrderedDict(as_dict(keys, items))
        case "defaultdict", tuple(keys), tuple(items), _:
            return defaultdict(parts[2], as_dict(keys, items))
        case "deque", tuple(items), int() | None as longest:
            return deque(items, longest)
        case "namespace", tuple(keys), tuple(items) if _are_fields(keys):
            return SimpleNamespace(**as_dict(keys, items))
        case "namedtuple", str(name), tuple(fields), tuple(items) if _are_fields(fields):
            return _named_tuple(name, fields)(*items)
        case "record", str(name), tuple(fields) if _are_fields(tuple(dict(fields))):
            return _record_class(name)(**dict(fields))
    return _from_standard_library(tag, parts)


def _from_standard_library(tag: str, parts: list[Any]) -> Any:
    match tag, *parts:
        case "fraction", int(top), int(bottom) if (abs(top) | bottom).bit_length() <= _MAX_FRACTION_BITS:
            return __import__("fractions").Fraction(top, bottom)
        case "decimal", str(text):
            return __import__("decimal").Decimal(text)
        case "date", int(day):
            return __import__("datetime").date.fromordinal(day)
        case "time" | "datetime", str(text), int(fold), zone:
            return getattr(__import__("datetime"), tag).fromisoformat(text).replace(fold=fold, tzinfo=zone)
        case "timedelta", int(), int(), int():
            return __import__("datetime").timedelta(*parts)
        case "timezone", *_:
            return __import__("datetime").timezone(*parts)
        case "zone", str(key):
            return __import__("zoneinfo").ZoneInfo(key)
        case "uuid", str(digits):
            return __import__("uuid").UUID(digits)
        case "path", str(text):
            return __import__("pathlib").Path(text)
        case "pattern", str() | bytes() as pattern, int(flags) if len(pattern) < 100_000:
            return __import__("re").compile(pattern, flags)
    return arrays.build(tag, parts)


def _are_fields(names: Parts) -> bool:
    """An attribute such as `__array_interface__` would be an order to whatever library meets the value."""
    return len(names) < 1000 and all(type(name) is str and not name.startswith("__") for name in names)


@lru_cache(maxsize=256)
def _named_tuple(name: str, fields: tuple[str, ...]) -> Any:
    return namedtuple(name, fields, rename=True)


@lru_cache(maxsize=256)
def _record_class(name: str) -> type[Record]:
    return type(name, (Record,), {})
