"""Turn plain data from a file into dataclasses, and say which key is wrong if it does not fit."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar, get_origin

from cattrs import (
    AttributeValidationNote,
    BaseValidationError,
    ClassValidationError,
    Converter,
    ForbiddenExtraKeysError,
    IterableValidationError,
)
from cattrs.cols import homogenous_tuple_structure_factory, list_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn

Key = Sequence[str | int]
_Hook = Callable[[Any, Any], Any]
_Kind = TypeVar("_Kind")

MISSING = "is missing"
_SHOULD_BE = {
    str: "must be text. Put it in quotes",
    bool: "must be true or false",
    int: "must be a whole number",
    list: "must be a list, each entry starting with `- `",
    dict: "must hold `key: value` lines",
}


class WrongKey(ValueError):
    """What is wrong at one key. A `__post_init__` raises it with the name of one of its fields."""

    def __init__(self, key: str | Key, what: str) -> None:
        super().__init__(what)
        self.key: Key = (key,) if isinstance(key, str) else key
        self.what = what


class Validator:
    """Reads dataclasses strictly. With `other_keys`, a key that no field has is passed over."""

    def __init__(self, *, other_keys: bool = False) -> None:
        self.converter = Converter(forbid_extra_keys=not other_keys)
        for moment in (date, datetime):
            self.converter.register_structure_hook(moment, lambda text, kind: kind.fromisoformat(text))
            self.converter.register_unstructure_hook(moment, moment.isoformat)
        for kind in (str, bool, int):
            self.converter.register_structure_hook(kind, _only(kind))
        self.converter.register_structure_hook(StrEnum, lambda value, kind: kind(value))  # or it is a str
        for is_kind, written_as, factory in (
            (partial(_is_a, tuple), list, homogenous_tuple_structure_factory),
            (partial(_is_a, list), list, list_structure_factory),
            (partial(_is_a, dict), dict, mapping_structure_factory),
            (is_dataclass, dict, make_dict_structure_fn),
        ):
            self._register(is_kind, written_as, factory)

    def read(self, data: object, kind: type[_Kind]) -> _Kind:
        """Raises WrongKey."""
        try:
            return self.converter.structure(data, kind)
        except (BaseValidationError, ValueError) as error:
            # A misspelt key is also a missing one. The spelling is the news.
            raise WrongKey(*min(_faults(error, ()), key=lambda fault: fault[1] is MISSING)) from None

    def plain(self, value: object) -> Any:
        """What `read` takes, ready for JSON."""
        return self.converter.unstructure(value)

    def _register(
        self, is_kind: Callable[[Any], bool], written_as: type, factory: Callable[..., Any]
    ) -> None:
        self.converter.register_structure_hook_factory(
            is_kind, lambda kind: _only(written_as, factory(kind, self.converter))
        )


def suggestion(given: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(given, list(known), n=1)
    return f" Did you mean `{close[0]}`?" if close else ""


def _only(kind: type, hook: _Hook = lambda value, _: value) -> _Hook:
    """Left alone, cattrs would turn `no` into "False", and a text into a list of its letters."""

    def strict(value: Any, wanted: Any) -> Any:
        if type(value) is not kind:
            raise ValueError(_SHOULD_BE[kind])
        return hook(value, wanted)

    return strict


def _is_a(container: type, kind: Any) -> bool:
    return get_origin(kind) is container


def _faults(error: Exception, at: Key) -> Iterator[tuple[Key, str]]:
    match error:
        case ClassValidationError() | IterableValidationError():
            placed, others = error.group_exceptions()
            for inner, note in placed:
                key = note.name if isinstance(note, AttributeValidationNote) else note.index
                if note.type is float and not isinstance(inner, KeyError):
                    yield (*at, key), "must be a number"  # YAML reads 1e-3 as text, so `float` has tried
                else:
                    yield from _faults(inner, (*at, key))
            yield from (fault for inner in others for fault in _faults(inner, at))
        case ForbiddenExtraKeysError():
            given, known = min(map(str, error.extra_fields)), (each.name for each in fields(error.cl))
            yield (*at, given), "is not a key that belongs here." + suggestion(given, known)
        case WrongKey():
            yield (*at, *error.key), error.what
        case _:
            yield at, MISSING if isinstance(error, KeyError) else str(error)
