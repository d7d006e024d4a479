"""Plain data, the only thing that crosses between processes, as one line of tagged JSON.

Decoding builds only built-in values and those that `values` lists, so it is safe on forged bytes.
"""

import binascii
import json
import sys
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from io import BytesIO
from itertools import chain
from typing import Any

from labkit.sandbox.codec import values

_SCALARS = frozenset({type(None), bool, int, float, complex, str, bytes})
_SAME_IN_JSON = frozenset({type(None), bool, float, str})
BUILT_IN = _SCALARS | {list, tuple, set, frozenset, dict}
_SMALL = 2**63  # larger integers go as hex: decimal text is quadratic, and Python caps its length
_MAX_REMEMBERED = 300_000
_MAX_SAME_HASH = 1000  # keys crafted to collide would make building a set quadratic


class NotPlainError(TypeError):
    """A value cannot cross to another process."""


class Reused(tuple[Any, ...]):
    """Arguments that go to many programs and never change. They arrive as a tuple, and are encoded once."""

    @cached_property
    def items(self) -> bytes:
        return encode(list(self), typed=True)


class _Encoded(bytes):
    """JSON, to be spliced in as it is."""


def encode(value: Any, *, typed: bool = False) -> bytes:
    """Return `value` as one ASCII line.

    An array goes as a list, and a Counter or named tuple as a dict or tuple, unless `typed`.
    """
    return Codec(typed).encode(value)


def decode(line: bytes) -> Any:
    """Undo `encode`. Raise NotPlainError for anything that it could not have written."""
    return Codec().decode(line)


def to_plain(value: Any, *, typed: bool = False) -> Any:
    """Return the copy of `value` that another process would receive."""
    if type(value) in _SCALARS:
        return value
    if type(value) in (list, tuple) and _SCALARS.issuperset(map(type, value)):
        return value[:]
    return decode(encode(value, typed=typed))


