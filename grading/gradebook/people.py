"""Students' names as the LMS gives them, for wherever the gradebook has none."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grading.course import CourseFolder
from grading.stored import Stored


@dataclass(kw_only=True)
class _Names(Stored):
    names: dict[str, str] = field(default_factory=dict)  # by student id


def read_names(course: CourseFolder) -> dict[str, str]:
    return _Names.read(course.records / "names.json", "Delete it, then collect or export again.").names


def remember_names(course: CourseFolder, names: Mapping[str, str]) -> None:
    """Canvas runs a name together in its downloads, so one word never replaces several."""
    known = read_names(course)
    better = {s: name for s, name in names.items() if name and (" " in name or " " not in known.get(s, ""))}
    if known | better != known:
        _Names(names=known | better).write(course.records / "names.json")


def last_and_first(name: str) -> tuple[str, str]:
    last, comma, first = name.partition(", ")
    if not comma:
        first, _, last = name.rpartition(" ")
    return last, first
