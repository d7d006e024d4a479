"""Read a `lesson.yaml`. A mistake in it is reported with the file, the line and the key."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import partial
from pathlib import Path
from typing import Any, get_origin

import yaml
from cattrs import (
    AttributeValidationNote,
    BaseValidationError,
    ClassValidationError,
    Converter,
    ForbiddenExtraKeysError,
    IterableValidationError,
)
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn

from labkit.files import check_version, read_text
from labkit.files.yaml_text import parse_yaml
from labkit.lessons.content.schema import VERSION, ItemKeys, LessonKeys, Names, WrongKey

LESSON_FILE = "lesson.yaml"

Key = Sequence[str | int]
_Hook = Callable[[Any, Any], Any]

_MAX_BYTES = 1_000_000
_MISSING = "is missing"
_SHOULD_BE = {
    str: "must be text. Put it in quotes",
    bool: "must be true or false",
    int: "must be a whole number",
    list: "must be a list, each entry starting with `- `",
    dict: "must hold `key: value` lines",
}


class LessonError(ValueError):
    """A mistake in a lesson's files, in words for its author."""


def _only(kind: type, hook: _Hook = lambda value, _: value) -> _Hook:
    """Left alone, cattrs would turn `no` into "False", and a text into a list of its letters."""

    def strict(value: Any, wanted: Any) -> Any:
        if type(value) is not kind:
            raise ValueError(_SHOULD_BE[kind])
        return hook(value, wanted)

    return strict


def _is_a(container: type, kind: Any) -> bool:
    return get_origin(kind) is container


def _converter() -> Converter:
    """cattrs, because pydantic would add about 7 MB to the kernel of every lab."""
    made = Converter(forbid_extra_keys=True)
    for kind in (str, bool, int):
        made.register_structure_hook(kind, _only(kind))
    made.register_structure_hook_factory(
        partial(_is_a, tuple), lambda kind: _only(list, homogenous_tuple_structure_factory(kind, made))
    )
    made.register_structure_hook_factory(
        partial(_is_a, dict), lambda kind: _only(dict, mapping_structure_factory(kind, made))
    )
    made.register_structure_hook_factory(
        is_dataclass, lambda kind: _only(dict, make_dict_structure_fn(kind, made))
    )
    names, item = made.get_structure_hook(tuple[str, ...]), made.get_structure_hook(ItemKeys)
    made.register_structure_hook(Names, lambda it, kind: (it,) if type(it) is str else names(it, kind))
    made.register_structure_hook(ItemKeys, lambda it, kind: kind(it) if type(it) is str else item(it, kind))
    return made


_CONVERTER = _converter()


def read_lesson(path: Path) -> LessonKeys:
    keys = parse_yaml(_text(path), path, error=LessonError)
    match keys:
        case {"version": int(version)} if not isinstance(version, bool):
            check_version(version, VERSION, path, error=LessonError)
    try:
        return _CONVERTER.structure(keys, LessonKeys)
    except (BaseValidationError, ValueError) as error:
        # A misspelt key is also a missing one. The spelling is the news.
        raise mistake(path, *min(_faults(error, ()), key=lambda fault: fault[1] is _MISSING)) from None


def mistake(path: Path, key: Key, what: str) -> LessonError:
    """An error that points at `key`, a path such as `("exercises", "loop", "hints", 0)`."""
    node, line = yaml.compose(_text(path), yaml.SafeLoader), 0
    for part in key:
        if isinstance(node, yaml.MappingNode):
            found = [(name, value) for name, value in node.value if name.value == part]
        else:
            listed = node.value if isinstance(node, yaml.SequenceNode) else ()
            found = [(entry, entry) for index, entry in enumerate(listed) if index == part]
        if not found:
            break
        line, node = found[0][0].start_mark.line, found[0][1]
    name = ".".join(str(part + 1) if isinstance(part, int) else part for part in key)
    subject, stop = f"`{name}`" if name else "the file", "" if what.endswith((".", "?")) else "."
    return LessonError(f"{path}, line {line + 1}: {subject} {what}{stop}")


def suggestion(given: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(given, list(known), n=1)
    return f" Did you mean `{close[0]}`?" if close else ""


def _text(path: Path) -> str:
    return read_text(path, _MAX_BYTES, advice="Keep programs in files of their own.", error=LessonError)


def _faults(error: Exception, at: Key) -> Iterator[tuple[Key, str]]:
    match error:
        case ClassValidationError() | IterableValidationError():
            placed, others = error.group_exceptions()
            for inner, note in placed:
                key = note.name if isinstance(note, AttributeValidationNote) else note.index
                if note.type is float:  # YAML reads 1e-3 as text, so `float` is left to try
                    yield (*at, key), "must be a number"
                else:
                    yield from _faults(inner, (*at, key))
            yield from (fault for inner in others for fault in _faults(inner, at))
        case ForbiddenExtraKeysError():
            given, known = min(map(str, error.extra_fields)), (each.name for each in fields(error.cl))
            yield (*at, given), "is not a key that belongs here." + suggestion(given, known)
        case WrongKey():
            yield (*at, error.key), str(error)
        case _:
            yield at, _MISSING if isinstance(error, KeyError) else str(error)