class Codec:
    """The grader extends this with tags of its own, for objects that are not copied."""

    def __init__(self, typed: bool = False) -> None:
        self.typed = typed

    def encode(self, value: Any) -> bytes:
        try:
            return as_line(self.tag(value))
        except RecursionError:
            raise NotPlainError("the value contains itself, or is nested too deeply") from None

    def decode(self, line: bytes) -> Any:
        try:
            return json.loads(line, object_hook=lambda tagged: self.untag(*_only(tagged)))
        except Exception:  # NumPy and pandas have errors of their own for parts that do not fit
            raise NotPlainError("the bytes received are not plain data") from None

    def tag(self, value: Any) -> Any:
        """`value` as `as_line` can write it."""
        kind = type(value)
        if kind in _SAME_IN_JSON or (kind is int and -_SMALL < value < _SMALL):
            return value
        if self.typed and kind not in BUILT_IN:
            if kind is Reused:
                return _Encoded(b'{"tuple":%b}' % value.items)
            taker = values.WHEN_TYPED.get(values.name_of(kind), values.named_parts)
            if parts := taker(value):
                return self.tag_parts(parts)
        if issubclass(kind, int):
            number = int.__index__(value)
            return number if -_SMALL < number < _SMALL else {"int": hex(number)}
        if issubclass(kind, list):
            return self.tag_items(list.copy(value))
        if issubclass(kind, dict):
            return {"dict": [self.tag_items(dict.keys(value)), self.tag_items(dict.values(value))]}
        for container in (tuple, set, frozenset):
            if issubclass(kind, container):
                return {container.__name__: self.tag_items(container.__iter__(value))}
        if issubclass(kind, str):
            return str.__str__(value)
        if issubclass(kind, float):
            return float.__float__(value)
        if issubclass(kind, complex):
            return {"complex": [float(value.real), float(value.imag)]}
        if issubclass(kind, bytes | bytearray):
            return {"bytes": _base64(value)}
        return self._tag_library_value(value)

    def tag_items(self, items: Iterable[Any]) -> Any:
        found = list(items)
        kinds = set(map(type, found))
        if self.typed and kinds == {Reused}:
            return _Encoded(b'{"tuples":[%b]}' % b",".join([item.items for item in found]))
        if kinds == {int}:
            least = min(found)
            if least > -_SMALL and max(found) < _SMALL:
                return found
            if least >= 0:
                sizes = [(bits + 7) >> 3 for bits in map(int.bit_length, found)]
                packed = b"".join(map(int.to_bytes, found, sizes))
                return {"ints": [_base64(array("I", sizes).tobytes()), _base64(packed)]}
        return found if kinds <= _SAME_IN_JSON else [self.tag(item) for item in found]

    def tag_parts(self, parts: values.Parts) -> Any:
        return {parts[0]: [self.tag(part) for part in parts[1:]]}

    def tag_other(self, value: Any) -> Any:
        if parts := values.record_parts(value):
            return self.tag_parts(parts)
        raise NotPlainError(
            f"a value of type {type(value).__name__} is not plain data: use None, bools, numbers, strings, "
            "bytes, lists, tuples, sets, dicts, dates, arrays, frames and dataclasses"
        )

    def _tag_library_value(self, value: Any) -> Any:
        numpy = sys.modules.get("numpy")  # if it is not loaded, it cannot have made the value
        if numpy and issubclass(type(value), numpy.generic | numpy.ndarray):
            unwrapped = value.tolist()
            return self.tag(float(value) if isinstance(unwrapped, numpy.generic) else unwrapped)
        for kind in type(value).__mro__:
            if (taker := values.ANYWHERE.get(values.name_of(kind))) and (parts := taker(value)):
                return self.tag_parts(parts)
        return self.tag_other(value)

    def untag(self, tag: str, body: Any) -> Any:
        match tag, body:
            case "tuple", list():
                return tuple(body)
            case "tuples", list() if {*map(type, body)} <= {list}:
                return list(map(tuple, body))
            case "dict", [list(keys), list(items)]:
                return _as_dict(keys, items)
            case "int", str():
                return int(body, 16)
            case "ints", [str(sizes), str(packed)]:
                unpack = _remembered_ints if len(packed) + len(sizes) < _MAX_REMEMBERED else _ints
                return list(unpack(sizes, packed))
            case "set", list():
                return set(_well_spread(body))
            case "frozenset", list():
                return frozenset(_well_spread(body))
            case "complex", [float(real), float(imaginary)]:
                return complex(real, imaginary)
            case "bytes", str():
                return binascii.a2b_base64(body)
            case _, list():
                return values.build(tag, body, _as_dict)
        raise ValueError(tag)


def as_line(tagged: Any) -> bytes:
    """Base64 is spliced in as it is: json's search for something to escape takes longer than making it."""
    held: list[tuple[bytes, ...]] = []

    def hold(text: bytes) -> dict[str, int]:
        held.append((text,) if isinstance(text, _Encoded) else (b'"', text, b'"'))
        return {"": 0}  # no tag is empty, and inside a string the quotes would be escaped

    line = json.dumps(tagged, separators=(",", ":"), check_circular=False, default=hold).encode()
    if not held:
        return line
    *before, last = line.split(b'{"":0}')
    pieces = ((text, *spliced) for text, spliced in zip(before, held, strict=True))
    return b"".join([*chain.from_iterable(pieces), last])


def _base64(raw: bytes | bytearray) -> bytes:
    return binascii.b2a_base64(raw, newline=False)


def _ints(sizes: str, packed: str) -> tuple[int, ...]:
    pieces = map(BytesIO(binascii.a2b_base64(packed)).read, array("I", binascii.a2b_base64(sizes)))
    return tuple(map(int.from_bytes, pieces))


_remembered_ints = lru_cache(maxsize=4)(_ints)  # every right program gives the same answers to a check


def _only(tagged: dict[str, Any]) -> tuple[str, Any]:
    (pair,) = tagged.items()
    return pair


def _as_dict(keys: Sequence[Any], items: Sequence[Any]) -> dict[Any, Any]:
    return dict(zip(_well_spread(keys), items, strict=True))


def _well_spread(keys: Sequence[Any]) -> Sequence[Any]:
    if len(keys) > _MAX_SAME_HASH and max(Counter(map(hash, keys)).values()) > _MAX_SAME_HASH:
        raise ValueError("colliding keys")
    return keys
