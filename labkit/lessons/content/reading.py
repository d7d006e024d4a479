"""Read a `lesson.yaml`. A mistake in it is reported with the file, the line and the key."""

from pathlib import Path
from typing import TypeVar

import yaml

from labkit.files import check_version, read_text
from labkit.files.validating import Key, Validator, WrongKey
from labkit.files.yaml_text import parse_yaml
from labkit.lessons.content.schema import VERSION, ItemKeys, LessonKeys, Names

LESSON_FILE = "lesson.yaml"

_MAX_BYTES = 1_000_000
_Keys = TypeVar("_Keys")


class LessonError(ValueError):
    """A mistake in a lesson's files, in words for its author."""


def _validator() -> Validator:
    """One name stands for a list of one, and a label for a whole item."""
    validator = Validator()
    hooks = validator.converter
    names, item = hooks.get_structure_hook(tuple[str, ...]), hooks.get_structure_hook(ItemKeys)
    hooks.register_structure_hook(Names, lambda it, kind: (it,) if type(it) is str else names(it, kind))
    hooks.register_structure_hook(ItemKeys, lambda it, kind: kind(it) if type(it) is str else item(it, kind))
    return validator


_VALIDATOR = _validator()


def read_lesson(path: Path) -> LessonKeys:
    return read_keys(path, LessonKeys, VERSION)


def read_keys(path: Path, kind: type[_Keys], known_version: int) -> _Keys:
    """A lab's YAML file as the dataclass `kind`."""
    keys = parse_yaml(_text(path), path, error=LessonError)
    match keys:
        case {"version": int(version)} if not isinstance(version, bool):
            check_version(version, known_version, path, error=LessonError)
    try:
        return _VALIDATOR.read(keys, kind)
    except WrongKey as wrong:
        raise mistake(path, wrong.key, wrong.what) from None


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


def _text(path: Path) -> str:
    return read_text(path, _MAX_BYTES, advice="Keep programs in files of their own.", error=LessonError)
